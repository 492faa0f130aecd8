"""Requests that a person look at a decision, and what came of them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, func, insert, select, update

from db.conversations import Exchange, Turn, exchanges, is_theirs
from db.engine import Database, in_utc, now
from db.errors import ConflictError, NotFoundError
from db.rows import Decision
from db.scope import Scope, in_line, visible
from db.tables import IS_SUBJECTS, conversations, decisions, objections, outbox, reviews, turns

Outcome = Literal["stands", "changed"]


@dataclass(frozen=True)
class Objection:
    words: str
    corrections: dict[str, Any]
    withdraws: bool
    by_subject: bool
    made_at: datetime


@dataclass(frozen=True)
class Review:
    id: int
    decider: str
    decision_id: str
    version_id: int
    opened_at: datetime
    closed_at: datetime | None
    outcome: Outcome | None
    note: str | None
    """What staff wrote for the subject on closing it."""
    is_withdrawn: bool = False
    """The last objection asks to withdraw it. Only staff can close it."""


_LAST = objections.alias()
_IS_WITHDRAWN = select(_LAST.c.withdraws).where(_LAST.c.review == reviews.c.id).order_by(_LAST.c.turn.desc()).limit(1)
REVIEWS = select(
    reviews, decisions.c.decider, decisions.c.decision_id, decisions.c.version_id, _IS_WITHDRAWN.label("is_withdrawn")
).join_from(reviews, decisions)


def as_review(row: Row) -> Review:  # type: ignore[type-arg]
    times = (row.opened_at.replace(tzinfo=UTC), in_utc(row.closed_at))
    is_withdrawn = bool(row.is_withdrawn)
    return Review(row.id, row.decider, row.decision_id, row.version_id, *times, row.outcome, row.note, is_withdrawn)


def _is_of(decision: Decision) -> ColumnElement[bool]:
    """A review goes with a decision through its amendments."""
    line = select(decisions.c.sequence).where(in_line(decision.first)).correlate(None)
    return reviews.c.decision.in_(line)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def object(self, turn: Turn, decision: Decision, corrections: dict[str, Any], *, withdraws: bool = False) -> bool:
        """Add the turn, once, to the decision's open review or to a new one. Gives whether it opened the review."""
        upsert = self._database.upsert
        is_open = (_is_of(decision), reviews.c.closed_at.is_(None))
        with self._database.writing(f"review {decision.first}") as connection:
            review = connection.scalar(select(objections.c.review).where(objections.c.turn == turn.sequence))
            if review is None:
                review = connection.scalar(select(reviews.c.id).where(*is_open)) or connection.scalar(
                    insert(reviews).values(decision=decision.sequence, opened_at=now()).returning(reviews.c.id)
                )
                asked = {"corrections": corrections, "withdraws": withdraws}
                connection.execute(insert(objections).values(review=review, turn=turn.sequence, **asked))
            if not turn.scope.rehearsal:
                connection.execute(upsert(outbox).values(review=review, due_at=now()).on_conflict_do_nothing())
            first = select(objections.c.turn).where(objections.c.review == review).order_by(objections.c.turn).limit(1)
            return bool(connection.scalar(first) == turn.sequence)

    def get(self, scope: Scope, review: int) -> Review:
        found = self._read(scope, reviews.c.id == review, limit=1)
        if not found:
            raise NotFoundError("there is no such review")
        return found[0]

    def latest(self, scope: Scope, decision: Decision) -> Review | None:
        return next(iter(self._read(scope, _is_of(decision), limit=1, newest_first=True)), None)

    def of(self, scope: Scope, decision: Decision) -> list[Review]:
        """Oldest first."""
        return self._read(scope, _is_of(decision), limit=None)

    def queue(self, scope: Scope, *, closed: bool, limit: int | None = None, offset: int = 0) -> list[Review]:
        """The open reviews, longest waiting first; or the closed ones, newest first."""
        state = reviews.c.closed_at.is_not(None) if closed else reviews.c.closed_at.is_(None)
        return self._read(scope, state, limit=limit, offset=offset, newest_first=closed)

    def count_open(self) -> int:
        with self._database.reading() as connection:
            return connection.execute(select(func.count()).where(reviews.c.closed_at.is_(None))).scalar_one()

    def objections(self, scope: Scope, review: Review) -> list[Objection]:
        """Oldest first. A subject gets only their own, as staff may have spoken of other people."""
        query = (
            select(turns.c.question, objections.c.corrections, objections.c.withdraws, IS_SUBJECTS, turns.c.asked_at)
            .select_from(objections.join(turns).join(conversations))
            .where(
                objections.c.review == review.id, *([] if scope.role == "staff" else [IS_SUBJECTS, is_theirs(scope)])
            )
        )
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(objections.c.turn))
            return [Objection(*row[:4], row.asked_at.replace(tzinfo=UTC)) for row in rows]

    def conversations(self, scope: Scope, review: Review) -> list[Exchange]:
        """For staff, every turn of the conversations in which the objections were made."""
        theirs = select(turns.c.conversation).join(objections).where(objections.c.review == review.id).correlate(None)
        with self._database.reading() as connection:
            return exchanges(connection, conversations.c.id.in_(theirs)) if scope.role == "staff" else []

    def close(self, scope: Scope, review: int, outcome: Outcome, note: str | None) -> Review:
        self.get(scope, review)
        ending = {"closed_at": now(), "closed_by": scope.credential, "outcome": outcome, "note": note}
        with self._database.writing() as connection:
            connection.execute(
                update(reviews).where(reviews.c.id == review, reviews.c.closed_at.is_(None)).values(ending)
            )
        closed = self.get(scope, review)
        if (closed.outcome, closed.note) != (outcome, note):
            raise ConflictError("this review is already closed, and what the subject was told is never rewritten")
        return closed

    def _read(
        self,
        scope: Scope,
        condition: ColumnElement[bool],
        limit: int | None,
        offset: int = 0,
        newest_first: bool = False,
    ) -> list[Review]:
        query = REVIEWS.where(visible(scope), condition).order_by(reviews.c.id.desc() if newest_first else reviews.c.id)
        with self._database.reading() as connection:
            return list(map(as_review, connection.execute(query.limit(limit).offset(offset))))
