"""A figure or a date that could not be read whole is asked about. To leave it out would answer another question."""

from actions.explaining.facts import Facts
from actions.understanding.question import Question

MOST_QUOTED = 60


class WhichFigure(Facts):
    written: str
    is_range: bool = False
    """It was read, but as a range, where one value is needed."""


def which_figure(question: Question, *ids: str | None, periods: bool = False) -> WhichFigure | None:
    """`ids` are known to be ids, however like a figure they look. `periods` is for an answer that depends on dates."""
    known = {one.lower() for one in ids if one}
    found = [one.value for one in question.named("unreadable") if periods or not one.value["is_period"]]
    written = [one["text"] for one in found if one["text"].lower() not in known]
    return WhichFigure(written=written[0][:MOST_QUOTED]) if written else None
