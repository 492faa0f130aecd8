"""Logged decisions. They are added and read, never changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, func, insert, select, update

from db.engine import Database, now
from db.errors import ConflictError, NotFoundError
from db.scope import Scope, same_subject, visible
from db.search import Search
from db.tables import deciders, decisions
from db.versions import Version

# The most decisions of one subject that are read at once: the latest ones.
HISTORY_LIMIT = 200
_IDS_IN_A_QUERY = 900
_ROWS_IN_AN_INSERT = 5000


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A decision on its way into the log."""

    inputs: dict[str, Any]
    scores: dict[str, float]
    decision_id: str | None = None
    subject_id: str | None = None
    decided_at: datetime | None = None
    outcome: str | None = None
    estimate: float | None = None
    decided_by: str | None = None
    goal: str | None = None
    trigger: str | None = None
    computed: bool = False
    """Whether the outcome or estimate was computed, because the caller did not say what was decided."""


@dataclass(frozen=True, kw_only=True)
class Decision:
    sequence: int
    decider: str
    decision_id: str
    version_id: int
    subject_id: str | None
    decided_at: datetime | None
    inputs: dict[str, Any]
    outcome: str | None
    estimate: float | None
    scores: dict[str, float]
    decided_by: str | None
    goal: str | None
    trigger: str | None

    @property
    def subject_scope(self) -> Scope:
        """What this decision's subject may see, for an operator who asks in their place."""
        return Scope("subject", None, self.sequence, self.decider, self.decision_id, self.subject_id)


class Decisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, version: Version, entries: Sequence[Entry]) -> tuple[list[str], int]:
        """Log all of the entries or none. Gives every id, and how many decisions were not already there."""
        with self._database.writing() as connection:
            entries = _numbered(connection, version.decider, entries)
            ids = _ids(entries)
            logged: dict[str, Entry | Decision] = dict(_by_id(connection, version.decider, ids))
            new = []
            for decision_id, entry in zip(ids, entries, strict=True):
                if decision_id in logged:
                    _check_same(entry, logged[decision_id])
                else:
                    logged[decision_id] = entry
                    new.append(entry)
            for start in range(0, len(new), _ROWS_IN_AN_INSERT):
                connection.execute(
                    insert(decisions), [_row(version, e) for e in new[start : start + _ROWS_IN_AN_INSERT]]
                )
        return ids, len(new)

    def get(self, scope: Scope, decider: str, decision_id: str) -> Decision:
        found = self._read(scope, decisions.c.decider == decider, decisions.c.decision_id == decision_id, limit=1)
        if not found:
            raise NotFoundError("there is no such decision")
        return found[0]

    def named(self, scope: Scope, among: Iterable[str], typed_id: str) -> list[Decision]:
        """The decisions of these deciders that have this id, as typed or else in capitals or small letters."""
        spellings = decisions.c.decision_id.in_({typed_id, typed_id.upper(), typed_id.lower()})
        found = self._read(scope, decisions.c.decider.in_(list(among)), spellings, limit=HISTORY_LIMIT)
        return [one for one in found if one.decision_id == typed_id] or found

    def latest(self, scope: Scope, decider: str | None, limit: int) -> list[Decision]:
        """The decisions logged last, newest first."""
        return self._read(scope, *([_of(decider)] if decider else []), limit=limit)

    def search(
        self, scope: Scope, decider: str, search: Search, offset: int, limit: int
    ) -> tuple[int, int, list[Decision]]:
        """How many decisions fit, out of how many; and a page of them, newest first."""
        conditions = search.conditions()
        fitting = func.count().filter(and_(*conditions)) if conditions else func.count()
        query = (
            select(fitting, func.count()).select_from(decisions).where(visible(scope), decisions.c.decider == decider)
        )
        with self._database.reading() as connection:
            count, total = connection.execute(query).one()
        page = self._read(scope, _of(decider), *conditions, limit=limit, offset=offset) if count > offset else []
        return count, total, page

    def history(self, scope: Scope, decision: Decision) -> list[Decision]:
        """The decisions about the same subject, this one included, oldest first."""
        subject = same_subject(decision.decider, decision.subject_id, decision.sequence)
        before = self._read(scope, subject, decisions.c.sequence <= decision.sequence, limit=HISTORY_LIMIT)
        after = self._read(scope, subject, decisions.c.sequence > decision.sequence, limit=HISTORY_LIMIT)
        found = [*reversed(before), *reversed(after)]
        # The dated ones go into time order among themselves; those without a date keep their place in the log.
        dated = iter(sorted((one for one in found if one.decided_at), key=lambda one: one.decided_at or datetime.min))
        return [next(dated) if one.decided_at else one for one in found]

    def _read(self, scope: Scope, *conditions: ColumnElement[bool], limit: int, offset: int = 0) -> list[Decision]:
        query = select(decisions).where(visible(scope), *conditions).order_by(decisions.c.sequence.desc()).limit(limit)
        with self._database.reading() as connection:
            return [_decision(row) for row in connection.execute(query.offset(offset))]


def _of(decider: str) -> ColumnElement[bool]:
    # Concatenating keeps the planner on the primary key, which is already in the order that is wanted.
    return decisions.c.decider + "" == decider


def _ids(entries: Sequence[Entry]) -> list[str]:
    return [entry.decision_id for entry in entries if entry.decision_id is not None]


def _by_id(connection: Connection, decider: str, ids: Sequence[str]) -> dict[str, Decision]:
    query = select(decisions).where(decisions.c.decider == decider)
    return {
        row.decision_id: _decision(row)
        for start in range(0, len(ids), _IDS_IN_A_QUERY)
        for row in connection.execute(query.where(decisions.c.decision_id.in_(ids[start : start + _IDS_IN_A_QUERY])))
    }


def _numbered(connection: Connection, decider: str, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Give each entry that has no id the next free number."""
    given = _ids(entries)
    wanted = len(entries) - len(given)
    if not wanted:
        return entries
    this = deciders.c.name == decider
    last = connection.execute(select(deciders.c.last_number).where(this).with_for_update()).scalar_one()
    brought = set(given)
    free: list[str] = []
    while len(free) < wanted:
        numbers = [str(last + 1 + i) for i in range(max(wanted, _IDS_IN_A_QUERY if free or given else 1))]
        taken = _by_id(connection, decider, numbers)
        free += [number for number in numbers if number not in taken and number not in brought]
        last += len(numbers)
    connection.execute(update(deciders).where(this).values(last_number=int(free[wanted - 1])))
    ids = iter(free)
    return [entry if entry.decision_id is not None else replace(entry, decision_id=next(ids)) for entry in entries]


def _check_same(entry: Entry, logged: Entry | Decision) -> None:
    compared = ["inputs", "subject_id", "decided_at", "decided_by", "goal", "trigger"]
    # A retry that arrives after the model was replaced computes another outcome, but is the same decision.
    compared += [] if entry.computed else ["outcome", "estimate"]
    if different := [name for name in compared if getattr(entry, name) != getattr(logged, name)]:
        raise ConflictError(
            f"decision {entry.decision_id!r} is already logged, and differs in {', '.join(different)}; "
            "a decision is never overwritten, so give this one another id"
        )


def _row(version: Version, entry: Entry) -> dict[str, Any]:
    row = {**vars(entry), "decider": version.decider, "version_id": version.id, "logged_at": now(), "utc_offset": None}
    del row["computed"]
    if entry.decided_at:
        row["utc_offset"] = (entry.decided_at.utcoffset() or timedelta()) // timedelta(minutes=1)
        row["decided_at"] = entry.decided_at.astimezone(UTC).replace(tzinfo=None)
    return row


def _decision(row: Row) -> Decision:  # type: ignore[type-arg]
    values = {field.name: getattr(row, field.name) for field in fields(Decision)}
    if row.decided_at:
        values["decided_at"] = row.decided_at.replace(tzinfo=UTC).astimezone(
            timezone(timedelta(minutes=row.utc_offset))
        )
    return Decision(**values)
