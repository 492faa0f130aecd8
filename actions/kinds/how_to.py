from typing import Any

from actions import mentions
from actions.advice import Way, ways
from actions.case import Case
from actions.facts import Decided, Facts
from actions.kinds.how_to_keep import how_to_keep
from actions.question import Question
from ciu_core import Value


class HowTo(Decided):
    wanted: str | None
    wanted_estimate: float | None
    options: list[Way]
    before: dict[str, Value]
    impossible: bool
    """Nothing that can be changed would do it, as against nothing having been found."""
    only: list[str]
    """The features that the question asked about, if the options are confined to them."""
    not_enough: list[str]
    """Features that the question asked about, and that do not do it; the options are then the general ones."""
    unchangeable: list[str]
    excluded: list[str]

    def slots(self) -> dict[str, Any]:
        return {"tried": list(self.options[0].changes)} if self.options else {}


class WhichEstimate(Decided):
    """A regressor has no other outcome, so it needs a figure to aim for."""


def how_to(case: Case, question: Question) -> Facts:
    decider, current = case.decider, case.survey.result.outcome
    names = [
        name
        for name in mentions.features(case, question, sure=True)
        if name in decider.explainer.space or name in decider.spec.concepts
    ]
    if not names and "extreme" in question.cues:
        names = [one.value for one in mentions.quantities(case, question)]
    excluded, only = (names, []) if "except" in question.cues else ([], names)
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
    target: dict[str, float] = {}
    if current is None:
        figures = [one.value["number"] for one in question.named("amount") if one.value["relation"] in ("to", "bound")]
        if not figures:
            return WhichEstimate(**case.header)
        target = {"at_least" if figures[0] > case.header["score"] else "at_most": figures[0]}
    elif wanted is None:
        wanted = case.runner_up if case.outcome == current else decider.favourable
        wanted = wanted if wanted != current else None
    unchangeable = [name for name in only if name in decider.limits and decider.limits[name].change == "never"]
    options, impossible = ways(case, wanted, only=only, **target) if only else ([], False)
    not_enough = [] if options else [name for name in only if name not in unchangeable]
    if not options:
        only = []
        options, impossible = ways(case, wanted, fixed=excluded, **target)
    return HowTo(
        **case.header,
        wanted=wanted or (options[0].outcome if options else None),
        wanted_estimate=next(iter(target.values()), None),
        options=options,
        before={name: case.survey.inputs[name] for option in options for name in (*option.changes, *option.follows)},
        impossible=impossible,
        only=only,
        not_enough=not_enough,
        unchangeable=unchangeable,
        excluded=excluded,
    )
