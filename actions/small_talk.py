"""Replies that need no decision, though they speak of one if it is open."""

from collections.abc import Callable
from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts
from actions.understanding import mentions
from actions.understanding.question import Question

# A reading that is less likely than this is not worth offering.
LEAST_CONFIDENCE = 0.05


class Aside(Facts):
    intent: str
    decision: Decided | None


class Help(Aside): ...


class Greet(Aside): ...


class Thanks(Aside): ...


class OutOfScope(Aside): ...


class Clarify(Aside):
    readings: list[str]
    features: list[str]


def _about(case: Case | None, question: Question) -> dict[str, Any]:
    return {"intent": question.intent, "decision": Decided(**case.header) if case else None}


def _clarify(case: Case | None, question: Question) -> Clarify:
    return Clarify(
        **_about(case, question),
        readings=[intent for intent, confidence in question.readings if confidence >= LEAST_CONFIDENCE],
        features=mentions.features(case, question, sure=True) if case else [],
    )


SMALL_TALK: dict[str, Callable[[Case | None, Question], Aside]] = {
    "help": lambda case, question: Help(**_about(case, question)),
    "greet": lambda case, question: Greet(**_about(case, question)),
    "thanks": lambda case, question: Thanks(**_about(case, question)),
    "out_of_scope": lambda case, question: OutOfScope(**_about(case, question)),
    "clarify": _clarify,
}
