from actions.explaining.case import Case
from actions.explaining.facts import Reasoned
from actions.explaining.reasons.ranking import MOST_REASONS, as_asked, how_many, opposing, support, supporting
from actions.explaining.reasons.rationales import rationale
from actions.request import Request


class More(Reasoned):
    """`reasons` are the next few that have not been given: all that supported the decision, and then the others."""

    contrary: bool
    has_more: bool
    side: str | None
    """The only side that was asked for."""
    is_first: bool = False
    """No reason has been given yet."""


def more(case: Case, request: Request) -> Reasoned:
    if not case.is_explainable:
        return case.not_by_model(case.header)
    is_plain = not (request.side or request.count or request.fixed)
    if case.decider.spec.agent and is_plain and "more" not in request.heard.kinds:
        return rationale(case, case.header, "complete")
    ahead, others = (
        [one for one in as_asked(case, request, side) if one.feature not in request.heard.reasons]
        for side in (supporting(case), opposing(case))
    )
    reasons = (ahead or others)[: how_many(request, MOST_REASONS)]
    return More(
        **case.header,
        reasons=reasons,
        contrary=bool(reasons) and support(case, reasons[0]) < 0,
        has_more=len(ahead) + len(others) > len(reasons),
        side=request.side,
        is_first=not request.heard.reasons,
    )
