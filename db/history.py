"""A subject's decisions in order, of which only those that are asked for are read.

The dated ones go into time order among themselves, and fill the places that dated ones have in the log. Those without a
date keep their own places.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Connection, Select, Text, and_, cast, extract, false, func, or_, select, tuple_

from db.engine import Database
from db.rows import Decision, read
from db.scope import Scope, visible
from db.tables import decisions

_IS_DATED = decisions.c.decided_at.is_not(None)
_BY_TIME, _BY_LOG = (decisions.c.decided_at, decisions.c.sequence), (decisions.c.sequence,)
_PAGE = 1000


class Period(Protocol):
    """Any part that is None may be anything."""

    year: int | None
    month: int | None
    day: int | None


@dataclass(frozen=True)
class History:
    """All of a subject's decisions, or the part that `before`, `after`, `among`, `during` and the like leave."""

    _database: Database
    _theirs: ColumnElement[bool]
    has_dates: bool
    _has_undated: bool
    _part: tuple[ColumnElement[bool], ...] = ()

    @classmethod
    def of(cls, database: Database, scope: Scope, decision: Decision) -> "History":
        theirs = visible(scope) & visible(decision.subject_scope)
        with database.reading() as connection:
            size, dated = connection.execute(select(func.count(), func.count(_BY_TIME[0])).where(theirs)).one()
        return cls(database, theirs, dated > 0, dated < size)

    def before(self, decision: Decision) -> "History":
        return self._where(self._is_before(decision))

    def after(self, decision: Decision) -> "History":
        return self._where(~self._is_before(decision) & (decisions.c.sequence != decision.sequence))

    def among(self, ids: Collection[str]) -> "History":
        """In capitals or not."""
        own = decisions.c.decision_id
        return self._where(own.in_(ids) | func.lower(own).in_([one.lower() for one in ids]))

    def during(self, *periods: Period) -> "History":
        """By the day where each was decided."""
        moment, minutes = decisions.c.decided_at, func.coalesce(decisions.c.utc_offset, 0)
        # SQLite would round the last fraction of a day up.
        on_sqlite = func.datetime(func.substr(moment, 1, 19), cast(minutes, Text) + " minutes")
        local = on_sqlite if self._database.file else moment + func.make_interval(0, 0, 0, 0, 0, minutes)
        parts = ({"year": one.year, "month": one.month, "day": one.day} for one in periods)
        fits = ([extract(name, local) == value for name, value in one.items() if value] for one in parts)
        return self._where(or_(false(), *(and_(_IS_DATED, *one) for one in fits)))

    def with_outcome(self, outcome: str | None) -> "History":
        return self._where(decisions.c.outcome == outcome)

    def first_made(self) -> "History":
        """Without the amendments."""
        return self._where(decisions.c.origin.is_(None))

    def first(self) -> Decision | None:
        return next(iter(self._whole(1, backwards=False)), None)

    def last(self) -> Decision | None:
        return next(iter(self._whole(1, backwards=True)), None)

    def ids(self, limit: int, *, backwards: bool = False) -> list[str]:
        """From one end of a stretch that has none left out of it."""
        with self._database.reading() as connection:
            return [row.decision_id for row in self._end(connection, limit, backwards)]

    def count(self) -> int:
        with self._database.reading() as connection:
            return self._count(connection, *self._part)

    def __iter__(self) -> Iterator[Decision]:
        rest = self
        while page := rest._whole(_PAGE, backwards=False):
            yield from page
            rest = self.after(page[-1])

    def _where(self, condition: ColumnElement[bool]) -> "History":
        return replace(self, _part=(*self._part, condition))

    def _whole(self, limit: int, *, backwards: bool) -> list[Decision]:
        with self._database.reading() as connection:
            order = [row.sequence for row in self._end(connection, limit, backwards)]
            found = read(connection, select(decisions).where(decisions.c.sequence.in_(order))) if order else []
        return sorted(found, key=lambda one: order.index(one.sequence))

    def _end(self, connection: Connection, limit: int, backwards: bool) -> list[Any]:
        def rows(order: tuple[ColumnElement[Any], ...], *which: ColumnElement[bool], skip: int = 0) -> list[Any]:
            return list(connection.execute(self._ordered(order, backwards, *which).offset(skip).limit(limit)))

        dated = rows(_BY_TIME, _IS_DATED, *self._part) if self.has_dates else []
        undated = rows(_BY_LOG, ~_IS_DATED, *self._part) if self._has_undated else []
        if not dated or not undated:
            return dated or undated
        own, start = tuple_(*_BY_TIME), (dated[0].decided_at, dated[0].sequence)
        places = rows(_BY_LOG, _IS_DATED, skip=self._count(connection, own > start if backwards else own < start))
        placed = [*zip(places, dated, strict=False), *zip(undated, undated, strict=True)]
        return [row for _, row in sorted(placed, key=lambda pair: pair[0].sequence, reverse=backwards)[:limit]]

    def _is_before(self, decision: Decision) -> ColumnElement[bool]:
        """Never NULL, so that it can be negated."""
        is_earlier, place = decisions.c.sequence < decision.sequence, decision.sequence
        if decision.decided_at:
            is_earlier = tuple_(*_BY_TIME) < (decision.decided_at.astimezone(UTC).replace(tzinfo=None), place)
        if not (self.has_dates and self._has_undated):
            return is_earlier
        with self._database.reading() as connection:
            rank = self._count(connection, _IS_DATED, is_earlier)
            order = _BY_LOG if decision.decided_at else _BY_TIME
            same_rank = connection.execute(self._ordered(order, False, _IS_DATED).offset(rank).limit(1)).first()
        if decision.decided_at:
            place = same_rank.sequence if same_rank else place
        else:
            is_earlier = tuple_(*_BY_TIME) < (same_rank.decided_at, same_rank.sequence) if same_rank else _IS_DATED
        return (_IS_DATED & is_earlier) | (~_IS_DATED & (decisions.c.sequence < place))

    def _ordered(self, order: tuple[ColumnElement[Any], ...], backwards: bool, *which: ColumnElement[bool]) -> Select:  # type: ignore[type-arg]
        query = select(*_BY_TIME, decisions.c.decision_id).where(self._theirs, *which)
        return query.order_by(*(one.desc() if backwards else one for one in order))

    def _count(self, connection: Connection, *which: ColumnElement[bool]) -> int:
        return connection.execute(select(func.count()).where(self._theirs, *which)).scalar_one()
