from typing import ClassVar

from actions.explaining.case import Case
from actions.explaining.changes.advice import tried
from actions.explaining.facts import Reason, Reasoned, Verdict
from actions.explaining.premises import header_for
from actions.explaining.reasons.ranking import (
    LEAST_INFLUENCE,
    LEAST_SHARE,
    as_reason,
    chosen,
    features_in,
    floor,
    how_many,
)
from actions.request import Request
from ciu_core.teaching import CANDIDATES

MOST_FOR_FOIL = 2


class WhyNot(Reasoned):
    """`reasons` stood in the foil's way. For an estimate, the foil is "higher" or "lower"."""

    kind: ClassVar[str] = "why_not"

    foil: str
    foil_reasons: list[Reason]
    """The same features, with their utility and influence for the foil."""
    leads: dict[str, float] = {}
    """How far they, and the strongest that pushed the other way, led towards the outcome and away from the foil."""
    if_typical: dict[str, Verdict] = {}
    """The strongest of them whose typical value gives the foil."""


class OnlyByRule(Reasoned):
    kind: ClassVar[str] = "why_not"

    foil: str
    rules: list[str]


def why_not(case: Case, request: Request) -> Reasoned:
    # "Why not declined?", of a case that was, takes it that it was not.
    is_denied = request.premise is None and case.outcome is not None and request.outcome == case.outcome
    header = header_for(case, request.but(premise="") if is_denied else request)
    if not case.is_explainable:
        return case.not_by_model(header)
    if case.outcome is None:
        is_below = request.estimate is not None and request.estimate < header["score"]
        foil = "lower" if request.aspect == "lower" or is_below else "higher"
        explanation = case.explanation
        leads = {one.name: one.push if foil == "lower" else -one.push for one in explanation.features}
    else:
        foil = next(
            name for name in (request.outcome, request.premise, str(case.runner_up)) if name and name != case.outcome
        )
        if foil not in case.decider.explainer.rule.scored_outcomes:
            rules = [rule.text for rule in case.decider.explainer.rule.hard_rules if rule.outcome == foil]
            return OnlyByRule(**header, foil=foil, rules=rules)
        contrast = case.survey.contrast(case.outcome, foil, jointly=True)
        explanation, leads = contrast.foil, contrast.leads
    least = max(LEAST_SHARE * max(map(abs, leads.values())), LEAST_INFLUENCE)
    ruled_out = features_in(case, request.fixed)
    names = [name for name in sorted(leads, key=lambda name: -leads[name]) if name not in ruled_out]
    names = [name for name in names if leads[name] >= least][:CANDIDATES]
    # Between three outcomes, a small lead can come of two pushes that are each too small to mention.
    names = [
        name for name in names if max(abs(explanation[name].push), abs(case.explanation[name].push)) >= floor(case)
    ]
    reasons = [as_reason(case, case.explanation[name]) for name in names]
    pushes = {name: leads[name] for name in names}
    reasons = reasons[: how_many(request, 0)] if request.count else chosen(case, reasons, pushes, foil)
    names = [one.feature for one in reasons]
    others = [name for name in sorted(leads, key=leads.__getitem__) if leads[name] <= -least][:MOST_FOR_FOIL]
    return WhyNot(
        **header,
        foil=foil,
        reasons=reasons,
        foil_reasons=[as_reason(case, explanation[name]) for name in names],
        leads={name: leads[name] for name in (*names, *others[::-1])} if names and case.outcome else {},
        if_typical=_if_typical(case, reasons, foil),
    )


def _if_typical(case: Case, reasons: list[Reason], foil: str) -> dict[str, Verdict]:
    # This reads as advice, so it leaves out what a person cannot or should not have to change.
    decider = case.decider
    changes = [
        {one.feature: one.typical}
        for one in reasons
        if one.typical is not None and decider.limits[one.feature].change != "never"
    ]
    way = next((way for way in tried(case, *changes) if way.outcome == foil), None)
    return dict.fromkeys(way.changes, way) if way else {}
