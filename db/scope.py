"""Who sees what. Every read of a decision goes through `visible`."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Row, and_, false, true

from db.tables import decisions

Role = Literal["staff", "ingest", "subject"]


@dataclass(frozen=True)
class Scope:
    role: Role
    credential: int | None = None
    # A subject is known by one of their decisions; the other roles have none of these.
    sequence: int | None = None
    decider: str | None = None
    decision_id: str | None = None
    subject_id: str | None = None
    rehearsal: bool = False
    """A script is asking, so nobody is told of a review that it opens."""


OPERATOR = Scope("staff")
"""Whoever can run the command line can read the database anyway."""

SUBJECT_COLUMNS = (decisions.c.sequence, decisions.c.decider, decisions.c.decision_id, decisions.c.subject_id)


def scope_from(role: Role, credential: int | None, row: Row) -> Scope:  # type: ignore[type-arg]
    """A scope from a row that holds `SUBJECT_COLUMNS`."""
    return Scope(role, credential, row.sequence, row.decider, row.decision_id, row.subject_id)


def same_subject(decider: str | None, subject_id: str | None, sequence: int | None) -> ColumnElement[bool]:
    if subject_id is None:
        return decisions.c.sequence == sequence
    return and_(decisions.c.decider == decider, decisions.c.subject_id == subject_id)


def visible(scope: Scope) -> ColumnElement[bool]:
    if scope.role == "subject":
        return same_subject(scope.decider, scope.subject_id, scope.sequence)
    return true() if scope.role == "staff" else false()
