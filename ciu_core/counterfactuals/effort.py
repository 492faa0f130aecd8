"""How hard a change is for the person who would make it, from 0 towards 1."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ciu_core.case import Case
from ciu_core.counterfactuals.ladders import Limit
from ciu_core.space import differs
from ciu_core.values import Floats

# Another category, or a count's next value: neither can be done by halves, so neither is modest or far.
SWITCH = 0.4
# Providing a value that was left out, even a typical one.
FILLING = 0.25
# The wait, in years, that is as hard as passing half of the reference data.
HALF_WAIT = 2.5
MODEST, LARGE = 0.25, 0.45


@dataclass(frozen=True)
class Efforts:
    case: Case
    limits: Mapping[int, Limit]

    def is_wait(self, position: int) -> bool:
        return position in self.limits and self.limits[position].year is not None

    def of(self, position: int, values: Floats) -> Floats:
        """For an amount, the greater of the share of the reference data that is passed, and the relative change.

        The first alone would make any move within a tail look easy, and the second any move of a figure like a year.
        """
        decider, own = self.case.decider, self.case.x[position]
        feature, reference = decider.space.features[position], decider.reference
        column = reference.sorted_columns[position]
        if feature.kind == "category" or not len(column):
            return np.where(values == own, 0.0, SWITCH)
        is_blank = np.isnan(own) or feature.is_special(own)
        start = reference.typical_row[position] if is_blank else own
        moves = np.abs(values - start)

        def ranks(amounts: Floats) -> Floats:
            return (column.searchsorted(amounts) + column.searchsorted(amounts, "right")) / (2 * len(column))

        # The feature's spread keeps a small change from a value near 0 small.
        relative = moves / (np.maximum(np.abs(values), abs(start)) + reference.scales[position])
        found = np.maximum(np.abs(ranks(values) - ranks(np.array([start]))), relative.clip(None, 1))
        found = np.where((moves <= 1) & (feature.kind == "integer"), found.clip(None, SWITCH), found)
        if not is_blank and (year := self.limits.get(position, Limit()).year):
            found = np.where(values > own, moves / (moves + HALF_WAIT * year), found)
        return np.where(values == own, 0.0, found.clip(FILLING * is_blank, None))

    def steps(self, rows: Floats) -> Floats:
        """The effort of each cell; 0 where it is the case's own."""
        found, changed = np.zeros(rows.shape), differs(rows, self.case.x)
        for position in np.flatnonzero(changed.any(axis=0)).tolist():
            found[changed[:, position], position] = self.of(position, rows[changed[:, position], position])
        return found
