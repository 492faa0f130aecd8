"""The tests that a hard rule makes. They are data, and nothing in them is ever run as code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from ciu_core.errors import InputError
from ciu_core.space import Space
from ciu_core.values import Floats, Value, as_number

Test = Literal["below", "at_most", "above", "at_least", "one_of", "none_of", "missing"]

COMPARISONS = {"below": np.less, "at_most": np.less_equal, "above": np.greater, "at_least": np.greater_equal}


@dataclass(frozen=True)
class Condition:
    """A gap meets no test but `missing`, and a special code is neither above nor below anything.

    >>> Condition("age", "below", 18), Condition("country", "none_of", ["GB"]), Condition("income", "missing", True)
    """

    feature: str
    test: Test
    value: Value | Sequence[Value]

    @property
    def values(self) -> list[Value]:
        return (
            list(self.value) if isinstance(self.value, Sequence) and not isinstance(self.value, str) else [self.value]
        )

    def bounds(self, space: Space) -> list[float]:
        """The numbers at which the result of the test can change."""
        if self.test == "missing" or space[self.feature].kind == "category":
            return []
        return [as_number(self.feature, value) for value in self.values if value is not None]

    def holds(self, space: Space, rows: Floats, *, decides: bool = False) -> NDArray[np.bool_]:
        """Where it `decides`, only declared codes are set apart: what was merely detected must change no outcome."""
        feature, column = space[self.feature], rows[:, space.position(self.feature)]
        gaps = np.isnan(column)
        if self.test == "missing":
            return np.asarray(gaps == bool(self.value))
        if self.test in ("one_of", "none_of"):
            values = [feature.read(value) for value in self.values]
            codes = [feature.encode(value) for value in values if feature.kind != "category" or value in feature.codes]
            return np.asarray((np.isin(column, codes) == (self.test == "one_of")) & ~gaps)
        if self.test not in COMPARISONS:
            raise InputError(
                f"{self.feature}: expected one of the tests {', '.join(get_args(Test))}, got {self.test!r}"
            )
        if feature.kind == "category":
            if any(isinstance(level, str) for level in feature.levels):
                raise InputError(f"{self.feature}: {self.test} needs a number, and this is a category; use one_of")
            column = np.array([*feature.levels, np.nan], dtype=float)[np.where(gaps, -1, column).astype(np.intp)]
        elif feature.is_declared or not decides:
            column = feature.amounts(column)
        return np.asarray(COMPARISONS[self.test](column, as_number(self.feature, self.values[0] or 0)))
