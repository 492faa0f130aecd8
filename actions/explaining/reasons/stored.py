"""A decision's reasons as they are stored ahead, and the answers that need only the log when the model is of no use."""

from typing import Literal

from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts, Grounds
from actions.explaining.reasons.ranking import main_reasons, opposing

Problem = Literal["failed", "late"]


class FromRecord(Decided):
    """Stands in for any answer about a decision whose model does not load, does not run, or takes too long."""

    problem: Problem | None
    asked: str
    """The kind of the question."""
    stored: Grounds | None
    opened: bool | None = None
    """For an objection, whether it opened the review."""
    withdraws: bool = False
    resumes: bool = False

    def noted(self) -> dict[str, object]:
        return {"topic": "contest" if self.asked == "contest" else None, "answered": []}


class ModelFailed(Facts):
    """The same, where no decision is in focus."""

    problem: Problem


def grounds(case: Case) -> Grounds | None:
    """None for a decision that the model does not reproduce, of which nothing can be said."""
    if case.standing == "unreproduced":
        return None
    return Grounds(
        standing=case.standing,
        judged=case.judged,
        rule=case.survey.result.rule.text if case.survey.result.rule else None,
        reasons=main_reasons(case) if case.is_explainable else [],
        counter_reasons=opposing(case)[:1] if case.is_explainable else [],
    )


def from_record(
    case: Case, asked: str, problem: Problem | None, stored: Grounds | None, opened: bool | None = None
) -> FromRecord:
    return FromRecord(**case.unchecked_header(stored), problem=problem, asked=asked, stored=stored, opened=opened)
