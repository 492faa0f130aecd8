"""A decision judged by a context's own output, which is not what made it."""

from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Reason, Reasoned
from actions.explaining.goals import Aim, ladder
from actions.explaining.reasons.ranking import MOST_REASONS, described, floor_of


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
    outcome = context.output.outcome if explainer.rule.classes else None
    explanation = explainer.survey(case.survey.inputs).explain(outcome, jointly=True)
    every, least = (*explanation.features, *explanation.concepts), floor_of(explanation)
    reasons = {one.name: described(case, explainer, one, least) for one in every}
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
