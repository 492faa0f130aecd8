"""What really happened after decisions. Each is a record beside its decision, and is never changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import insert, select

from db.engine import Database, now
from db.errors import ConflictError, NotFoundError
from db.rows import Decision
from db.tables import actuals, decisions
from db.versions import features_of


@dataclass(frozen=True)
class Observed:
    """A decision with its real outcome, and nothing that says whose it is."""

    inputs: dict[str, Any]
    scores: dict[str, float]
    actual: str


class Actuals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, decider: str, parts: Iterable[Sequence[tuple[str, str | None]]]) -> int:
        """Log each decision id's real outcome, where it has one: all, or none. Gives how many were new."""
        query = select(decisions.c.decision_id, decisions.c.sequence, actuals.c.actual).outerjoin(actuals)
        added = start = 0
        with self._database.writing(decider) as connection:
            for part in parts:
                ids = self._database.among(decisions.c.decision_id, [id_ for id_, actual in part if actual])
                known = {row[0]: row for row in connection.execute(query.where(decisions.c.decider == decider, ids))}
                new: dict[int, str] = {}
                for position, (decision_id, actual) in enumerate(part, start):
                    if actual is None:
                        continue
                    if (row := known.get(decision_id)) is None:
                        raise NotFoundError(f"{decider} has no decision {decision_id!r}", position)
                    if (row.actual or new.setdefault(row.sequence, actual)) != actual:
                        raise ConflictError(f"decision {decision_id!r} already has another real outcome", position)
                if new:
                    rows = [{"decision": key, "actual": actual} for key, actual in new.items()]
                    connection.execute(insert(actuals).values(logged_at=now()), rows)
                added, start = added + len(new), start + len(part)
        return added

    def of(self, decision: Decision) -> str | None:
        with self._database.reading() as connection:
            return connection.scalars(select(actuals.c.actual).where(actuals.c.decision == decision.sequence)).first()

    def latest(self, version_id: int, limit: int) -> list[Observed]:
        """Whoever they are about. They are for totals, which the caller must keep too large to identify anyone."""
        query = select(decisions.c.inputs, decisions.c.scores, actuals.c.actual).select_from(actuals.join(decisions))
        query = query.where(decisions.c.version_id == version_id).order_by(actuals.c.decision.desc()).limit(limit)
        with self._database.reading() as connection:
            names = features_of(connection, version_id)
            return [Observed(dict(zip(names, row[0], strict=True)), *row[1:]) for row in connection.execute(query)]
