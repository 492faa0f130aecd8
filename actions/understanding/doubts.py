"""What is asked back, when a request cannot be made whole. A confident answer to another question is worse."""

from typing import Any, ClassVar, Literal

from actions.explaining.facts import Awaited, Decided, Facts
from actions.request import Change, Request

MOST_CHOICES, MOST_QUOTED = 3, 60

Problem = Literal["unnamed", "unknown", "ambiguous", "undated", "no_other"]


class Doubt(Facts):
    """Its suggestions are its choices."""


class Clarify(Doubt):
    kind: ClassVar[str] = "clarify"
    awaits: ClassVar[Awaited] = "choice"

    intent: str = "nlu_fallback"
    decision: Decided | None = None
    readings: list[str]
    features: list[str] = []


class WhichDecision(Doubt):
    awaits: ClassVar[Awaited] = "decision"

    problem: Problem
    decider: str | None = None
    choices: list[str]
    """Ids that can be typed, each behind its decider's name if that is needed."""


class WhichDecider(Doubt):
    awaits: ClassVar[Awaited] = "choice"

    asked: str
    """The kind of the question."""
    deciders: list[str]


class WhichFeatureOfMany(Doubt):
    awaits: ClassVar[Awaited] = "feature"

    candidates: list[str]
    features: list[str]
    to_change: bool
    unmatched: list[str] = []
    """Words for something that the model is not given."""
    with_time: dict[str, Change] = {}
    """If those were a stretch of time, how far each feature would grow in it."""


class WhichFeature(WhichFeatureOfMany, Decided):
    """The same, with a decision in focus."""


class WhichFilter(Doubt):
    """No condition that was given can be tested, and to leave them all out would count the wrong cases."""

    features: list[str]
    unmatched: list[str] = []


class WhichFigure(Doubt):
    awaits: ClassVar[Awaited] = "value"

    written: str
    is_range: bool = False
    """It was read, but as a range, where one value is needed."""


class WhichContext(Doubt, Decided):
    awaits: ClassVar[Awaited] = "choice"

    contexts: list[str]


class Confirm(Doubt):
    """Nothing with an effect happens on a guess."""

    awaits: ClassVar[Awaited] = "yes"

    decision_id: str
    withdraws: bool
    is_open: bool
    is_withdrawn: bool = False
    corrections: dict[str, Any] = {}


class WhichOne(Doubt):
    """The reply to a "yes", or to a number that is too high, when there are several choices."""

    kind: ClassVar[str] = "clarify"

    count: int
    to: Awaited | None


class NothingDone(Doubt):
    """The reply to a "no"."""

    kind: ClassVar[str] = "thanks"

    to: Awaited | None


class LeftOut(Facts):
    """Opens an answer that takes no account of some words."""

    words: list[str]
    is_search: bool
    unanswered: list[str] = []
    is_unconfirmed: bool = False
    """A yes was awaited, and a question came."""


class Together(Facts):
    """Offers the last two what-ifs as one."""

    both: Request
