"""What really happened after decisions. Each is a record beside its decision, and is never changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, insert, select

from db.engine import Database, now
from db.errors import ConflictError, NotFoundError
from db.rows import Decision
from db.search import Search, all_of, scattered
from db.tables import actuals, decisions
from db.versions import Version, features_of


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

    def fitting(self, version: Version, search: Search, limit: int) -> tuple[int, dict[str, Observed]]:
        """How many of the version's decisions fit and have a real outcome; and by id, all of them or a fixed sample.

        They are anyone's. The caller must keep totals too large to identify anyone, and the ids for staff.
        """
        own, joined = decisions.c, actuals.join(decisions)
        with self._database.reading() as connection:
            fits = [own.version_id == version.id, *search.conditions()]
            fits.append(all_of(search.filters, connection, version.decider))
            count = connection.execute(select(func.count()).select_from(joined).where(*fits)).scalar_one()
            query = select(own.decision_id, own.inputs, own.scores, actuals.c.actual).select_from(joined).where(*fits)
            rows = connection.execute(query.order_by(scattered() if count > limit else own.sequence).limit(limit)).all()
            names = features_of(connection, version.id)
        return count, {row[0]: Observed(dict(zip(names, row[1], strict=True)), *row[2:]) for row in rows}

    def among(self, some: Sequence[Decision]) -> list[str]:
        """The real outcomes that are on record for these."""
        query = select(actuals.c.actual).where(actuals.c.decision.in_([one.sequence for one in some]))
        with self._database.reading() as connection:
            return list(connection.scalars(query))
