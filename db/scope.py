"""Who sees what. Every read of a decision goes through `visible`."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, CompoundSelect, Row, and_, case, exists, false, literal, select, true

from db.tables import decisions, subjects

Role = Literal["staff", "ingest", "metrics", "subject"]


@dataclass(frozen=True)
class Scope:
    role: Role
    credential: int | None = None
    # A subject is known by one of their decisions; the other roles have none of these.
    sequence: int | None = None
    decider: str | None = None
    decision_id: str | None = None
    subject_id: str | None = None
    origin: int | None = None
    rehearsal: bool = False
    """A script is asking, so nobody is told of a review that it opens."""


OPERATOR = Scope("staff")
"""Whoever can run the command line can read the database anyway."""

IN_CROWD = (
    exists()
    .where(subjects.c.decider == decisions.c.decider, subjects.c.subject_id == decisions.c.subject_id)
    .where(subjects.c.is_crowd)
    .correlate_except(subjects)
)
# Read with each request, so that a link narrows as soon as its id turns out to be a crowd's.
_SUBJECT_ID = case((~IN_CROWD, decisions.c.subject_id))
SUBJECT_COLUMNS = [*decisions.c["sequence", "decider", "decision_id"], _SUBJECT_ID, decisions.c.origin]


def scope_from(role: Role, credential: int | None, row: Row) -> Scope:  # type: ignore[type-arg]
    """A scope from a row that ends with `SUBJECT_COLUMNS`."""
    return Scope(role, credential, *row[-len(SUBJECT_COLUMNS) :])


def visible(scope: Scope) -> ColumnElement[bool]:
    if scope.role != "subject":
        return true() if scope.role == "staff" else false()
    if scope.subject_id is not None:
        return and_(decisions.c.decider == scope.decider, decisions.c.subject_id == scope.subject_id)
    # A decision with no subject's id, or a crowd's, is a subject of its own, with its amendments.
    return in_line(scope.origin or scope.sequence)


def in_line(first: int | None) -> ColumnElement[bool]:
    """The decision with this place in the log, and its amendments."""
    amendments = select(decisions.c.sequence).where(decisions.c.origin == first).correlate(None)
    # With OR in place of this, SQLite would read the whole log to put them in order.
    return decisions.c.sequence.in_(amendments.union_all(select(literal(first, decisions.c.sequence.type))))


def replaced() -> CompoundSelect[tuple[int]]:
    """The places of the decisions that a later amendment stands in for. Only the amendments are read."""
    later = decisions.alias()
    has_later = exists().where(later.c.origin == decisions.c.origin, later.c.sequence > decisions.c.sequence)
    is_amendment = decisions.c.origin.is_not(None)
    firsts = select(decisions.c.origin).where(is_amendment).correlate(None)
    return firsts.union_all(select(decisions.c.sequence).where(is_amendment, has_later).correlate(None))
