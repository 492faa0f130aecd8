"""How the columns that the trees see come from the features.

This is found by running the pipeline's own steps, and checked on reference rows, so it holds for any imputer, encoder
or scaler that treats each feature apart and keeps numbers in order.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ciu_core.case import MAX_CELLS, with_values
from ciu_core.reference import Reference, grid, spread_out
from ciu_core.values import Floats, Indices

Transform = Callable[[Floats], Floats]

SAMPLED_VALUES = 128
CHECKED_ROWS = 200
BISECTIONS = 48


@dataclass(frozen=True)
class Columns:
    transform: Transform
    reference: Reference
    source: Indices
    """The feature behind each column."""
    table: Floats
    """Row i has each column's value at the i-th of its feature's `points`; the last row, at a gap."""
    points: Floats
    ordered: NDArray[np.bool_]
    """Whether each column only rises, or only falls, with its feature."""

    @classmethod
    def learn(cls, transform: Transform, reference: Reference) -> "Columns | None":
        """None if some column mixes features."""
        features, base = reference.space.features, reference.typical_row
        size = max(SAMPLED_VALUES, *(len(feature.levels) for feature in features))
        at_base = transform(base[None])[0]
        if max(size, 2 * len(features)) * len(at_base) > MAX_CELLS:
            return None
        points = np.tile(base, (size + 1, 1))
        for position, (feature, column) in enumerate(zip(features, reference.sorted_columns, strict=True)):
            values = (
                np.arange(len(feature.levels), dtype=float)
                if feature.levels
                else grid(feature, column, size // 2, size // 2)
            )
            if len(values):
                points[:-1, position] = np.pad(values, (0, size - len(values)), mode="edge")
            points[-1, position] = np.nan if feature.has_gaps else base[position]
        table = transform(points)

        # To find a column's feature, set each feature alone to a point at which that column is known to move.
        moves = ~_same(table, at_base)
        source = np.zeros(len(at_base), dtype=np.intp)
        rows = np.unique(moves.argmax(axis=0)[moves.any(axis=0)])
        step = max(MAX_CELLS // (len(base) * max(len(base), len(at_base))), 1)
        for start in range(0, len(rows), step):
            chosen = points[rows[start : start + step]]
            places, positions = np.nonzero(~_same(chosen, base))
            alone = ~_same(transform(with_values(base, positions, chosen[places, positions])), at_base)
            source = np.where(alone.any(axis=0), positions[alone.argmax(axis=0)], source)

        # Each column must not care about any other feature: give those, in two steps, the values of other rows.
        sample = reference.rows[spread_out(len(reference.rows), CHECKED_ROWS)]
        expected = transform(sample)
        for bit in range(max(len(base) - 1, 1).bit_length()):
            for side in (0, 1):
                kept = (np.arange(len(base)) >> bit) % 2 == side
                mixed = transform(np.where(kept, sample, np.roll(sample, len(sample) // 2, axis=0)))
                if not _same(mixed, expected)[:, kept[source]].all():
                    return None

        values = reference.space.amounts(np.concatenate([points[:-1], sample]))[:, source]
        order = np.argsort(values, axis=0)
        steps = np.diff(np.take_along_axis(np.concatenate([table[:-1], expected]), order, axis=0), axis=0)
        steps[np.isnan(np.take_along_axis(values, order, axis=0)[1:])] = 0
        return cls(
            transform, reference, source, table, points, np.asarray((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0))
        )

    def invert(self, columns: Indices, cuts: Floats) -> Floats:
        """The value of the feature at which each column crosses its cut, which must lie within the column's range."""
        features = self.source[columns]
        low, high = self.points[0, features], self.points[-2, features]
        at_low, at_high = self.table[0, columns], self.table[-2, columns]
        # Features do not affect each other's columns, so one row can try a value of every feature.
        order = np.argsort(features, kind="stable")
        rows = np.empty(len(cuts), dtype=np.intp)
        rows[order] = np.arange(len(cuts)) - features[order].searchsorted(features[order])

        def narrowed(trial: Floats) -> tuple[Floats, Floats]:
            table = np.tile(self.reference.typical_row, (rows.max() + 1, 1))
            table[rows, features] = trial = trial.clip(low, high)
            is_low_side = (self.transform(table)[rows, columns] <= cuts) == (at_low <= cuts)
            return np.where(is_low_side, trial, low), np.where(is_low_side, high, trial)

        # A scaler is a straight line, for which the first two tries settle it.
        guess = low + (cuts - at_low) / (at_high - at_low) * (high - low)
        hair = 1e-13 * np.maximum(np.abs(low), np.abs(high))
        for attempt in range(BISECTIONS):
            if (high - low <= 3 * hair).all():
                break
            low, high = narrowed(guess + hair * (2 * attempt - 1) if attempt < 2 else (low + high) / 2)
        # A quantile transform jumps right at a value of the data, whose side must be known.
        next_value = high.copy()
        for position in np.unique(features).tolist():
            values, own = self.reference.sorted_columns[position], features == position
            next_value[own] = values[values.searchsorted(low[own], "right").clip(None, len(values) - 1)]
        if (next_value < high).any():
            low, high = narrowed(next_value)
        return np.asarray((low + high) / 2)


def _same(a: Floats, b: Floats) -> NDArray[np.bool_]:
    return np.isclose(a, b, rtol=1e-12, atol=0, equal_nan=True)
