"""All that the log has on each of many decisions, for the operator to export."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from db.conversations import is_theirs, tells_of_others
from db.engine import Database
from db.reasons import Stored
from db.reviews import REVIEWS, Review, as_review
from db.rows import Decision, read
from db.scope import Scope, visible
from db.tables import (
    DATED,
    IS_SUBJECTS,
    actuals,
    conversations,
    decisions,
    objections,
    reasons,
    reviews,
    turns,
)

_PAGE = 500


@dataclass(frozen=True)
class Selection:
    scope: Scope
    """The operator's, or that of the one subject who is wanted."""
    decider: str
    since: date | None = None
    before: date | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        found = [visible(self.scope), decisions.c.decider == self.decider]
        found += [datetime.combine(self.since, time()) <= DATED] if self.since else []
        return found + ([datetime.combine(self.before, time()) > DATED] if self.before else [])


@dataclass(frozen=True)
class Said:
    conversation: str
    asked_at: datetime
    by_subject: bool
    question: str | None
    answer: str | None
    corrections: dict[str, Any] | None
    """Set if the turn contested the decision."""


@dataclass(frozen=True)
class Dossier:
    decision: Decision
    actual: str | None
    reasons: Stored | None
    reviews: list[Review]
    said: list[Said]


class Dossiers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, selection: Selection) -> int:
        with self._database.reading() as connection:
            return connection.execute(select(func.count()).where(*selection.conditions())).scalar_one()

    def read(self, selection: Selection) -> Iterator[Dossier]:
        """In the order of logging. No connection is held between pages."""
        query, last = select(decisions).where(*selection.conditions()).order_by(decisions.c.sequence).limit(_PAGE), 0
        while True:
            with self._database.snapshot() as connection:
                page = read(connection, query.where(decisions.c.sequence > last))
                found = self._around(connection, selection.scope, page)
            yield from found
            if len(page) < _PAGE:
                return
            last = page[-1].sequence

    def _around(self, connection: Connection, scope: Scope, page: Sequence[Decision]) -> list[Dossier]:
        def of_page(column: ColumnElement[int]) -> ColumnElement[bool]:
            return self._database.among(column, [one.sequence for one in page])

        real = {
            row.decision: row.actual for row in connection.execute(select(actuals).where(of_page(actuals.c.decision)))
        }
        stored = {
            row.decision: Stored(row.content, row.stored_at.replace(tzinfo=UTC))
            for row in connection.execute(select(reasons).where(of_page(reasons.c.decision)))
        }
        reviewed, said = defaultdict(list), defaultdict(list)
        for row in connection.execute(REVIEWS.where(of_page(reviews.c.decision)).order_by(reviews.c.id)):
            reviewed[row.decision].append(as_review(row))
        # Staff are told of other people's cases, so a subject's export has none of the answers that they got.
        own = [~tells_of_others(scope), ~IS_SUBJECTS | is_theirs(scope)] if scope.role == "subject" else []
        query = (
            select(turns, IS_SUBJECTS.label("by_subject"), objections.c.corrections)
            .select_from(turns.join(conversations).outerjoin(objections))
            .where(of_page(turns.c.decision), *own)
        )
        for row in connection.execute(query.order_by(turns.c.sequence)):
            is_shown = row.answer and (row.by_subject or scope.role != "subject")
            asked_at, answer = row.asked_at.replace(tzinfo=UTC), row.answer["text"] if is_shown else None
            said[row.decision].append(
                Said(row.conversation, asked_at, row.by_subject, row.question, answer, row.corrections)
            )
        return [
            Dossier(one, real.get(one.sequence), stored.get(one.sequence), reviewed[one.sequence], said[one.sequence])
            for one in page
        ]
