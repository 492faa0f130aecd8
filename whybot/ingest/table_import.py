"""Logging a table of decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from actions.versions.decider import Decider
from ciu_core import Feature, InputError, Value
from ciu_core.values import Floats, name_of
from db import OPERATOR, ConflictError, Entries
from whybot.console import counted, progress
from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.dates import Dates
from whybot.files.formats.source import REPORTED_SCORE, loosely
from whybot.files.numbers import Numbers
from whybot.files.table import Chunk, Table, read_table
from whybot.home import Home
from whybot.ingest import records, scoring
from whybot.ingest.derived_features import Deriver
from whybot.ingest.records import RecordError
from whybot.ingest.score_columns import ScoreColumns, score_columns

DETAILS = [name for name in scoring.DETAILS if name != "amends"]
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
    differing: int = 0
    """How many rows have a score that the model does not give them."""
    first_differing: str = ""
    doubts_score: bool = False


def import_table(home: Home, name: str, path: Path, version_number: int | None = None) -> Imported:
    version = home.log.versions.find(name, version_number)
    decider = home.deciders.get(version.id)
    space = decider.explainer.space
    table = read_table(path, ["amends", *DETAILS, *score_columns(decider), *space.names, *space.columns])
    reader, scores = _Reader(decider, table), ScoreColumns(decider, table)
    imported, rows = Imported(reader.ignored, reader.new_levels, "decision" in table), 0

    def scored(chunk: Chunk) -> scoring.Scored:
        inputs = reader.inputs(chunk)

        def replay(some: list[int]) -> Floats:
            chosen = {name: [values[row] for row in some] for name, values in inputs.items()}
            return np.array([*scoring.entries(decider, version.id, chosen, {}).entries.scores.values()]).T

        return scoring.entries(decider, version.id, inputs, reader.details(chunk), scores.read(chunk, replay))

    def parts() -> Iterator[Entries]:
        nonlocal rows
        for chunk in table.chunks():
            try:
                part = scored(chunk)
            except RecordError as error:
                is_score = error.column == "score" and "score" not in space
                raise chunk.error(
                    error.position, ", ".join(scores.columns.values()) if is_score else error.column, error
                ) from None
            if part.differing and not imported.differing:
                imported.first_differing = f"{table.source.unit} {chunk.lines[part.differing[0]]}"
            imported.differing += len(part.differing)
            yield part.entries
            rows += len(chunk.lines)
            show("Reading", chunk.share)

    def logged(ids: Sequence[str]) -> None:
        imported.first_id, imported.count = imported.first_id or ids[0], imported.count + len(ids)
        show("Logging", imported.count / rows)

    try:
        with progress() as show:
            imported.added = home.log.intake.add(name, parts(), logged, refuse_crowds=True)
    except ConflictError as error:
        raise table.error(error.position or 0, error) from None
    imported.ignored = [column for column in imported.ignored if column not in scores.columns.values()]
    imported.doubts_score = not scores.columns and any(one in imported.ignored for one in score_columns(decider))
    return imported


class _Reader:
    def __init__(self, decider: Decider, table: Table) -> None:
        self._decider, self._space = decider, decider.explainer.space
        # A one-hot feature may come as its own column, or as the model's.
        self._spread = {name: group for name, group in self._space.one_hot.items() if name not in table}
        self._deriver, derived = Deriver(decider.explainer), decider.explainer.derived
        columns = {
            name: list(self._spread[name].columns.values()) if name in self._spread else [name]
            for name in self._space.names
        }
        given = [name for name, own in columns.items() if name not in derived or any(one in table for one in own)]
        self._features, needed = [self._space[name] for name in given], [one for name in given for one in columns[name]]
        # Where the reference data has gaps, an empty cell is one more.
        self._fillable = [name for name in derived if name in table and not self._space[name].has_gaps]
        if missing := [column for column in needed if column not in table]:
            listed = ", ".join(missing[:12]) + (f" and {len(missing) - 12} more" if len(missing) > 12 else "")
            raise WhybotError(f"{table.path}: the model needs columns that the table lacks: {listed}")
        self._details = [name for name in DETAILS if name in table and name not in self._space]
        numeric = [feature.name for feature in self._features if feature.kind != "category"]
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
        empty = {
            name: pc.equal(pc.utf8_trim_whitespace(chunk.columns[name]), "").to_numpy(zero_copy_only=False)
            for name in self._fillable
        }
        return self._deriver.fill({feature.name: self._feature(chunk, feature) for feature in self._features}, empty)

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
    if imported.doubts_score:
        yield (
            "`score` does not look like this model's score, so the outcomes do not rest on it. If it is, name it "
            f"{REPORTED_SCORE}, or with three classes or more score_CLASS."
        )
    if imported.differing:
        yield (
            f"For {imported.differing:,} of the {counted(imported.count, 'row')}, the score differs from what the "
            f"model gives now, so they cannot be explained; the first is on {imported.first_differing}. Check "
            "that this version's model, and the inputs, are those that the application used."
        )
    latest = home.log.decisions.latest(OPERATOR, name, min(imported.added, MOST_REPLAYED))
    explainer = home.deciders.get(latest[0].version_id).explainer if latest else None
    for feature, levels in imported.new_levels.items():
        known = ", ".join(map(name_of, explainer.space[feature].levels[:10])) if explainer else "others"
        yield f"The reference data has no such {feature}: {', '.join(levels)}. It has {known}."
    sample = [home.as_subject(one) for one in latest] if imported.states_decisions and not imported.differing else []
    if odd := sum(one.standing == "unreproduced" for one in sample):
        yield (
            f"For {odd} of the last {len(sample)} rows, `decision` is not what the model gives, so they cannot be "
            "explained. The spec may lack your cutoff; and what really happened goes to `whybot actuals` instead."
        )
