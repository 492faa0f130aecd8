"""Logging a table of decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.table import Table, read_table
from whybot.home import Home
from whybot.ingest import Actual, Record, RecordError, record, record_actuals

DETAILS = [name for name in Record.model_fields if name != "inputs"]


@dataclass(frozen=True)
class Imported:
    ids: list[str]
    added: int
    ignored: list[str]
    """Columns that are neither features nor details of a decision. One may be a misspelt `subject_id`."""
    new_levels: dict[str, list[str]]


def import_table(home: Home, name: str, path: Path, version_number: int | None = None) -> Imported:
    version = home.log.versions.find(name, version_number)
    decider = home.deciders.get(version.id)
    space = decider.explainer.space
    table = read_table(path, [*DETAILS, *space.names, *space.columns])
    # A one-hot feature may come as its own column, or as the model's.
    spread = {name: list(group.columns.values()) for name, group in space.one_hot.items() if name not in table.columns}
    if missing := [c for name in space.names for c in spread.get(name, [name]) if c not in table.columns]:
        raise WhybotError(f"{path}: the model needs columns that the table lacks: {', '.join(missing)}")
    present = [name for name in DETAILS if name in table.columns and name not in space]
    numeric = [feature.name for feature in space.features if feature.kind != "category"]
    numbers = cells.numbers(table, numeric + (["decision"] if "decision" in present and not decider.outcomes else []))
    features = [feature for feature in space.features if feature.name not in spread]
    inputs: dict[str, Sequence[Any]] = {
        f.name: numbers.get(f.name) or cells.categories(table.columns[f.name], f.levels) for f in features
    }
    inputs |= {column: table.columns[column] for columns in spread.values() for column in columns}
    details: dict[str, Sequence[Any]] = {
        name: numbers.get(name) or cells.texts(table.columns[name]) for name in present
    }
    if "decided_at" in details:
        details["decided_at"] = cells.moments(table, "decided_at")
    try:
        ids, added = record(home, version, _records(table, inputs, details))
    except RecordError as error:
        raise table.error(error.position, None, error) from None
    new = {
        f.name: sorted({str(v) for v in inputs[f.name] if v is not None and f.is_unusual(v)})
        for f in features
        if f.levels
    }
    ignored = [name for name in table.columns if name not in inputs and name not in details]
    return Imported(ids, added, ignored, {name: levels for name, levels in new.items() if levels})


def _records(
    table: Table, inputs: Mapping[str, Sequence[Any]], details: Mapping[str, Sequence[Any]]
) -> Iterator[Record]:
    for row, values in enumerate(zip(*inputs.values(), strict=True)):
        try:
            yield Record(
                inputs=dict(zip(inputs, values, strict=True)), **{name: of[row] for name, of in details.items()}
            )
        except ValidationError as error:
            first = error.errors()[0]
            raise table.error(row, str(first["loc"][0]), first["msg"].removeprefix("Value error, ")) from None


def import_actuals(home: Home, name: str, path: Path) -> int:
    version = home.log.versions.find(name)
    decider = home.deciders.get(version.id)
    table = read_table(path, ["decision_id", "actual", *filter(None, [decider.spec.target])])
    column = next((one for one in ("actual", decider.spec.target) if one and one in table.columns), "actual")
    if missing := [one for one in ("decision_id", column) if one not in table.columns]:
        raise WhybotError(f"{path}: expected the columns decision_id and actual, and it lacks {' and '.join(missing)}")
    classes = decider.explainer.rule.classes
    values = cells.categories(table.columns[column], classes) if classes else cells.numbers(table, [column])[column]
    ids, rows = (
        cells.texts(table.columns["decision_id"]),
        [row for row, value in enumerate(values) if value is not None],
    )
    given = []
    for row in rows:
        try:
            given.append(Actual.model_validate({"decision_id": ids[row], "actual": values[row]}))
        except ValidationError as error:
            raise table.error(row, str(error.errors()[0]["loc"][0]), error.errors()[0]["msg"]) from None
    try:
        return record_actuals(home, version, given)
    except RecordError as error:
        raise table.error(rows[error.position], None, error) from None
