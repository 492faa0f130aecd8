from typing import Any

from actions.explaining.advice import Way, ways
from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts, StandIn
from actions.explaining.reasons import stand_ins
from actions.kinds.how_to_keep import how_to_keep
from actions.kinds.what_if import what_if
from actions.understanding import mentions
from actions.understanding.new_values import edits
from actions.understanding.question import Entity, Question
from actions.understanding.unreadable import which_figure
from ciu_core import Value


class HowTo(Decided):
    wanted: str | None
    wanted_estimate: float | None
    options: list[Way]
    before: dict[str, Value]
    impossible: bool
    """Nothing that can be changed would do it, as against nothing having been found."""
    thinned: bool
    only: list[str]
    """The features that the question asked about, if the options are confined to them."""
    not_enough: list[str]
    """Features that the question asked about, and that do not do it; the options are then the general ones."""
    unchangeable: list[str]
    unused: dict[str, list[StandIn]]
    """Columns that the question asked about and that the model is not given, each with its stand-ins."""
    was_asked_for: bool
    """Whether the question named the outcome that is wanted."""
    excluded: list[str]
    offered_before: list[str]

    def noted(self) -> dict[str, Any]:
        offered = [*self.offered_before, *(name for option in self.options for name in option.changes)]
        changed = list(self.options[0].changes) if self.options else []
        return {"features": changed, "offered": offered, "aim": self.wanted_estimate}

    @property
    def is_probe(self) -> bool:
        return self.wanted_estimate is not None


class WhichEstimate(Decided):
    """A regressor has no other outcome, so it needs a figure to aim for."""

    def noted(self) -> dict[str, Any]:
        return {"topic": "estimate"}


def how_to(case: Case, question: Question) -> Facts:
    decider, current = case.decider, case.survey.result.outcome
    names = [
        name
        for name in mentions.in_view(case, question)
        if name in decider.explainer.space or name in decider.spec.concepts
    ]
    if not names and {"extreme", "how_much"} & set(question.cues):
        names = [one.value for one in mentions.quantities(case, question)]
    excluded, only = (names, []) if "except" in question.cues else ([], names)
    offered = question.memory.offered if question.intent == "more" or "another" in question.cues else []
    excluded = list(dict.fromkeys([*excluded, *offered]))
    named = mentions.outcomes(case, question)
    wanted = next((name for name in named.affirmed if name != current), None)
    # "The largest loan that passes", from someone who passed, asks how far the loan can go.
    if (
        only
        and wanted is None
        and current is not None
        and current in (decider.favourable, *named.affirmed)
        and not named.denied
    ):
        return how_to_keep(case, question)
    if "how_far" in question.cues and wanted is None and current is not None:
        return how_to_keep(case, question)
    target: dict[str, float] = {}
    if current is None:
        if unread := which_figure(question, case.decision.decision_id, case.decision.subject_id):
            return unread
        figures = [
            _aim(case.header["score"], one)
            for one in question.named("amount")
            if one.value["relation"] not in ("from", "times")
        ]
        figures = figures or ([question.memory.aim] if question.memory.aim is not None else [])
        if not figures:
            return WhichEstimate(**case.header)
        target = {"at_least" if figures[0] > case.header["score"] else "at_most": figures[0]}
    elif wanted is None:
        wanted = case.runner_up if case.outcome == current else decider.favourable
        wanted = wanted if wanted != current else None
    if edits(case, question).changes and "how_much" in question.cues and current is not None:
        return what_if(case, question)
    unchangeable = [name for name in only if name in decider.limits and decider.limits[name].change == "never"]
    options, impossible, thinned = ways(case, wanted, only=only, **target) if only else ([], False, False)
    not_enough = [] if options else [name for name in only if name not in unchangeable]
    if not options:
        only = []
        options, impossible, thinned = ways(case, wanted, fixed=excluded, **target)
    return HowTo(
        **case.header,
        wanted=wanted or (options[0].outcome if options else None),
        wanted_estimate=next(iter(target.values()), None),
        options=options,
        before={name: case.survey.inputs[name] for option in options for name in (*option.changes, *option.follows)},
        impossible=impossible,
        thinned=thinned,
        only=only,
        not_enough=not_enough,
        unchangeable=unchangeable,
        unused={name: stand_ins(case, name) for name in mentions.in_view(case, question) if name not in names},
        was_asked_for=wanted in named.affirmed,
        excluded=excluded,
        offered_before=offered,
    )


def _aim(estimate: float, amount: Entity) -> float:
    number: float = amount.value["number"]
    if amount.value["relation"] != "by":
        return number
    return estimate + (amount.direction or 1) * number * {"%": estimate / 100, "part": estimate}.get(
        amount.value["unit"], 1
    )
