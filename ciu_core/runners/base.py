"""What a model of any library is asked."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Union

import numpy as np
import pandas as pd

from ciu_core.errors import ModelError
from ciu_core.values import Floats, Value, name_of, plain

if TYPE_CHECKING:
    from ciu_core.runners.forests import Forest

Column = Union[str, int]
"""By name; or by place, for a model that was trained on an array."""


@dataclass(frozen=True)
class Category:
    """A column that the model takes as a category."""

    columns: tuple[Column, ...]
    """One; or, where the model does not say which, those that it may be, the likeliest first."""
    levels: tuple[Value, ...] = ()
    """In the model's own types and order. Without any, it takes text, or if `coded` has not recorded them."""
    coded: bool = False
    """It must come as a pandas category, whose codes the model may go by."""
    sure: bool = True
    """False behind a step that may have changed the column, where the levels count only if the data has no others."""
    fewest: int = 0
    """For levels that are not recorded, how many there must be."""
    rank: int = 0
    """Tells apart those of one model that have the same levels and may be the same columns."""


@dataclass(frozen=True)
class GapCode:
    """A number that the model reads as a gap, or None in place of NaN: in one column, or with none named, in all."""

    code: float | None
    column: Column | None = None


@dataclass(frozen=True)
class Traits:
    """What a model says of itself."""

    scores: tuple[str, ...] = ("predict",)
    """Its outputs that give scores or an estimate, the most telling first."""
    labels: str | None = None
    """Its output that names the class that it picks."""
    classes: tuple[str, ...] = ()
    cutoff: tuple[str, float] | None = None
    """A class and the score from which the model itself picks it."""
    has_own_rule: bool = False
    """Its `predict` is the operator's code, and may overrule its scores in cases that no reference row shows."""
    estimates: bool = False
    """Whether it is known to be a regressor."""
    algorithm: str | None = None
    columns: tuple[str, ...] = ()
    renames: bool = False
    """Whether it keeps those names with underscores for spaces and signs, as LightGBM and ONNX do."""
    width: int | None = None
    """How many columns it takes, if it has no names for them."""
    categories: tuple[Category, ...] = ()
    gap_codes: tuple[GapCode, ...] = ()


class Output(NamedTuple):
    values: Any
    """An array with a value for each row, or a row of them."""
    names: tuple[str, ...] = ()
    """Those of its columns, if they have any."""

    @classmethod
    def of(cls, given: Any) -> Output:
        if isinstance(given, dict) or (isinstance(given, list) and given and isinstance(given[0], dict)):
            given = pd.DataFrame(given)
        values = np.asarray(given)
        values = values[:, 0] if values.ndim == 2 and values.shape[1] == 1 else values
        if values.dtype.kind not in "biufU":
            values = np.frompyfunc(plain, 1, 1)(values)
        is_named = isinstance(given, pd.DataFrame) and values.ndim == 2
        return cls(values, tuple(map(name_of, given.columns)) if is_named else ())


class Runner(ABC):
    traits: Traits = Traits()

    @abstractmethod
    def _run(self, output: str, table: pd.DataFrame) -> Any:
        """Whatever the model gives."""

    def run(self, output: str, table: pd.DataFrame) -> Output:
        try:
            given = self._run(output, table)
            return given if isinstance(given, Output) else Output.of(given)
        except ModelError:
            raise
        except Exception as error:
            raise ModelError.raised(error) from error

    def meeting(self, reference: pd.DataFrame) -> Runner:
        """This runner, with anything that it must keep of the reference data."""
        return self

    def forest(self) -> Forest | None:
        """The splits of a tree ensemble."""
        return None

    def transform(self, table: pd.DataFrame) -> Floats:
        """The columns that those splits test. A category's code is never compared, so its order does not matter."""
        return as_numbers(table)


def as_numbers(table: pd.DataFrame) -> Floats:
    if not any(isinstance(dtype, pd.CategoricalDtype) for dtype in table.dtypes):
        return table.to_numpy(dtype=float, na_value=float("nan"))
    codes = {name: table[name].cat.codes for name in table.select_dtypes("category").columns}
    return as_numbers(table.assign(**codes))


def is_a(model: Any, library: str, *names: str) -> bool:
    """`isinstance`, without importing the library. With no names, any of its classes will do."""
    return any(
        one.__module__.partition(".")[0] == library and (not names or one.__name__ in names)
        for one in type(model).__mro__
    )
