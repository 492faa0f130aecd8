"""Adding decisions to the log, a column at a time."""

import marshal
import shlex
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, repeat
from operator import indexOf
from typing import IO, Any

import orjson
from sqlalchemy import Connection, Text, cast, func, select, update

from db import subjects, tallies
from db.engine import Database, now
from db.errors import ConflictError, NotFoundError
from db.placeholders import is_placeholder
from db.tables import BY_SUBJECT, deciders, decisions
from db.versions import features_of

_WAITING_IN_MEMORY = 2**24
BULK, _CACHE_KIB = 50_000, 2**15
_COMPARED = ("inputs", "subject_id", "decided_at", "decided_by", "goal", "trigger", "amends")


@dataclass(frozen=True, kw_only=True)
class Entries:
    """Decisions of one version, on their way into the log. Each sequence has an item for each decision."""

    version_id: int
    inputs: Mapping[str, Sequence[Any]]
    scores: Mapping[str, Sequence[float]]
    details: Mapping[str, Sequence[Any]]
    """Any of decision_id, subject_id, decided_at, outcome, estimate, decided_by, goal, trigger, amends and computed."""
    stated: Sequence[bool] = ()
    """Whether the caller said what was decided. By default none did, and each outcome or estimate was computed."""


@dataclass(frozen=True)
class _Part:
    version_id: int
    columns: dict[str, Sequence[Any]]
    stated: Sequence[bool]

    @property
    def ids(self) -> Sequence[str | None]:
        return self.columns["decision_id"]


class Intake:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        decider: str,
        parts: Iterable[Entries],
        on_logged: Callable[[Sequence[Any]], object],
        *,
        refuse_crowds: bool = False,
    ) -> int:
        """Log all of the decisions or none, and give how many were not already there. `on_logged` gets each part's ids.

        The parts wait in a temporary file until the last has come, so that the log is locked only for the writing.
        """
        with tempfile.SpooledTemporaryFile(_WAITING_IN_MEMORY) as waiting:
            with_ids = without_ids = 0
            has_subjects = False
            for part in map(self._prepared, parts):
                lacking = part.ids.count(None)
                with_ids, without_ids = with_ids + len(part.ids) - lacking, without_ids + lacking
                has_subjects = has_subjects or any(part.columns.get("subject_id", ()))
                content = marshal.dumps(vars(part))
                waiting.write(len(content).to_bytes(8) + content)
            mixed = _replay(waiting) if with_ids and without_ids else ()
            brought = {id_ for part in mixed for id_ in part.ids if id_ and id_.isdigit()}
            added = position = 0
            with self._database.writing(decider) as connection:
                before = _last(connection, decider)
                with self._in_bulk(connection, with_ids + without_ids):
                    for part in _replay(waiting):
                        if None in part.ids:
                            free = iter(self._free_numbers(connection, decider, part.ids.count(None), brought))
                            part.columns["decision_id"] = [id_ or next(free) for id_ in part.ids]
                        added += self._insert(connection, decider, part, position)
                        position += len(part.ids)
                        on_logged(part.ids)
                crowds = subjects.count_in(connection, decider, before) if has_subjects and added else []
                if crowds and refuse_crowds:
                    raise _refusal(decider, crowds, _replay(waiting))
        return added

    def _prepared(self, entries: Entries) -> _Part:
        with self._database.reading() as connection:
            names = features_of(connection, entries.version_id)
        inputs = _as_json(zip(*(entries.inputs[name] for name in names), strict=True))
        scores = map(zip, repeat(tuple(entries.scores)), zip(*entries.scores.values(), strict=True))
        columns = {"decision_id": [None] * len(inputs), **entries.details, "inputs": inputs}
        columns |= {"scores": _as_json(map(dict, scores)), **_times(entries.details.get("decided_at", ()))}
        return _Part(entries.version_id, {name: values for name, values in columns.items() if values}, entries.stated)

    @contextmanager
    def _in_bulk(self, connection: Connection, size: int) -> Iterator[None]:
        """Subjects come in no order, so their index is quicker to build anew than to add many of them to.

        Readers of SQLite go on with the index as it was. On PostgreSQL they would have to wait.
        """
        if not self._database.file or size < BULK:
            yield
            return
        rebuilds = 2 * size > (connection.scalar(select(func.max(decisions.c.sequence))) or 0)
        connection.exec_driver_sql(f"PRAGMA cache_size=-{_CACHE_KIB}")
        if rebuilds:
            BY_SUBJECT.drop(connection)
        yield
        if rebuilds:
            BY_SUBJECT.create(connection)

    def _insert(self, connection: Connection, decider: str, part: _Part, position: int) -> int:
        of_decider, size = decisions.c.decider == decider, len(part.ids)
        if any(amended := part.columns.get("amends", ())):
            part.columns["origin"] = [id_ and _origin(connection, decider, id_) for id_ in amended]
        same = {"decider": decider, "version_id": part.version_id, "logged_at": _stamp(now())}
        before = _last(connection, decider)
        added = self._database.insert_new(connection, decisions, part.columns, same)
        if added == size:
            keys = (part.columns.get(name) or [None] * size for name in ("decided_at", "outcome", "decided_by"))
            tallies.add(self._database, connection, decider, zip(*keys, strict=True))
        else:
            self._check_same(connection, decider, part, position)
            tallies.adjust(self._database, connection, 1, of_decider, decisions.c.sequence > before)
        return added

    def _free_numbers(self, connection: Connection, decider: str, wanted: int, brought: set[str]) -> list[str]:
        this = deciders.c.name == decider
        last = connection.execute(select(deciders.c.last_number).where(this)).scalar_one()
        free: list[str] = []
        step = wanted
        while len(free) < wanted:
            numbers = list(map(str, range(last + 1, last + 1 + step)))
            is_taken = (decisions.c.decider == decider, self._database.among(decisions.c.decision_id, numbers))
            taken = set(connection.scalars(select(decisions.c.decision_id).where(*is_taken)))
            free += [number for number in numbers if number not in taken and number not in brought]
            last, step = last + step, min(2 * step, 20_000)
        connection.execute(update(deciders).where(this).values(last_number=int(free[wanted - 1])))
        return free

    def _check_same(self, connection: Connection, decider: str, part: _Part, start: int) -> None:
        names = (*_COMPARED, "outcome", "estimate")
        stored = [cast(decisions.c.inputs, Text), *(decisions.c[name] for name in (*names[1:], "version_id"))]
        wanted = (decisions.c.decider == decider, self._database.among(decisions.c.decision_id, part.ids))
        logged = {
            row[0]: row[1:] for row in connection.execute(select(decisions.c.decision_id, *stored).where(*wanted))
        }
        rows = zip(*(part.columns.get(name) or repeat(None) for name in names), strict=False)
        for position, (id_, row, stated) in enumerate(zip(part.ids, rows, part.stated or repeat(False), strict=False)):
            # A retry that arrives after the model was replaced computes another outcome, but is the same decision.
            pairs = zip(names if stated else _COMPARED, row, logged[id_], strict=False)
            orders = (part.version_id, logged[id_][-1])
            differing = [one for one in pairs if one[1] != one[2] or (one[0] == "inputs" and orders[0] != orders[1])]
            if different := [one[0] for one in differing if not _is_same(connection, decider, *one, orders)]:
                raise ConflictError(
                    f"decision {id_!r} is already logged, and differs in {', '.join(different)}; "
                    "a decision is never overwritten, so give this one another id",
                    start + position,
                )


def _last(connection: Connection, decider: str) -> int:
    return connection.scalar(select(func.max(decisions.c.sequence)).where(decisions.c.decider == decider)) or 0


def _refusal(decider: str, crowds: list[subjects.Subject], parts: Iterable[_Part]) -> ConflictError:
    first, others = crowds[0], ", ".join(f"{one.subject_id!r} ({one.size:,})" for one in crowds[1:])
    ids = chain.from_iterable(part.columns.get("subject_id") or [None] * len(part.ids) for part in parts)
    command = f"whybot subject {decider} {shlex.quote(first.subject_id)}"
    return ConflictError(
        f"subject_id {first.subject_id!r} is on {first.size:,} decisions, far more than other ids, and one link would "
        f"open them all. Say what it means, and import again: `{command} --is nobody` if it is a placeholder, or "
        f"`{command} --is one` if it is one real subject" + (f". The same goes for {others}" if others else ""),
        indexOf(ids, first.subject_id),
    )


def _is_same(connection: Connection, decider: str, name: str, new: Any, old: Any, version_ids: tuple[int, int]) -> bool:
    if name == "subject_id":
        return all(
            one is None or is_placeholder(one) or subjects.means_nobody(connection, decider, one) for one in (new, old)
        )
    if name == "decided_at":
        return bool(old and new == _stamp(old))
    if name != "inputs":
        return False
    given, logged = (
        dict(zip(features_of(connection, version_id), orjson.loads(text), strict=True))
        for version_id, text in zip(version_ids, (new, old), strict=True)
    )
    # Format 0001 may have a level of digits as a number.
    return given.keys() == logged.keys() and all(
        logged[key] in (value, int(value) if isinstance(value, str) and value.isdecimal() else value)
        for key, value in given.items()
    )


def _origin(connection: Connection, decider: str, amended: str) -> int:
    first = func.coalesce(decisions.c.origin, decisions.c.sequence)
    query = select(first).where(decisions.c.decider == decider, decisions.c.decision_id == amended)
    if (origin := connection.scalar(query)) is None:
        raise NotFoundError(f"{decider} has no decision {amended!r} to amend")
    return int(origin)


def _stamp(moment: datetime) -> str:
    """As SQLAlchemy stores a time in SQLite, and as PostgreSQL reads one."""
    return moment.isoformat(" ", "microseconds")


def _as_json(rows: Iterable[Any]) -> list[str]:
    return list(map(bytes.decode, map(orjson.dumps, rows)))


def _times(moments: Sequence[datetime | None]) -> dict[str, Sequence[Any]]:
    # Imported late: most commands log nothing.
    import pyarrow as pa

    columns = {"decided_at": pa.array(moments, pa.timestamp("us")).cast(pa.string()).to_pylist()}
    if any(offsets := [moment and moment.utcoffset() for moment in moments]):
        columns["utc_offset"] = [offset // timedelta(minutes=1) if offset else None for offset in offsets]
    return columns


def _replay(waiting: IO[bytes]) -> Iterator[_Part]:
    waiting.seek(0)
    while length := int.from_bytes(waiting.read(8)):
        yield _Part(**marshal.loads(waiting.read(length)))
