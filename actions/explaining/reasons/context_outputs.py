"""A decision judged by a context's own output, which is not what made it."""

from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Reason, Reasoned
from actions.explaining.goals import Aim, ladder
from actions.explaining.reasons.ranking import LEAST_INFLUENCE, LEAST_SHARE, MOST_REASONS, is_shareable


class ByOutput(Reasoned):
    """`reasons` and `concepts` have their importance and utility for that output, of which more is better."""

    context: str
    output: str
    value: float
    is_chance: bool
    concepts: list[Reason]
    goal: Aim | None
    unused: list[str]
    """Features that were asked about, and that the output does not take."""
    was_asked: bool
    """Whether the question named the features."""

    def noted(self) -> dict[str, Any]:
        return {"features": [reason.feature for reason in self.reasons[:1]], "gist": None}


def by_output(case: Case, header: dict[str, Any], names: list[str]) -> ByOutput:
    context = case.decider.spec.contexts[str(case.context)]
    assert context.output
    explainer = case.decider.outputs[str(case.context)]
    explanation = explainer.explain(case.survey.inputs, context.output.outcome if explainer.rule.classes else None)
    least = max(LEAST_SHARE * abs(explanation.features[0].influence), LEAST_INFLUENCE)
    reasons = {}
    for one in (*explanation.features, *explanation.concepts):
        typical = None if one.members else explainer.reference.typical(one.name)
        reasons[one.name] = Reason.model_validate(
            one._asdict()
            | {"feature": one.name, "neutral": abs(one.influence) < least}
            | {"typical": typical if typical is not None and is_shareable(case, one.name, typical) else None}
        )
    strongest = [one.name for one in explanation.features if not reasons[one.name].neutral][:MOST_REASONS]
    return ByOutput(
        **header,
        context=str(case.context),
        output=context.output.label,
        value=explanation.score,
        is_chance=explainer.model.probabilistic,
        reasons=[reasons[name] for name in names or strongest if name in reasons],
        concepts=[] if names else [one for name, one in reasons.items() if name in context.concepts and one.importance],
        goal=next(iter(ladder(case)), None) if context.goal or case.outcome in context.serves else None,
        unused=[name for name in names if name not in reasons],
        was_asked=bool(names),
    )
