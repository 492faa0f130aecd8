"""Where a model errs most: short descriptions that are found on half of the rows, and must hold on the other half."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ciu_core.case import Decider
from ciu_core.values import Floats
from ciu_core.whole.splits import Path, Splitter, spoken

MOST_POCKETS, DEPTH = 3, 3
FEWEST_ROWS, FEWEST_IN_HALF, LEAST_SHARE = 60, 8, 0.02
# The chance that errors which are pure noise get any description.
FALSE_ALARMS = 0.01
# Among many rows, a difference can be certain and still too small to tell of.
LEAST_LIFT = 1.25
# What a further condition must add, in standard errors. A split by chance adds less.
COST_OF_A_CONDITION = 0.75
# Of a regressor's errors, those above this quantile are the large ones that the tree looks for.
LARGE = 0.75

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Pocket:
    conditions: Path
    count: int
    error: float
    """The mean error of the rows that fit: for a classifier, the share that are wrong."""
    elsewhere: float
    checked: int
    """How many of them had no part in finding it."""
    checked_error: float


def error_pockets(
    decider: Decider, rows: Floats, errors: Floats, positions: Sequence[int], smallest: int = 1
) -> list[Pocket]:
    """The worst first. An error is 0 or 1, or the size of a regressor's miss. No pocket has under `smallest` rows.

    >>> error_pockets(explainer.decider, rows, (predicted != real).astype(float), range(rows.shape[1]))
    """
    if len(rows) < FEWEST_ROWS or not np.ptp(errors) or not len(positions):
        return []
    finding = np.random.RandomState(0).permutation(len(rows)) < len(rows) // 2
    is_binary = bool(np.isin(errors, (0, 1)).all())
    is_bad = errors > (0 if is_binary else np.quantile(errors[finding], LARGE))

    def fitting(path: Path) -> Mask:
        return np.asarray(np.all([one.holds(decider.space, rows) for one in path], axis=0))

    trees = _Trees(decider, rows[finding], is_bad[finding].astype(np.intp), positions)
    masks = {path: fitting(path) for path in trees.descriptions()}
    masks = {path: mask for path, mask in masks.items() if smallest <= mask.sum() <= len(rows) - smallest}
    in_half = {path: mask[finding] for path, mask in masks.items()}
    # A narrow description may owe its lead to chance, and hide a plain one that is real.
    plain = _best({path: mask for path, mask in in_half.items() if len(path) == 1}, is_bad[finding])[:1]
    chosen = list(dict.fromkeys([*_best(in_half, is_bad[finding]), *plain]))
    found, told = list[Pocket](), np.zeros(len(rows), bool)
    for path in chosen:
        mask = masks[path]
        inside, outside = errors[mask & ~finding], errors[~mask & ~finding]
        is_new = len(found) < MOST_POCKETS and 2 * (mask & told).sum() <= min(mask.sum(), told.sum())
        # The plain one has half of the allowance for chance, and the others share the rest.
        level = FALSE_ALARMS / 2 / (1 if path in plain else len(chosen) - len(plain))
        if is_new and _holds_up(inside, outside, level, is_binary=is_binary):
            error, elsewhere = float(errors[mask].mean()), float(errors[~mask].mean())
            found.append(Pocket(path, int(mask.sum()), error, elsewhere, len(inside), float(inside.mean())))
            told |= mask
    return sorted(found, key=lambda one: -one.error)


class _Trees(Splitter):
    def descriptions(self) -> Iterator[Path]:
        """The paths of a few shallow trees, whole and with conditions left out."""
        from sklearn.tree import DecisionTreeClassifier

        leaf = max(FEWEST_IN_HALF, int(LEAST_SHARE * len(self._table)))
        for seed, share in enumerate((1.0, 0.5, 0.5, 0.5)):
            tree = DecisionTreeClassifier(max_depth=DEPTH, min_samples_leaf=leaf, max_features=share, random_state=seed)
            for path, _ in self._walk(tree.fit(self._table, self._outcomes).tree_, 0, ()):
                said = [spoken(self._decider, one) for one in path]
                yield from (part for size in range(len(said)) for part in combinations(said, size + 1))


def _best(masks: dict[Path, Mask], is_bad: Mask) -> list[Path]:
    """Those whose errors stand out most, each among the rows that the ones before it leave."""
    chosen: list[Path] = []
    left = np.ones(len(is_bad), bool)

    def merit(path: Path) -> float:
        mask, bad = masks[path][left], is_bad[left]
        count, spread = mask.sum(), bad.std()
        if not FEWEST_IN_HALF <= count < len(mask) or 2 * count < masks[path].sum() or not spread:
            return 0.0
        excess = (bad[mask].mean() - bad.mean()) / spread * np.sqrt(count / (1 - count / len(mask)))
        return float(excess - COST_OF_A_CONDITION * len(path))

    while masks and len(chosen) < MOST_POCKETS and merit(best := max(masks, key=merit)) > 1:
        chosen.append(best)
        left &= ~masks[best]
    return chosen


def _holds_up(inside: Floats, outside: Floats, level: float, *, is_binary: bool) -> bool:
    from scipy.stats import hypergeom, mannwhitneyu

    if not len(inside) or not len(outside) or inside.mean() <= LEAST_LIFT * outside.mean():
        return False
    if is_binary:
        size, wrong = len(inside) + len(outside), inside.sum() + outside.sum()
        return bool(hypergeom.sf(inside.sum() - 1, size, wrong, len(inside)) < level)
    return bool(mannwhitneyu(inside, outside, alternative="greater").pvalue < level)
