"""A feature's values in a few groups, for counting."""

from dataclasses import dataclass

import numpy as np

from ciu_core.features import Feature
from ciu_core.values import Floats, Indices


@dataclass(frozen=True)
class Bins:
    edges: list[float]
    """The highest value of each bin but the last. After that last one comes a bin for gaps."""

    @classmethod
    def of(cls, feature: Feature, column: Floats, most: int) -> "Bins":
        """A bin for each category; for a number, up to `most` that are about as full as each other."""
        if feature.kind == "category":
            return cls(list(map(float, range(len(feature.levels)))))
        present = column[~np.isnan(column)]
        values = np.unique(present)
        if len(values) > most:
            quantiles = np.quantile(present, np.arange(1, most) / most, method="lower")
            # A column that is mostly one value keeps that value apart from those below it.
            below = values[values < quantiles[0]][-1:] if quantiles[0] == quantiles[len(quantiles) // 2] else []
            return cls(np.setdiff1d([*below, *quantiles], values[-1]).tolist())
        return cls(values[:-1].tolist())

    def __len__(self) -> int:
        return len(self.edges) + 2

    def place(self, column: Floats) -> Indices:
        return np.where(np.isnan(column), len(self) - 1, np.searchsorted(self.edges, column))

    def count(self, column: Floats, classes: Indices, class_count: int) -> Floats:
        """How many rows of each class each bin has."""
        cells = np.bincount(self.place(column) * class_count + classes, minlength=len(self) * class_count)
        return cells.reshape(-1, class_count).astype(float)
