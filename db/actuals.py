"""What really happened after decisions. Each is a record beside its decision, and is never changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import insert, select

from db.decisions import Decision
from db.engine import Database, now
from db.errors import ConflictError, NotFoundError
from db.tables import actuals, decisions

_IDS_IN_A_QUERY = 900


@dataclass(frozen=True)
class Observed:
    """A decision with its real outcome, and nothing that says whose it is."""

    inputs: dict[str, Any]
    scores: dict[str, float]
    actual: str


class Actuals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, decider: str, given: Sequence[tuple[str, str]]) -> int:
        """Log each decision id's real outcome: all of them, or none. Gives how many were not already there."""
        query = select(decisions.c.decision_id, decisions.c.sequence, actuals.c.actual).outerjoin(actuals)
        with self._database.writing() as connection:
            new: dict[int, str] = {}
            for start in range(0, len(given), _IDS_IN_A_QUERY):
                part = given[start : start + _IDS_IN_A_QUERY]
                wanted = (decisions.c.decider == decider, decisions.c.decision_id.in_([id_ for id_, _ in part]))
                known = {row.decision_id: row for row in connection.execute(query.where(*wanted))}
                for decision_id, actual in part:
                    if (row := known.get(decision_id)) is None:
                        raise NotFoundError(f"{decider} has no decision {decision_id!r}")
                    if (row.actual or new.setdefault(row.sequence, actual)) != actual:
                        raise ConflictError(f"decision {decision_id!r} already has another real outcome")
            if new:
                rows = [{"decision": key, "actual": actual, "logged_at": now()} for key, actual in new.items()]
                connection.execute(insert(actuals), rows)
        return len(new)

    def of(self, decision: Decision) -> str | None:
        with self._database.reading() as connection:
            return connection.scalars(select(actuals.c.actual).where(actuals.c.decision == decision.sequence)).first()

    def latest(self, version_id: int, limit: int) -> list[Observed]:
        """Whoever they are about. They are for totals, which the caller must keep too large to identify anyone."""
        query = select(decisions.c.inputs, decisions.c.scores, actuals.c.actual).select_from(actuals.join(decisions))
        query = query.where(decisions.c.version_id == version_id).order_by(actuals.c.decision.desc()).limit(limit)
        with self._database.reading() as connection:
            return [Observed(*row) for row in connection.execute(query)]
