"""Nothing that staff will hear of happens on a guess."""

from actions.disclosure import speaks_for_subject
from actions.request import Request
from actions.understanding.doubts import Confirm
from actions.understanding.focus import Focus
from actions.understanding.reading import Reading

# From this chance, a subject's words plainly ask for a review, and a reply is plainly a yes.
PLAINLY = 0.75


def guarded(reading: Reading, request: Request, focus: Focus) -> Request:
    """Plain words from a subject open a review. Doubt, staff and a withdrawal get a question first."""
    if request.aspect == "status":
        return request
    question, is_theirs = confirm(request, focus), speaks_for_subject(focus.scope)
    if question.withdraws and not question.is_open:
        return request.but(aspect="status")
    is_plain = is_theirs and reading.chance("contest") >= PLAINLY
    adds = question.is_open and request.aspect is None and (is_theirs or reading.memory.topic == "contest")
    if question.withdraws or not (is_plain or (adds and not question.is_withdrawn)):
        reading.ask_back(question)
    return request


def confirm(request: Request, focus: Focus) -> Confirm:
    assert focus.decision
    review = focus.log.reviews.latest(focus.scope, focus.decision)
    is_open = review is not None and review.closed_at is None
    return Confirm(
        decision_id=focus.decision.decision_id,
        withdraws=request.aspect == "withdraw",
        is_open=is_open,
        is_withdrawn=bool(review and is_open and review.is_withdrawn),
        corrections=request.stated,
    )


def is_given(reading: Reading) -> bool:
    """A yes with a "no" or a "not" in it is none."""
    return reading.chance("affirm") >= PLAINLY and not reading.unplaced(reading.parts.negations)
