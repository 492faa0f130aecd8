from typing import Any

from actions.explaining.case import Case
from actions.explaining.context_outputs import by_output
from actions.explaining.facts import Reason, Reasoned
from actions.explaining.goals import Aim, ladder
from actions.explaining.rationales import rationale
from actions.explaining.reasons import MOST_REASONS, main_reasons, opposing, supporting
from actions.kinds.why_not import why_not
from actions.understanding import mentions
from actions.understanding.new_values import misstated
from actions.understanding.question import Question


class Why(Reasoned):
    counter_reasons: list[Reason]
    concepts: list[Reason]
    clear_cut: bool
    combination: list[str]
    """For a clear-cut decision, features that change it together."""
    has_more: bool
    context: str | None
    goal: Aim | None
    """The context's goal, where the conversation has switched to one."""

    def noted(self) -> dict[str, Any]:
        said = [reason.feature for reason in (*self.reasons, *self.counter_reasons)]
        return {"said": said, "features": [reason.feature for reason in (*self.concepts, *self.reasons)][:1]}


class InFavour(Reasoned):
    """What helped in a case that went badly, for someone who asked just that."""


def why(case: Case, question: Question) -> Reasoned:
    header = mentions.with_premise(case, question)
    header["misstated"] = misstated(case, question)
    if case.context in case.decider.outputs:
        return by_output(case, header, [])
    if not case.is_explainable:
        return case.not_by_model(header)
    if case.decider.spec.agent and not set(mentions.outcomes(case, question).denied) - {case.outcome}:
        return rationale(case, header, "usual")
    # Among three outcomes or more, "why was it not X" asks about X in particular.
    if len(case.decider.outcomes) > 2 and set(mentions.outcomes(case, question).denied) - {case.outcome}:
        return why_not(case, question)
    # "Why so low?" asks why an estimate is not higher.
    if case.outcome is None and {"higher", "lower"} & set(question.cues):
        return why_not(case, question)
    reasons, counter_reasons = supporting(case), opposing(case)
    if (
        "helped" in question.cues
        and "against" not in question.cues
        and case.decider.favourable not in (None, case.outcome)
    ):
        return InFavour(**header, reasons=counter_reasons[:MOST_REASONS])
    contexts, main = case.decider.spec.contexts, main_reasons(case)
    context = contexts[case.context] if case.context else next(iter(contexts.values()), None)
    concepts = [one for one in case.explanation.concepts if context and one.name in context.concepts]
    return Why(
        **header,
        reasons=main,
        counter_reasons=counter_reasons[:1],
        concepts=supporting(case, concepts),
        clear_cut=case.is_clear_cut,
        combination=case.survey.combination if case.is_clear_cut else [],
        has_more=len(reasons) > len(main) or len(counter_reasons) > 1,
        context=case.context,
        goal=next(iter(ladder(case)), None) if case.context else None,
    )
