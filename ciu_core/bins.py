"""A feature's values in a few groups, for counting."""

from dataclasses import dataclass, field

import numpy as np

from ciu_core.features import Feature
from ciu_core.values import Floats, Indices


@dataclass(frozen=True)
class Bins:
    edges: list[float]
    """The highest value of each bin but the last. After that last one come a bin for each code, and one for gaps."""
    special: list[float] = field(default_factory=list)

    @classmethod
    def of(cls, feature: Feature, column: Floats, most: int) -> "Bins":
        """A bin for each category; for a number, up to `most` that are about as full as each other."""
        if feature.kind == "category":
            return cls(list(map(float, range(len(feature.levels)))))
        present = feature.without_special(column[~np.isnan(column)])
        values = np.unique(present)
        if len(values) > most:
            quantiles = np.quantile(present, np.arange(1, most) / most, method="lower")
            # A column that is mostly one value keeps that value apart from those below it.
            below = values[values < quantiles[0]][-1:] if quantiles[0] == quantiles[len(quantiles) // 2] else []
            return cls(np.setdiff1d([*below, *quantiles], values[-1]).tolist(), list(feature.special))
        return cls(values[:-1].tolist(), list(feature.special))

    def __len__(self) -> int:
        return len(self.edges) + len(self.special) + 2

    def place(self, column: Floats) -> Indices:
        places = np.where(np.isnan(column), len(self) - 1, np.searchsorted(self.edges, column))
        for place, code in enumerate(self.special, len(self.edges) + 1):
            places = np.where(column == code, place, places)
        return places

    def count(self, column: Floats, classes: Indices, class_count: int) -> Floats:
        """How many rows of each class each bin has."""
        cells = np.bincount(self.place(column) * class_count + classes, minlength=len(self) * class_count)
        return cells.reshape(-1, class_count).astype(float)
