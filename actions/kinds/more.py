from actions.explaining.case import Case
from actions.explaining.facts import Reasoned
from actions.explaining.rationales import rationale
from actions.explaining.reasons import MOST_REASONS, opposing, support, supporting
from actions.understanding.question import Question


class More(Reasoned):
    """`reasons` are the next few that have not been given: all that supported the decision, and then the others."""

    contrary: bool
    has_more: bool


def more(case: Case, question: Question) -> Reasoned:
    if not case.is_explainable:
        return case.not_by_model(case.header)
    if case.decider.spec.agent and "more" not in question.memory.answered:
        return rationale(case, case.header, "complete")
    ahead, others = (
        [r for r in side if r.feature not in question.memory.said] for side in (supporting(case), opposing(case))
    )
    reasons = (ahead or others)[:MOST_REASONS]
    return More(
        **case.header,
        reasons=reasons,
        contrary=bool(reasons) and support(case, reasons[0]) < 0,
        has_more=len(ahead) + len(others) > len(reasons),
    )
