"""An operator's model file, and the table that goes with it."""

import warnings
from pathlib import Path

import pandas as pd
from sklearn.exceptions import InconsistentVersionWarning

from actions.decider import table_of
from actions.spec.explainers import load
from actions.spec.schema import EndpointSpec, Spec
from ciu_core import InputError, ModelError
from ciu_core.models import Model
from whybot.console import console
from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.table import read_table


def read_model(spec: Spec, path: Path) -> tuple[Model, bytes]:
    """The model, and what a version stores of it: its file, or the address that it is served at."""
    content = spec.model.url.encode() if isinstance(spec.model, EndpointSpec) else path.read_bytes()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InconsistentVersionWarning)
        try:
            model = load(spec, content)
        except (InputError, ModelError) as error:
            raise WhybotError(f"{path}: {error}") from error
    if other := next((one.message for one in caught if isinstance(one.message, InconsistentVersionWarning)), None):
        console.print(
            f"Warning: {path} was saved by scikit-learn {other.original_sklearn_version}, and this is "
            f"{other.current_sklearn_version}. Install the same version beside whybot if it misbehaves."
        )
    return model, content


def read_reference(path: Path, model: Model, spec: Spec) -> pd.DataFrame:
    """The table, with the columns that decide in the types that the model knows. Other columns stay text."""
    named = [*([spec.target] if spec.target else []), *spec.features, *spec.tested_columns]
    table = read_table(path, named if model.loses_spaces else [*model.columns, *named])
    deciding = dict.fromkeys(
        [*(model.inputs(list(table.columns)) if model.columns else table.columns), *spec.tested_columns]
    )
    inputs = [name for name in deciding if name in table.columns and name != spec.target]
    numeric = [name for name in inputs if name not in model.categories and cells.holds_numbers(table.columns[name])]
    numbers = cells.numbers(table, numeric)
    return table_of(
        {
            name: numbers[name] if name in numbers else cells.categories(column, model.categories.get(name, ()))
            for name, column in table.columns.items()
        }
    )
