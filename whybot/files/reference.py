"""The table that goes with an operator's model."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
import pyarrow.compute as pc

from actions.spec.schema import Spec
from actions.versions.decider import with_nan
from ciu_core.models import Model
from ciu_core.values import Value
from whybot.console import console, progress
from whybot.errors import WhybotError
from whybot.files.cells import categories, trimmed
from whybot.files.formats.source import Cells
from whybot.files.numbers import Numbers, are_whole, holds_numbers
from whybot.files.table import read_table

MOST_FEATURES = 2000
# More than this would make a version slow to load, and its figures no better.
MOST_ROWS, MOST_CELLS = 200_000, 10_000_000
MOST_CODES = 1000

Column: TypeAlias = "pd.Series[Any]"
Spellings = Mapping[str, Sequence[Column]]
"""For some columns, the other ways to read them. The first is the text just as it was written."""
Chooser = Callable[[pd.DataFrame, Spellings], Mapping[str, Column]]
"""From the model's inputs as they are usually read, and their other spellings: those to take instead."""


def read_reference(path: Path, model: Model, spec: Spec, choose: Chooser, most: int = MOST_ROWS) -> pd.DataFrame:
    """The table, with the columns that decide in the types that the model knows. Other columns stay text."""
    named = [*([spec.target] if spec.target else []), *spec.features, *spec.tested_columns]
    table = read_table(path, named if model.traits.renames else [*model.columns, *named])
    names = list(table.places)
    taken = model.inputs(names) if model.columns else [name for name in names if name != spec.target]
    deciding = dict.fromkeys([*taken, *spec.tested_columns])
    inputs = [name for name in deciding if name in table and name != spec.target]
    if len(inputs) > MOST_FEATURES:
        raise WhybotError(
            f"{path}: a decider may have {MOST_FEATURES:,} features at most, and this has {len(inputs):,}"
        )
    with progress() as show:
        rows, count = table.sample(min(most, MOST_CELLS // len(names)), partial(show, "Reading"))
    if count > len(rows.lines):
        console.print(f"{path} has {count:,} rows; {len(rows.lines):,} of them, drawn at random, are used.")
    known = model.categories_among({name: partial(_written, rows.columns[name]) for name in taken if name in table})
    # A column that the model takes only by its codes is a category whatever its type.
    texts = {name for name, one in known.items() if one.levels or not one.coded}
    numeric = dict.fromkeys(name for name in inputs if name not in texts and holds_numbers(rows.columns[name]))
    numbers = Numbers(table, numeric)

    def column(name: str) -> Any:
        if name in numeric:
            read = numbers.read(rows, name)
            values = read.to_numpy(zero_copy_only=False)
            return values.astype(int) if not read.null_count and are_whole(rows.columns[name], read) else values
        return with_nan(categories(rows, name, known[name].levels if name in known else ()))

    def spellings(name: str) -> list[Column]:
        written = pd.Series(with_nan([cell or None for cell in rows.columns[name].to_pylist()]))
        # The reader drops a space after a comma, where pandas keeps it.
        return [written] if name in numeric else [written, " " + written]

    data = pd.DataFrame({name: column(name) for name in names})
    if not all(name in table for name in taken):
        return data
    doubtful = [
        name
        for name in taken
        if not (name in known and (known[name].levels or known[name].coded))
        and 0 < data[name].nunique() <= MOST_CODES
        and (name not in numeric or _are_digits(rows.columns[name]))
    ]
    return data.assign(**choose(data[taken], {name: spellings(name) for name in doubtful})) if doubtful else data


def _written(cells: Cells) -> list[Value]:
    return list(trimmed(cells.unique()).drop_null().to_pylist())


def _are_digits(cells: Cells) -> bool:
    written = pc.match_substring_regex(trimmed(cells.unique()), r"^\d+$")
    return bool(written.true_count and not written.false_count)
