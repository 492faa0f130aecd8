from typing import ClassVar

from actions.explaining.case import Case
from actions.explaining.facts import Decided
from actions.understanding.question import Question


class Review(Decided):
    """How the decision's review stands is in `review`, as in every answer about it."""

    kind: ClassVar[str] = "contest"

    def noted(self) -> dict[str, str | None]:
        return {"topic": None}


def review(case: Case, question: Question) -> Review:
    return Review(**case.header)
