from typing import ClassVar

from actions.explaining.case import Case
from actions.explaining.facts import Decided
from actions.explaining.premises import misstated
from actions.request import Request
from ciu_core import Value


class Contest(Decided):
    """An objection, which the answerer is to lodge. `misstated` has the corrections that were asked for."""

    opened: bool
    """False if the decision was already under review, and this was added to it."""
    withdraws: bool
    resumes: bool = False
    """It takes back a withdrawal."""


class Review(Decided):
    """How the decision's review stands is in `review`, as in every answer about it."""

    kind: ClassVar[str] = "contest"

    def noted(self) -> dict[str, str | None]:
        return {"topic": None}

    def picks(self) -> list[Request]:
        is_offered = not self.review or (self.review.is_withdrawn and not self.review.closed_at)
        return [Request(kind="contest", decision=self.decision_id)] if is_offered else []


def contest(case: Case, request: Request) -> Contest | Review:
    if not is_objection(case, request):
        return Review(**case.header)
    header = {**case.header, "misstated": corrections(case, request)}
    withdraws, is_open = request.aspect == "withdraw", _is_open(case)
    resumes = is_open and not withdraws and case.on_record["review"].is_withdrawn
    return Contest(**header, opened=not is_open, withdraws=withdraws, resumes=resumes)


def is_objection(case: Case, request: Request) -> bool:
    """Whether staff are to hear of it. Only a review that is open can be withdrawn."""
    return request.aspect != "status" and (request.aspect != "withdraw" or _is_open(case))


def corrections(case: Case, request: Request) -> dict[str, Value]:
    return {} if request.aspect == "withdraw" else misstated(case, request)


def _is_open(case: Case) -> bool:
    review = case.on_record["review"]
    return review is not None and review.closed_at is None
