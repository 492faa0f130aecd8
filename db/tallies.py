"""Counts that are kept as decisions come and go, so that asking for one takes no longer in a large log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, cast, delete, func, or_, select

from db.engine import Database
from db.search import Search
from db.tables import decisions, tallies

# A key holds no NULL.
_UNDATED, _NO_OUTCOME = date(1000, 1, 1), ""


def adjust(database: Database, connection: Connection, sign: int, *which: ColumnElement[bool]) -> None:
    """Count these decisions in, or with the sign -1 out."""
    own = decisions.c
    query = select(own.decider, cast(own.decided_at, Text), own.outcome, own.decided_by).where(*which)
    for decider, rows in groupby(sorted(connection.execute(query), key=itemgetter(0)), itemgetter(0)):
        add(database, connection, decider, (row[1:] for row in rows), sign)


def add(database: Database, connection: Connection, decider: str, rows: Iterable[Sequence[Any]], sign: int = 1) -> None:
    """Each row is a decision's time as text, its outcome, and who decided."""
    counts = Counter((moment and moment[:10], outcome, by is not None) for moment, outcome, by in rows)
    last = connection.scalar(select(func.max(decisions.c.sequence)).where(decisions.c.decider == decider))
    changes = [
        {
            "day": date.fromisoformat(day) if day else _UNDATED,
            "outcome": outcome or _NO_OUTCOME,
            "by_hand": by,
            "size": sign * size,
        }
        for (day, outcome, by), size in counts.items()
    ]
    change = database.upsert(tallies).values(decider=decider, last=last)
    merged = {"size": tallies.c.size + change.excluded.size, **({"last": last} if sign > 0 else {})}
    connection.execute(change.on_conflict_do_update(index_elements=list(tallies.primary_key), set_=merged), changes)
    if sign < 0:
        connection.execute(delete(tallies).where(tallies.c.size == 0))


def count(connection: Connection, decider: str, search: Search) -> tuple[int, int]:
    """How many fit the search's outcomes, days and who decided; and a sequence that none is later than."""
    fits = [tallies.c.decider == decider]
    fits += [tallies.c.outcome.in_(search.outcomes)] if search.outcomes else []
    fits += [tallies.c.day >= search.since] if search.since else []
    fits += [tallies.c.day < search.before, tallies.c.day > _UNDATED] if search.before else []
    spans = [(tallies.c.day >= since) & (tallies.c.day < before) for since, before in search.spans]
    fits += [or_(*spans)] if spans else []
    fits += [tallies.c.by_hand] if search.names_who_decided else []
    fits += [~tallies.c.by_hand] if search.names_nobody else []
    size, last = connection.execute(select(func.sum(tallies.c.size), func.max(tallies.c.last)).where(*fits)).one()
    return int(size or 0), last or 0


def last_day(connection: Connection, decider: str) -> date | None:
    dated = (tallies.c.decider == decider, tallies.c.day > _UNDATED)
    last: date | None = connection.scalar(select(func.max(tallies.c.day)).where(*dated))
    return last
