from actions.case import Case
from actions.edits import misstated
from actions.facts import Decided
from actions.question import Question


class Contest(Decided):
    opened: bool
    """False if the decision was already under review, and this was added to it."""


def contest(case: Case, question: Question) -> Contest:
    opened = case.log.reviews.object(case.turn, case.decision)
    return Contest(**{**case.header, "misstated": misstated(case, question)}, opened=opened)
