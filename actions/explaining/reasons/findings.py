"""The part that one feature or concept played in a decision."""

from typing import Literal

from actions.explaining.case import Case
from actions.explaining.facts import Reason, Verdict
from actions.explaining.reasons.ranking import as_reason, floor, has_part, is_shareable, main_reasons, support
from ciu_core import Value

Part = Literal["main", "leading", "minor", "contrary", "neutral", "none"]
"""The main reason; one of the main reasons; a lesser one; a push the other way; no push; no importance at all."""


class Point(Verdict):
    value: Value


class Finding(Reason):
    part: Part
    curve: list[Point]
    can_tip: bool
    """Whether another value of this feature alone changes the outcome."""
    parts: list[Reason]
    """For a concept, its members, hardest push first."""


def finding(case: Case, name: str) -> Finding:
    attribution = case.explanation[name]
    parts = sorted((case.explanation[member] for member in attribution.members), key=lambda one: -abs(one.push))
    curve = [] if parts else case.survey.curve(name)
    return Finding(
        **dict(as_reason(case, attribution)),
        part=part_of(case, name),
        curve=[Point(value=v, **dict(case.verdict(result))) for v, result in curve if is_shareable(case, name, v)],
        can_tip=name in case.survey.tipping_features,
        parts=[as_reason(case, one) for one in parts],
    )


def part_of(case: Case, name: str) -> Part:
    attribution = case.explanation[name]
    if not has_part(case, attribution):
        return "none"
    if abs(attribution.push) < floor(case):
        return "neutral"
    if support(case, attribution) < 0:
        return "contrary"
    leading = [reason.feature for reason in main_reasons(case)]
    if attribution.members:
        below = case.decider.explainer.concepts[name].positions
        return "leading" if {case.decider.explainer.space.names[p] for p in below} & set(leading) else "minor"
    return "main" if name == leading[0] else "leading" if name in leading else "minor"
