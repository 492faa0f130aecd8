"""Logging a table of decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from actions.decider import Decider
from ciu_core import Feature, InputError, Value
from ciu_core.values import name_of
from db import OPERATOR, ConflictError, Entries
from whybot import ingest, records
from whybot.console import progress
from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.dates import Dates
from whybot.files.formats.source import loosely
from whybot.files.numbers import Numbers
from whybot.files.table import Chunk, Table, read_table
from whybot.home import Home
from whybot.keeping import as_subject
from whybot.records import RecordError

DETAILS = [name for name in records.Record.model_fields if name not in ("inputs", "amends")]
MOST_NEW_LEVELS = MOST_REPLAYED = 10
_MEANT = {"id": "decision_id", "customerid": "subject_id", "userid": "subject_id", "subject": "subject_id"}
_MEANT |= dict.fromkeys(("date", "time", "timestamp", "createdat"), "decided_at")


@dataclass
class Imported:
    ignored: list[str]
    """Columns that are neither features nor details of a decision. One may be a misspelt `subject_id`."""
    new_levels: dict[str, list[str]] = field(default_factory=dict)
    states_decisions: bool = False
    first_id: str = ""
    count: int = 0
    added: int = 0


def import_table(home: Home, name: str, path: Path, version_number: int | None = None) -> Imported:
    version = home.log.versions.find(name, version_number)
    decider = home.deciders.get(version.id)
    space = decider.explainer.space
    table = read_table(path, ["amends", *DETAILS, *space.names, *space.columns])
    reader = _Reader(decider, table)
    imported, rows = Imported(reader.ignored, reader.new_levels, "decision" in table), 0

    def parts() -> Iterator[Entries]:
        nonlocal rows
        for chunk in table.chunks():
            try:
                yield ingest.entries(decider, version.id, reader.inputs(chunk), reader.details(chunk))
            except RecordError as error:
                raise chunk.error(error.position, error.column, error) from None
            rows += len(chunk.lines)
            show("Reading", chunk.share)

    def logged(ids: Sequence[str]) -> None:
        imported.first_id, imported.count = imported.first_id or ids[0], imported.count + len(ids)
        show("Logging", imported.count / rows)

    try:
        with progress() as show:
            imported.added = home.log.intake.add(name, parts(), logged)
    except ConflictError as error:
        raise table.error(error.position or 0, error) from None
    return imported


class _Reader:
    def __init__(self, decider: Decider, table: Table) -> None:
        self._decider, self._space = decider, decider.explainer.space
        # A one-hot feature may come as its own column, or as the model's.
        self._spread = {name: group for name, group in self._space.one_hot.items() if name not in table}
        needed = [
            column
            for name in self._space.names
            for column in (self._spread[name].columns.values() if name in self._spread else [name])
        ]
        if missing := [column for column in needed if column not in table]:
            listed = ", ".join(missing[:12]) + (f" and {len(missing) - 12} more" if len(missing) > 12 else "")
            raise WhybotError(f"{table.path}: the model needs columns that the table lacks: {listed}")
        self._details = [name for name in DETAILS if name in table and name not in self._space]
        numeric = [feature.name for feature in self._space.features if feature.kind != "category"]
        numeric += ["decision"] if "decision" in self._details and not decider.outcomes else []
        self._numbers, self._texts, self._dates = (
            Numbers(table, numeric),
            cells.Texts(table),
            Dates(table, "decided_at"),
        )
        used = {*needed, *self._details}
        self.ignored = [name for name in table.places if name not in used]
        self.new_levels: dict[str, list[str]] = {}

    def inputs(self, chunk: Chunk) -> dict[str, Sequence[Value]]:
        return {feature.name: self._feature(chunk, feature) for feature in self._space.features}

    def _feature(self, chunk: Chunk, feature: Feature) -> Sequence[Value]:
        if feature.name in self._spread:
            return self._one_hot(chunk, feature.name)
        if feature.kind == "category":
            return cells.categories(chunk, feature.name, feature.levels, partial(self._level, feature))
        numbers = self._numbers.read(chunk, feature.name)
        if feature.kind == "number":
            return list(numbers.to_pylist())
        if pc.and_(pc.equal(numbers, pc.floor(numbers)), pc.less(pc.abs(numbers), 2**53)).false_count:
            return list(map(feature.read, numbers.to_pylist()))
        return list(numbers.cast(pa.int64()).to_pylist())

    def _level(self, feature: Feature, cell: Value) -> Value:
        value = records.checked_value(feature.name, self._space.read_value(feature.name, cell))
        if value is not None and feature.levels and feature.is_unusual(value):
            known = self.new_levels.setdefault(feature.name, [])
            known += [str(value)] if len(known) < MOST_NEW_LEVELS and str(value) not in known else []
        return value

    def _one_hot(self, chunk: Chunk, name: str) -> list[Value]:
        group = self._spread[name]
        columns = list(group.columns.values())
        rows = list(zip(*(chunk.columns[column].to_pylist() for column in columns), strict=True))
        levels = {}
        for row in dict.fromkeys(rows):
            try:
                levels[row] = group.level(dict(zip(columns, row, strict=True)))
            except InputError as error:
                raise RecordError(rows.index(row), error) from None
        return [levels[row] for row in rows]

    def details(self, chunk: Chunk) -> dict[str, Sequence[Any]]:
        amended = self._texts.read(chunk, "amends") if "amends" in self.ignored else []
        if first := next(filter(None, amended), None):
            raise RecordError(amended.index(first), "an amendment is logged by `whybot amend` or the API", "amends")

        def read(name: str) -> Sequence[Any]:
            if name == "decided_at":
                return self._dates.read(chunk)
            if name == "decision" and not self._decider.outcomes:
                return list(self._numbers.read(chunk, name).to_pylist())
            if name == "decision":
                return cells.categories(chunk, name, [*self._decider.outcomes, *self._decider.labels.outcomes.values()])
            return self._texts.read(chunk, name)

        return {name: records.checked_column(name, read(name)) for name in self._details}


def warnings(home: Home, name: str, imported: Imported) -> Iterator[str]:
    """What looks wrong with an import that succeeded."""
    if imported.ignored:
        meant = [f"{column} as {_MEANT[key]}" for column in imported.ignored if (key := loosely(column)) in _MEANT]
        yield f"Ignored these columns: {', '.join(imported.ignored)}"
        yield from [f"To have them read in later imports, name {', '.join(meant)}."] if meant else []
    latest = home.log.decisions.latest(OPERATOR, name, min(imported.added, MOST_REPLAYED))
    explainer = home.deciders.get(latest[0].version_id).explainer if latest else None
    for feature, levels in imported.new_levels.items():
        known = ", ".join(map(name_of, explainer.space[feature].levels[:10])) if explainer else "others"
        yield f"The reference data has no such {feature}: {', '.join(levels)}. It has {known}."
    sample = [as_subject(home, one) for one in latest] if imported.states_decisions else []
    if odd := sum(one.standing == "unreproduced" for one in sample):
        yield (
            f"For {odd} of the last {len(sample)} rows, `decision` is not what the model gives, so they cannot be "
            "explained. The spec may lack your cutoff; and what really happened goes to `whybot actuals` instead."
        )
