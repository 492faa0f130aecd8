"""What decisions can be searched by."""

import operator
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, Literal

from sqlalchemy import BigInteger, ColumnElement, Connection, Text, and_, case, cast, false, func, or_, select, true

from db.tables import decisions, reviews, versions
from db.versions import features_of

# A search by the values of features has no index to use, so it looks at this many of the latest decisions.
MOST_EXAMINED = 50_000

Test = Literal["is", "is_not", "below", "at_most", "above", "at_least", "missing"]
_OPERATORS = {
    "is": operator.eq,
    "is_not": operator.ne,
    "below": operator.lt,
    "at_most": operator.le,
    "above": operator.gt,
    "at_least": operator.ge,
}


@dataclass(frozen=True)
class Filter:
    feature: str
    test: Test
    value: bool | int | float | str | None
    """With the test "is", None finds a gap. With "missing", False finds all but the gaps."""

    def condition(self, connection: Connection, decider: str) -> ColumnElement[bool]:
        """The feature has its own place in each version, and in some it may be absent or of another type."""
        places = defaultdict(list)
        for version_id in connection.scalars(select(versions.c.id).where(versions.c.decider == decider)).all():
            if self.feature in (names := features_of(connection, version_id)):
                places[names.index(self.feature)].append(version_id)
        is_sqlite = connection.dialect.name == "sqlite"
        holds = (decisions.c.version_id.in_(ids) & self._holds(place, is_sqlite) for place, ids in places.items())
        return or_(false(), *holds)

    def _holds(self, place: int, is_sqlite: bool) -> Any:
        cell = decisions.c.inputs[place]
        if self.value is None or self.test == "missing":
            return cell.as_string().is_not(None) if self.value is False else cell.as_string().is_(None)
        # As text, so that a level of digits is found also where it was logged as a number, and a long code exactly.
        is_long_code = isinstance(self.value, int) and abs(self.value) >= 2**53 and self.test in ("is", "is_not")
        if isinstance(self.value, str) or is_long_code:
            return _OPERATORS[self.test](cast(cell.as_string(), Text), str(self.value))
        typed, kind = (cell.as_boolean(), "boolean") if isinstance(self.value, bool) else (cell.as_float(), "number")
        fits = func.typeof(typed) != "text" if is_sqlite else func.json_typeof(cell) == kind
        return _OPERATORS[self.test](case((fits, typed)), self.value)


@dataclass(frozen=True)
class Either:
    """Among filters, it holds if all the filters of any one of its options do."""

    options: tuple[tuple[Filter, ...], ...]
    feature: None = None
    test: Literal["either"] = "either"

    def condition(self, connection: Connection, decider: str) -> ColumnElement[bool]:
        return or_(false(), *(all_of(one, connection, decider) for one in self.options))


def all_of(filters: Iterable[Filter | Either], connection: Connection, decider: str) -> ColumnElement[bool]:
    return and_(
        true(), *(or_(*(one.condition(connection, decider) for one in group)) for group in alternatives(filters))
    )


def alternatives(filters: Iterable[Filter | Either]) -> list[list[Filter | Either]]:
    """A case fits if it meets one of each list. Several values for one feature can only mean "or"."""
    groups: dict[object, list[Filter | Either]] = {}
    for one in filters:
        groups.setdefault(one.feature if one.test == "is" else one, []).append(one)
    return list(groups.values())


@dataclass(frozen=True)
class Search:
    outcomes: tuple[str, ...] = ()
    filters: tuple[Filter | Either, ...] = ()
    since: date | None = None
    before: date | None = None
    subject_id: str | None = None
    names_who_decided: bool = False
    estimates: tuple[tuple[Test, float], ...] = ()
    """Limits on a regressor's estimate."""
    under_review: bool = False
    any_id: str | None = None
    """Part of the id of a decision or of its subject, in capitals or not."""
    names_nobody: bool = False
    not_under_review: bool = False
    spans: tuple[tuple[date, date], ...] = ()
    """If only some days are meant: each stretch's first, and the day after its last."""

    @property
    def is_tallied(self) -> bool:
        """Whether the counts that are kept can answer it."""
        by_review = self.under_review or self.not_under_review
        return not (self.filters or self.estimates or self.subject_id or self.any_id or by_review)

    def conditions(self) -> list[ColumnElement[bool]]:
        """All but the filters."""
        found: list[ColumnElement[bool]] = [decisions.c.outcome.in_(self.outcomes)] if self.outcomes else []
        found += [_within(self.since, self.before)] if self.since or self.before else []
        found += [or_(*(_within(*one) for one in self.spans))] if self.spans else []
        found += [decisions.c.subject_id == self.subject_id] if self.subject_id else []
        found += [_OPERATORS[test](decisions.c.estimate, limit) for test, limit in self.estimates]
        is_open = select(reviews.c.decision).where(reviews.c.closed_at.is_(None))
        found += [decisions.c.sequence.in_(is_open)] if self.under_review else []
        found += [decisions.c.sequence.not_in(is_open)] if self.not_under_review else []
        found += [decisions.c.decided_by.is_(None)] if self.names_nobody else []
        ids = (decisions.c.decision_id, decisions.c.subject_id)
        found += [or_(*(one.icontains(self.any_id, autoescape=True) for one in ids))] if self.any_id else []
        return [*found, *([decisions.c.decided_by.is_not(None)] if self.names_who_decided else [])]


def _within(since: date | None, before: date | None) -> ColumnElement[bool]:
    starts = [decisions.c.decided_at >= datetime.combine(since, time())] if since else []
    return and_(*starts, *([decisions.c.decided_at < datetime.combine(before, time())] if before else []))


def scattered() -> ColumnElement[int]:
    """An order of which every beginning is spread evenly over the log, and changes little as that grows."""
    # Steps of the golden ratio around a circle, which fall in step with no rhythm in the logging.
    return cast(decisions.c.sequence, BigInteger) * 1_327_217_885 % 2_147_483_647
