"""An operator's model file, and the table that goes with it."""

import warnings
from collections.abc import Collection
from pathlib import Path

import pandas as pd
from sklearn.exceptions import InconsistentVersionWarning

from actions.decider import table_of
from ciu_core import InputError, ModelError
from ciu_core.models import Model, load_model
from whybot.console import console
from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.table import read_table


def read_model(path: Path) -> tuple[Model, bytes]:
    content = path.read_bytes()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InconsistentVersionWarning)
        try:
            model = load_model(content)
        except (InputError, ModelError) as error:
            raise WhybotError(f"{path}: {error}") from error
    if other := next((one.message for one in caught if isinstance(one.message, InconsistentVersionWarning)), None):
        console.print(
            f"Warning: {path} was saved by scikit-learn {other.original_sklearn_version}, and this is "
            f"{other.current_sklearn_version}. Install the same version beside whybot if it misbehaves."
        )
    return model, content


def read_reference(path: Path, model: Model, target: str | None, described: Collection[str] = ()) -> pd.DataFrame:
    """The table, with the model's columns in the types that it knows. Other columns stay text."""
    table = read_table(path, [*model.columns, *([target] if target else []), *described])
    inputs = [name for name in model.columns or table.columns if name in table.columns and name != target]
    numeric = [name for name in inputs if name not in model.categories and cells.holds_numbers(table.columns[name])]
    numbers = cells.numbers(table, numeric)
    return table_of(
        {
            name: numbers[name] if name in numbers else cells.categories(column, model.categories.get(name, ()))
            for name, column in table.columns.items()
        }
    )
