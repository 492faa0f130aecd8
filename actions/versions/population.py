"""Many cases at once, to filter and count: the reference data, held-out rows, or logged decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ciu_core import Condition, Value
from ciu_core.space import Space
from ciu_core.values import Floats, Indices
from db import Either, Filter
from db.search import alternatives


@dataclass(frozen=True)
class Cases:
    space: Space
    rows: Floats
    actual: Sequence[Value]
    """What really happened in each, if that is known."""

    @classmethod
    def of(cls, inputs: Space, known: Space, rows: Sequence[Mapping[str, Any]], actual: Sequence[Value]) -> "Cases":
        """A column that the model does not take may be absent, and then no filter on it fits."""
        unused = known.features[len(inputs.features) :]
        read = [inputs.read(row) | {one.name: one.read(row.get(one.name)) for one in unused} for row in rows]
        return cls(*known.encode(read), actual)

    @classmethod
    def of_columns(cls, known: Space, names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> "Cases":
        """Only some columns, which an earlier version's rows may lack."""
        space = Space(tuple(known[name] for name in names), (), {})
        return cls(*space.encode([{name: known[name].read(row.get(name)) for name in names} for row in rows]), [])

    def take(self, places: Indices) -> "Cases":
        return Cases(self.space, self.rows[places], [self.actual[place] for place in places if self.actual])

    def inputs(self, places: Indices) -> list[dict[str, Value]]:
        features = self.space.features
        return [
            {one.name: one.decode(code) for one, code in zip(features, row, strict=True)}
            for row in self.rows[places].tolist()
        ]

    def fitting(self, filters: Sequence[Filter | Either]) -> Indices:
        fits = np.ones(len(self.rows), bool)
        for group in alternatives(filters):
            fits &= np.any([self._holds(one) for one in group], axis=0)
        return np.flatnonzero(fits)

    def _holds(self, one: Filter | Either) -> NDArray[np.bool_]:
        if isinstance(one, Filter):
            return _condition(one).holds(self.space, self.rows)
        return np.isin(np.arange(len(self.rows)), np.concatenate([self.fitting(option) for option in one.options]))


def _condition(one: Filter) -> Condition:
    if one.value is None:
        return Condition(one.feature, "missing", True)
    return Condition(
        one.feature, "one_of" if one.test == "is" else "none_of" if one.test == "is_not" else one.test, one.value
    )
