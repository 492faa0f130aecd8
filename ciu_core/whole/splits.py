"""Candidates for rules: the paths of small trees that imitate the decider, as conditions in round numbers."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ciu_core.case import Decider
from ciu_core.conditions import Condition
from ciu_core.space import differs
from ciu_core.values import Floats, Indices

MOST_CONDITIONS = 5
# A category with fewer rows could be one person's, and is too rare to make a rule of.
FEWEST_ROWS = 5

Path = tuple[Condition, ...]


class Splitter:
    def __init__(self, decider: Decider, rows: Floats, outcomes: Indices, positions: Sequence[int]) -> None:
        self._decider, self._outcomes = decider, outcomes
        self._columns: list[tuple[int, Floats | float | None]] = []
        """Each column that the trees see: its feature, and a category's ranks or the code or gap that it marks."""
        columns = []
        for position in positions:
            feature, column = decider.space.features[position], rows[:, position]
            filled = np.where(
                np.isnan(feature.amounts(column)), np.nan_to_num(decider.reference.typical_row[position]), column
            )
            for ranks in self._ranks(position, filled) if decider.space.is_category[position] else [None]:
                columns.append(filled if ranks is None else ranks[filled.astype(np.intp)])
                self._columns.append((position, ranks))
            for value in (*feature.special, np.nan):
                if (marked := ~differs(column, np.array(value))).any():
                    columns.append(marked.astype(float))
                    self._columns.append((position, value))
        self._table = np.column_stack(columns)

    def _ranks(self, position: int, column: Floats) -> Iterator[Floats]:
        """Levels in the order of how often they get an outcome, so that one split can part any two sets of them."""
        size, codes = max(len(self._decider.space.features[position].levels), 1), column.astype(np.intp)
        counts = np.bincount(codes, minlength=size)
        present = np.unique(self._outcomes)
        for outcome in present[-1:] if len(present) <= 2 else present:
            is_it = self._outcomes == outcome
            rates = (np.bincount(codes, is_it, size) + FEWEST_ROWS * is_it.mean()) / (counts + FEWEST_ROWS)
            yield np.argsort(np.argsort(rates)).astype(float)

    def paths(self) -> list[Path]:
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.tree import DecisionTreeClassifier

        settings = {"max_depth": 6, "max_leaf_nodes": 32, "min_samples_leaf": FEWEST_ROWS, "random_state": 0}
        tree = DecisionTreeClassifier(**settings).fit(self._table, self._outcomes)
        forest = RandomForestClassifier(24, max_features=0.5, **settings).fit(self._table, self._outcomes)
        found = (path for one in (tree, *forest.estimators_) for path, _ in self._walk(one.tree_, 0, ()))
        return list(dict.fromkeys(path for path in found if 0 < len(path) <= MOST_CONDITIONS))

    def parts(self, position: int, most: int) -> list[Path]:
        """The few ranges or sets of one feature's values between which the outcomes differ most."""
        from sklearn.tree import DecisionTreeClassifier

        table = self._table * [own == position for own, _ in self._columns]
        tree = DecisionTreeClassifier(max_leaf_nodes=most, min_samples_leaf=0.03, random_state=0)
        return [path for path, is_leaf in self._walk(tree.fit(table, self._outcomes).tree_, 0, ()) if is_leaf]

    def _walk(self, tree: Any, node: int, path: Path) -> Iterator[tuple[Path, bool]]:
        is_leaf = tree.children_left[node] < 0
        yield path, is_leaf
        for child, is_above in (
            [] if is_leaf else [(tree.children_left[node], False), (tree.children_right[node], True)]
        ):
            condition = self._condition(tree.feature[node], tree.threshold[node], is_above=is_above)
            yield from self._walk(tree, child, tidied(self._decider, (*path, condition)))

    def _condition(self, column: int, threshold: float, *, is_above: bool) -> Condition:
        position, ranks = self._columns[column]
        feature = self._decider.space.features[position]
        if ranks is None:
            step = 10.0 ** np.floor(np.log10(self._decider.reference.scales[position] / 5))
            step = max(step, 1.0) if feature.kind == "integer" else step
            bound = float(f"{np.floor(threshold / step + 0.5 * (step > 1 or feature.kind == 'number')) * step:.12g}")
            return Condition(feature.name, "above" if is_above else "at_most", feature.decode(bound))
        if not isinstance(ranks, np.ndarray):
            if np.isnan(ranks):
                return Condition(feature.name, "missing", is_above)
            return Condition(feature.name, "one_of" if is_above else "none_of", (feature.decode(ranks),))
        levels = [level for level, rank in zip(feature.levels, ranks, strict=False) if (rank > threshold) == is_above]
        return Condition(feature.name, "one_of", tuple(levels))


def tidied(decider: Decider, path: Path) -> Path:
    """One condition for each feature and test, in a fixed order."""
    merged: dict[tuple[int, str], Any] = {}
    for one in path:
        key = (decider.space.position(one.feature), one.test)
        old: Any = merged.get(key, one.value)
        new: Any = one.value
        if one.test == "one_of":
            merged[key] = tuple(level for level in one.values if level in old)
        elif one.test == "none_of":
            merged[key] = tuple(sorted({*old, *new}))
        else:
            merged[key] = max(old, new) if one.test == "above" else min(old, new)
    # A comparison already leaves out every special code, and one code leaves out the others.
    for position, test in list(merged):
        if test in ("above", "at_most", "one_of"):
            merged.pop((position, "none_of"), None)
    return tuple(Condition(decider.space.names[p], test, merged[p, test]) for p, test in sorted(merged))  # type: ignore[arg-type]


def spoken(decider: Decider, condition: Condition) -> Condition:
    """A set of levels by the shorter of the two ways to say it, with no rare level named."""
    if condition.test != "one_of" or decider.space[condition.feature].kind != "category":
        return condition
    name = condition.feature
    common = [level for level in decider.space[name].levels if decider.reference.count(name, level) >= FEWEST_ROWS]
    within, without = (
        tuple(level for level in common if (level in condition.values) == side) for side in (True, False)
    )
    return Condition(name, "none_of", without) if 0 < len(without) < len(within) else Condition(name, "one_of", within)
