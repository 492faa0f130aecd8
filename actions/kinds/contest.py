from actions.explaining.case import Case
from actions.explaining.facts import Decided
from actions.kinds.review import Review, review
from actions.understanding.new_values import misstated
from actions.understanding.question import Question


class Contest(Decided):
    """`misstated` has the corrections that were asked for."""

    opened: bool
    """False if the decision was already under review, and this was added to it."""
    withdraws: bool


def contest(case: Case, question: Question) -> Contest | Review:
    withdraws, latest = "withdraw" in question.cues, case.on_record["review"]
    if withdraws and (not latest or latest.closed_at):
        return review(case, question)
    corrections = misstated(case, question, exactly=True)
    opened = case.log.reviews.object(case.turn, case.decision, corrections)
    return Contest(**{**case.about(case.decision).header, "misstated": corrections}, opened=opened, withdraws=withdraws)
