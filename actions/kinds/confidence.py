from typing import Any, ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.changes.advice import imagined
from actions.explaining.changes.suppositions import Supposed, suppose
from actions.explaining.changes.usual_error import usual_error
from actions.explaining.claims import answer_to
from actions.explaining.facts import Decided, Facts, Probing
from actions.explaining.groups.confidence import group_confidence
from actions.explaining.margins import Closeness, closeness, graded, margin, margin_by_model
from actions.request import Request


class Confidence(Decided):
    rests_on: ClassVar[Probing] = "survey"

    margin: float | None = None
    """How far the score would have to move for another outcome. An estimate has none."""
    closeness: Closeness | None = None
    tipping_features: list[str] = []
    clear_cut: bool = False
    answer: bool | None = None
    claimed: str | None = None
    error: float | None = None
    """An estimate's usual error, if that is known."""


class ConfidenceIf(Supposed):
    """How close the supposed case would be, beside the real one."""

    decision: Decided
    margin: float | None
    closeness: Closeness | None
    logged_closeness: Closeness | None

    def noted(self) -> dict[str, Any]:
        return {"topic": "what_if", "features": list(self.changes)}

    @property
    def is_probe(self) -> bool:
        return True


def confidence(case: Case, request: Request) -> Facts:
    if request.changes and case.outcome is not None and case.decider.explainer.model.graded:
        return _supposed(case, request)
    if not case.is_explainable:
        return case.not_by_model({**case.header, "asks_closeness": True})
    if case.outcome is None:
        return Confidence(**case.header, error=usual_error(case))
    return Confidence(
        **case.header,
        margin=margin(case),
        closeness=closeness(case),
        tipping_features=case.changeable_tipping_features,
        clear_cut=case.is_clear_cut,
        answer=answer_to(case, request),
        claimed=request.claim.that if request.claim else None,
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return group_confidence(setting, request)


def _supposed(case: Case, request: Request) -> Facts:
    supposed = suppose(case, request)
    if not isinstance(supposed, Supposed):
        return supposed
    distance = margin_by_model(imagined(case, supposed))
    return ConfidenceIf(
        **dict(supposed),
        decision=Decided(**case.header),
        margin=distance,
        closeness=graded(case, distance),
        logged_closeness=closeness(case),
    )
