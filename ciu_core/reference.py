"""The reference data: the values that features take, and the outputs that the model gives, across many cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ciu_core.features import Floats, Value
from ciu_core.space import Space

SAMPLE_ROWS = 128
SCORED_ROWS = 20_000


def spread_out(count: int, most: int) -> "np.typing.NDArray[np.intp]":
    """Up to `most` positions among `count`, evenly spaced."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.intp))


@dataclass(frozen=True)
class Reference:
    space: Space
    rows: Floats
    scored_rows: Floats
    scores: Floats
    """The model's scores for `scored_rows`, which are all the rows unless the table is very large."""

    @cached_property
    def sorted_columns(self) -> list[Floats]:
        """Each feature's values in order, without gaps."""
        return [np.sort(column[~np.isnan(column)]) for column in self.rows.T]

    @cached_property
    def sample(self) -> Floats:
        """A fixed sample. Spacing it along the output makes it fair, whatever order the table is in."""
        order = np.argsort(self.scores[:, -1], kind="stable")
        count = min(len(order), SAMPLE_ROWS)
        return self.scored_rows[order[((np.arange(count) + 0.5) * len(order) / count).astype(np.intp)]]

    def typical(self, name: str) -> Value:
        """The median of a number, or the commonest category; always a value that occurs."""
        position = self.space.position(name)
        feature, values = self.space.features[position], self.sorted_columns[position]
        if not len(values):
            return None
        if feature.kind == "category":
            return feature.decode(np.bincount(values.astype(np.intp)).argmax().item())
        return feature.decode(values[(len(values) - 1) // 2])

    def count(self, name: str, value: Value) -> int:
        """How many rows hold exactly this value."""
        position = self.space.position(name)
        feature, values = self.space.features[position], self.sorted_columns[position]
        if value is None:
            return len(self.rows) - len(values)
        if feature.is_unusual(value):
            return 0
        code = feature.encode(value)
        return int(values.searchsorted(code, "right") - values.searchsorted(code, "left"))
