"""A forest's splits in terms of the features, and those of them that one case can reach."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ciu_core.case import Decider
from ciu_core.reference import Reference
from ciu_core.runners.forests import Forest
from ciu_core.trees.columns import Columns
from ciu_core.values import Floats, Indices


@dataclass(frozen=True)
class Splits:
    forest: Forest
    columns: Columns
    reference: Reference
    source: Indices
    """The feature that each node tests."""
    crossing: Floats
    """The feature's value at which each node changes sides; infinite if it does not within the feature's range."""
    low_left: NDArray[np.bool_]
    """Whether each node sends its feature's lowest value left."""
    known: NDArray[np.bool_]
    """Whether `crossing` is known for all the nodes of each feature."""

    @classmethod
    def of(cls, decider: Decider) -> "Splits | None":
        trees, space = decider.model.trees(), decider.space
        if trees is None:
            return None
        forest, transform = trees
        try:
            columns = Columns.learn(lambda rows: transform(space.frame(rows)), decider.reference)
        except (ValueError, TypeError):
            # What the trees are given is not a table of numbers, so the model is searched like any other.
            return None
        if columns is None:
            return None
        source, is_test = columns.source[forest.column], forest.left >= 0
        low_left, high_left = (_goes_left(forest, columns.table[row, forest.column]) for row in (0, -2))
        is_clear = columns.ordered[forest.column] & ~np.isnan(forest.cut)
        known = ~space.is_category
        known[source[is_test & ~is_clear]] = False
        crosses = is_test & known[source] & (low_left != high_left)
        # Packing both into one complex number finds the distinct pairs with one plain sort.
        pairs, back = np.unique(forest.column[crosses] + 1j * forest.cut[crosses], return_inverse=True)
        crossing = np.full(len(source), np.inf)
        crossing[crosses] = columns.invert(pairs.real.astype(np.intp), pairs.imag)[back]
        return cls(forest, columns, decider.reference, source, crossing, low_left, known)

    def cuts(self, x: Floats, wanted: NDArray[np.bool_]) -> tuple[Indices, Floats]:
        """The wanted features, and values of them, at which the output can change as one of them varies alone.

        Most of a forest is out of one case's reach. Walk each tree along the case's own path; at each node, also take
        the other branch with that node's feature set free, and below it take both branches wherever that feature is
        tested. A node whose side cannot be told takes both too, which adds cuts and loses none.
        """
        forest, space = self.forest, self.reference.space
        tabled = space.is_category | np.isnan(x)
        unsure = self.reference.never_seen(x[None])[0] | ~(tabled | self.known) | (x < space.lows) | (x > space.highs)
        # The model may read a special code as anything, such as a gap.
        unsure |= np.isnan(space.amounts(x)) & ~np.isnan(x)
        table_row = np.where(np.isnan(x) | unsure, -1, x * space.is_category).astype(np.intp)
        own_column = self.columns.table[table_row[self.columns.source], np.arange(len(self.columns.source))]

        nodes, free = forest.roots, np.full(len(forest.roots), -1)
        reached = [nodes[:0]]
        while len(nodes):
            is_test = forest.left[nodes] >= 0
            nodes, free = nodes[is_test], free[is_test]
            feature, cut = self.source[nodes], forest.cut[nodes]
            value = own_column[forest.column[nodes]]
            by_table = np.where(np.isnan(value), forest.gap_left[nodes], value <= cut)
            left = np.where(tabled[feature], by_table, (x[feature] <= self.crossing[nodes]) == self.low_left[nodes])
            sets_free = (free < 0) & wanted[feature]
            is_free = (free == feature) | sets_free
            either = unsure[feature] | np.isnan(cut)
            forks = is_free | either
            reached.append(nodes[is_free])
            taken = np.where(left, forest.left[nodes], forest.right[nodes])
            other = np.where(left, forest.right[nodes], forest.left[nodes])
            nodes = np.concatenate([taken, other[forks]])
            free = np.concatenate([free, np.where(sets_free & ~either, feature, free)[forks]])

        nodes = np.concatenate(reached)
        nodes = nodes[np.isfinite(self.crossing[nodes])]
        return self.source[nodes], self.crossing[nodes]


def _goes_left(forest: Forest, values: Floats) -> NDArray[np.bool_]:
    return np.where(np.isnan(values), forest.gap_left, values <= forest.cut)
