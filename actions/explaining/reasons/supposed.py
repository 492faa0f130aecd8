"""The next reasons, in a case that is only supposed."""

from typing import Any

from actions.explaining.case import Case
from actions.explaining.changes.advice import imagined
from actions.explaining.changes.suppositions import Supposed, suppose
from actions.explaining.facts import Decided, Facts, Reason
from actions.explaining.reasons.ranking import MOST_REASONS, as_asked, how_many, opposing, supporting
from actions.request import Request


class MoreIf(Supposed):
    decision: Decided
    judged: str | None
    reasons: list[Reason]
    contrary: bool
    """Those that supported the result have all been given, and these are the others."""
    is_first: bool
    has_more: bool

    def noted(self) -> dict[str, Any]:
        return {"topic": None, "features": list(self.changes)}

    @property
    def is_probe(self) -> bool:
        return True


def more_if(case: Case, request: Request) -> Facts:
    """The request rules out the reasons that have been given."""
    supposed = suppose(case, request)
    if not isinstance(supposed, Supposed):
        return supposed
    changed = imagined(case, supposed)
    ahead, others = (
        [] if supposed.rule else as_asked(changed, request, one(changed)) for one in (supporting, opposing)
    )
    reasons = (ahead or others)[: how_many(request, MOST_REASONS)]
    return MoreIf(
        **dict(supposed),
        decision=Decided(**case.header),
        judged=changed.judged,
        reasons=reasons,
        contrary=bool(others and not ahead),
        is_first=not request.fixed,
        has_more=len(ahead) + len(others) > len(reasons),
    )
