from typing import ClassVar

from actions import mentions
from actions.case import Case
from actions.facts import NotByModel, Reason, Reasoned, Verdict
from actions.question import Question
from actions.reasons import LEAST_INFLUENCE, LEAST_SHARE, MOST_REASONS, as_reason


class WhyNot(Reasoned):
    """`reasons` stood in the foil's way. For an estimate, the foil is "higher" or "lower"."""

    kind: ClassVar[str] = "why_not"

    foil: str
    foil_reasons: list[Reason]
    """The same features, with their utility and influence for the foil."""
    if_typical: dict[str, Verdict] = {}
    """The strongest of them whose typical value gives the foil."""


def why_not(case: Case, question: Question) -> Reasoned:
    header = mentions.with_premise(case, question, only_denial=True)
    if not case.is_explainable:
        return NotByModel(**header)
    if case.outcome is None:
        foil = "lower" if "lower" in question.cues else "higher"
        explanation = case.explanation
        leads = {one.name: one.influence if foil == "lower" else -one.influence for one in explanation.features}
    else:
        named = mentions.outcomes(case, question)
        foil = next(name for name in (*named.denied, *named.affirmed, str(case.runner_up)) if name != case.outcome)
        contrast = case.survey.contrast(case.outcome, foil)
        explanation, leads = contrast.foil, contrast.leads
    least = max(LEAST_SHARE * max(map(abs, leads.values())), LEAST_INFLUENCE)
    names = [name for name in sorted(leads, key=lambda name: -leads[name]) if leads[name] >= least][:MOST_REASONS]
    reasons = [as_reason(case, case.explanation[name]) for name in names]
    return WhyNot(
        **header,
        foil=foil,
        reasons=reasons,
        foil_reasons=[as_reason(case, explanation[name]) for name in names],
        if_typical=_if_typical(case, reasons, foil),
    )


def _if_typical(case: Case, reasons: list[Reason], foil: str) -> dict[str, Verdict]:
    # This reads as advice, so it leaves out what a person cannot or should not have to change.
    fixed = {name for name, one in case.decider.spec.features.items() if one.protected or one.change == "never"}
    tried = [reason for reason in reasons if reason.typical is not None and reason.feature not in fixed]
    results = case.decider.explainer.decide([{**case.survey.inputs, one.feature: one.typical} for one in tried])
    for reason, result in zip(tried, results, strict=True):
        if result.outcome == foil:
            return {reason.feature: case.verdict(result)}
    return {}
