"""Reading logged decisions."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, Select, and_, case, func, select, true

from db import tallies
from db.engine import Database
from db.errors import NotFoundError
from db.history import History
from db.rows import Decision, read
from db.scope import OPERATOR, Scope, in_line, replaced, visible
from db.search import MOST_EXAMINED, Search, all_of, scattered
from db.tables import decisions
from db.versions import Version


@dataclass(frozen=True)
class Found:
    count: int
    total: int
    """All the decider's decisions that the asker may see."""
    page: list[Decision]
    examined: int | None = None
    """Set if only this many of the latest were looked at."""


class Decisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scope: Scope, decider: str, decision_id: str) -> Decision:
        found = self._read(scope, decisions.c.decider == decider, decisions.c.decision_id == decision_id, limit=1)
        if not found:
            raise NotFoundError("there is no such decision")
        return found[0]

    def named(self, scope: Scope, among: Iterable[str], typed_id: str) -> list[Decision]:
        """The decisions of these deciders that have this id, as typed or else in capitals or small letters."""
        spellings = decisions.c.decision_id.in_({typed_id, typed_id.upper(), typed_id.lower()})
        # Found apart from the ordering, for the sake of which SQLite would read the whole log.
        fitting = select(decisions.c.sequence).where(decisions.c.decider.in_(list(among)), spellings).correlate(None)
        found = self._read(scope, decisions.c.sequence.in_(fitting), limit=None)
        return [one for one in found if one.decision_id == typed_id] or found

    def latest(self, scope: Scope, decider: str | None, limit: int) -> list[Decision]:
        """The decisions logged last, newest first."""
        return self._read(scope, decisions.c.decider == decider if decider else true(), limit=limit)

    def made_by(self, version: Version, limit: int) -> list[Decision]:
        """For the operator, the version's latest."""
        return self._read(
            OPERATOR, decisions.c.decider == version.decider, decisions.c.version_id == version.id, limit=limit
        )

    def of_subject(self, scope: Scope, decider: str, subject_id: str) -> Decision | None:
        """The subject's latest, by date where they have dates."""
        theirs = (decisions.c.decider == decider, decisions.c.subject_id == subject_id)
        logged_last = next(iter(self._read(scope, *theirs, limit=1)), None)
        last = logged_last and self.history(scope, logged_last).last()
        return last and self.current(scope, last)

    def replacement(self, scope: Scope, decision: Decision) -> Decision | None:
        """The last amendment in this decision's line, if it came after this one."""
        line = decisions.c.origin == decision.first
        return next(iter(self._read(scope, line, decisions.c.sequence > decision.sequence, limit=1)), None)

    def current(self, scope: Scope, decision: Decision) -> Decision:
        """What stands now: the decision itself, or its last amendment."""
        return self.replacement(scope, decision) or decision

    def line(self, scope: Scope, decision: Decision) -> list[Decision]:
        """The decision as it was first made, and then each amendment, whichever of them is given."""
        return self._read(scope, in_line(decision.first), limit=None)[::-1] or [decision]

    def search(
        self,
        scope: Scope,
        decider: str,
        search: Search,
        offset: int,
        limit: int,
        *,
        spread: bool = False,
        current: bool = False,
    ) -> Found:
        """How many decisions fit, and a page of them, newest first. If `spread`, the page is a fixed sample of all.

        If `current`, a decision that has been amended counts once, as it stands.
        """
        own, examined = [visible(scope), decisions.c.decider == decider], None
        with self._database.reading() as connection:
            fitting = [*own, *search.conditions(), all_of(search.filters, connection, decider)]
            standing = [decisions.c.sequence.not_in(replaced())] if current else []
            if scope.role != "staff":
                fitting += standing
                total, count = _count(connection, own + standing), _count(connection, fitting)
            else:
                total, _ = tallies.count(connection, decider, Search())
                count, last = tallies.count(connection, decider, search)
                if current:
                    # The kept counts have every amendment, and what it replaced.
                    total -= _count_replaced(connection, own)
                    count -= _count_replaced(connection, fitting) if search.is_tallied else 0
                fitting += [decisions.c.sequence <= last, *standing]
                if (search.filters or search.estimates) and not search.subject_id and not search.under_review:
                    period = Search(since=search.since, before=search.before, spans=search.spans)
                    size, last = tallies.count(connection, decider, period)
                    if size > MOST_EXAMINED:
                        recent = select(decisions.c.sequence).where(
                            *own, *period.conditions(), decisions.c.sequence <= last
                        )
                        first = connection.scalar(_newest(recent, 1, MOST_EXAMINED - 1))
                        fitting, examined = [*fitting, decisions.c.sequence >= first], MOST_EXAMINED
                if not search.is_tallied:
                    count = _count(connection, fitting)
            # Asking for no more than there are lets the scan stop at the last.
            wanted = min(limit, count - offset)
            if spread and 0 < wanted < count:
                sample = select(decisions.c.sequence).where(*fitting).order_by(scattered()).limit(wanted)
                fitting = [decisions.c.sequence.in_(sample.correlate(None))]
            page = read(connection, _newest(select(decisions).where(*fitting), wanted, offset)) if wanted > 0 else []
        return Found(count, total, page, examined)

    def last_day(self, scope: Scope, decider: str) -> date | None:
        """That of the decision that was made last, whenever it was logged."""
        with self._database.reading() as connection:
            if scope.role == "staff":
                return tallies.last_day(connection, decider)
            last = connection.scalar(select(func.max(decisions.c.decided_at)).where(visible(scope)))
        return last.date() if last else None

    def history(self, scope: Scope, decision: Decision) -> History:
        """The decisions about the same subject, this one included."""
        return History.of(self._database, scope, decision)

    def _read(self, scope: Scope, *conditions: ColumnElement[bool], limit: int | None) -> list[Decision]:
        with self._database.reading() as connection:
            return read(connection, _newest(select(decisions).where(visible(scope), *conditions), limit))


def _newest(query: Select, limit: int | None, offset: int | None = None) -> Select:  # type: ignore[type-arg]
    return query.order_by(decisions.c.sequence.desc()).limit(limit).offset(offset)


def _count(connection: Connection, conditions: list[ColumnElement[bool]]) -> int:
    return connection.execute(select(func.count()).select_from(decisions).where(*conditions)).scalar_one()


def _count_replaced(connection: Connection, conditions: list[ColumnElement[bool]]) -> int:
    # With the conditions in a WHERE, SQLite would read all the decider's decisions by their index.
    fits = func.count(case((and_(*conditions), 1)))
    return connection.execute(
        select(fits).select_from(decisions).where(decisions.c.sequence.in_(replaced()))
    ).scalar_one()
