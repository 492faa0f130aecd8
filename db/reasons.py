"""Reasons that were worked out ahead, so that they outlive the model. The first that are stored stay."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, bindparam, exists, func, literal, select

from db.engine import Database, now
from db.rows import Decision, read
from db.tables import decisions, reasons


@dataclass(frozen=True)
class Stored:
    content: dict[str, Any]
    stored_at: datetime


_LACKING = ~exists().where(reasons.c.decision == decisions.c.sequence)


class Reasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, contents: Mapping[int, dict[str, Any]]) -> None:
        """By each decision's sequence. One that was erased meanwhile gets none."""
        rows = select(decisions.c.sequence, bindparam("given", type_=JSON), literal(now()))
        new = self._database.upsert(reasons).from_select(
            list(reasons.c), rows.where(decisions.c.sequence == bindparam("key"))
        )
        with self._database.writing() as connection:
            for key, content in contents.items():
                connection.execute(new.on_conflict_do_nothing(), {"key": key, "given": content})

    def of(self, decision: Decision) -> Stored | None:
        with self._database.reading() as connection:
            row = connection.execute(select(reasons).where(reasons.c.decision == decision.sequence)).first()
        return Stored(row.content, row.stored_at.replace(tzinfo=UTC)) if row else None

    def lacking(self, decider: str, after: int, limit: int) -> list[Decision]:
        """The next decisions that have none, oldest first."""
        query = select(decisions).where(decisions.c.decider == decider, decisions.c.sequence > after, _LACKING)
        with self._database.reading() as connection:
            return read(connection, query.order_by(decisions.c.sequence).limit(limit))

    def count_lacking(self, decider: str) -> int:
        with self._database.reading() as connection:
            return connection.execute(select(func.count()).where(decisions.c.decider == decider, _LACKING)).scalar_one()
