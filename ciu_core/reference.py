"""The reference data: the values that features take, and the outputs that the model gives, across many cases."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.features import Feature
from ciu_core.models import Model
from ciu_core.space import Space, differs
from ciu_core.values import Floats, Indices, Value

SAMPLE_ROWS = 128
SCORED_ROWS = 20_000


def spread_out(count: int, most: int) -> Indices:
    """Up to `most` positions among `count`, evenly spaced."""
    most = min(count, most)
    return np.arange(most) * (count - 1) // max(most - 1, 1)


def middles(count: int, most: int) -> Indices:
    """Up to `most` positions among `count`, each in the middle of an equal part."""
    most = min(count, most)
    return ((np.arange(most) + 0.5) * count / max(most, 1)).astype(np.intp)


def grid(feature: Feature, sorted_values: Floats, even: int, quantiles: int) -> Floats:
    """Even steps cover a number's range; quantiles follow the data where it is crowded into a corner of it."""
    steps = np.linspace(feature.low, feature.high, even if len(sorted_values) else 0)
    crowded = sorted_values[spread_out(len(sorted_values), quantiles)]
    return feature.without_special(np.union1d(steps.round() if feature.kind == "integer" else steps, crowded))


@dataclass(frozen=True)
class Reference:
    space: Space
    rows: Floats
    scored_rows: Floats
    """All the rows, unless the table is very large or the model heavy."""
    model: Model

    @cached_property
    def scores(self) -> Floats:
        """The model's scores for `scored_rows`."""
        return self.model.scores(self.space.frame(self.scored_rows))

    @cached_property
    def sorted_columns(self) -> list[Floats]:
        """Each feature's values in order, without gaps or special codes."""
        columns = zip(self.space.features, self.rows.T, strict=True)
        return [np.sort(feature.without_special(column[~np.isnan(column)])) for feature, column in columns]

    def non_amounts(self, position: int) -> tuple[Floats, Floats]:
        """The special codes that a feature has, and then a gap if it has any; and how many rows hold each."""
        feature = self.space.features[position]
        values: list[float | None] = [*feature.special_seen, *[None] * feature.has_gaps]
        return np.array(values, dtype=float), np.array([self.count(feature.name, one) for one in values], dtype=float)

    @cached_property
    def sample(self) -> Floats:
        """A fixed sample. Spacing it along the output makes it fair, whatever order the table is in."""
        order = np.argsort(self.scores[:, -1], kind="stable")
        return self.scored_rows[order[middles(len(order), SAMPLE_ROWS)]]

    @cached_property
    def typical_row(self) -> Floats:
        typical = np.array([feature.encode(self.typical(feature.name)) for feature in self.space.features])
        # A column with no amount at all may hold a code, and the model may not take a gap there.
        return np.where(np.isnan(typical), self.rows[0], typical)

    @cached_property
    def scales(self) -> Floats:
        """Each feature's median deviation; for a column that is mostly one value, that of the values that differ."""
        scales = np.ones(len(self.sorted_columns))
        for position, column in enumerate(self.sorted_columns):
            deviations = np.abs(column - np.median(column)) if len(column) else column
            if deviations.any():
                scales[position] = np.median(deviations) or np.median(deviations[deviations > 0])
        return scales

    @cached_property
    def round_steps(self) -> list[float]:
        """For each feature, a power of ten that is fine beside its spread: 100 for a loan, 0.1 for a percentage."""
        steps = 10.0 ** np.floor(np.log10(self.scales / 20))
        return list(np.where(self.space.is_integer, np.maximum(steps, 1), steps).tolist())

    def distances(self, rows: Floats, x: Floats) -> Floats:
        """How far each row is from `x`: numbers in `scales`, 1 for a category, and 1 for leaving a gap or a code."""
        is_blank = np.isnan(self.space.amounts(x))
        start = np.where(is_blank, self.typical_row, x)
        moves = np.where(self.space.is_category, 1, np.abs(rows - start) / self.scales + is_blank)
        return np.asarray(np.where(differs(rows, x), moves, 0).sum(axis=1))

    @cached_property
    def _known(self) -> tuple[NDArray[np.bool_], Floats]:
        features = self.space.features
        return np.array([f.has_gaps for f in features]), np.array([len(f.levels) or np.inf for f in features])

    def never_seen(self, rows: Floats) -> NDArray[np.bool_]:
        """Which cells hold a gap, or a category, that the reference data does not have there."""
        has_gaps, level_counts = self._known
        return np.asarray((np.isnan(rows) & ~has_gaps) | (rows >= level_counts))

    def typical(self, name: str) -> Value:
        """The median of a number's amounts, or the commonest category; always a value that occurs."""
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
            return int(np.isnan(self.rows[:, position]).sum())
        if feature.is_special(value):
            return int((self.rows[:, position] == value).sum())
        if feature.is_unusual(value):
            return 0
        code = feature.encode(value)
        return int(values.searchsorted(code, "right") - values.searchsorted(code, "left"))
