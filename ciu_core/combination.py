"""Which few features, changed together, give another outcome."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ciu_core.features import Floats

Judge = Callable[[Floats], tuple[NDArray[np.bool_], Floats]]
"""For each row: whether it gets the wanted outcome, and how far it leans that way."""

# Each round drops at least one needless change, and usually all of them.
MAX_ROUNDS = 30


def differs(rows: Floats, x: Floats) -> NDArray[np.bool_]:
    return np.asarray((rows != x) & ~(np.isnan(rows) & np.isnan(x)))


def pare(x: Floats, rows: Floats, judge: Judge) -> Floats:
    """Put values of `x` back into rows that get the wanted outcome, until each change that is left is needed."""
    rows = rows.copy()
    active = list(range(len(rows)))
    for _ in range(MAX_ROUNDS):
        active = [i for i in active if differs(rows[i], x).any()]
        if not active:
            break
        changed = [np.flatnonzero(differs(rows[i], x)) for i in active]
        singles = [_undo(x, rows[i], positions, np.eye) for i, positions in zip(active, changed, strict=True)]
        spare = {
            i: positions[holds][np.argsort(-lean[holds], kind="stable")]
            for i, positions, (holds, lean) in zip(active, changed, _judge_each(singles, judge), strict=True)
            if holds.any()
        }
        active = list(spare)
        runs = [_undo(x, rows[i], positions, np.tri) for i, positions in spare.items()]
        for i, run, (holds, _) in zip(active, runs, _judge_each(runs, judge), strict=True):
            rows[i] = run[np.flatnonzero(holds)[-1] if holds.any() else 0]
    return rows


def _undo(x: Floats, row: Floats, positions: NDArray[np.intp], pattern: Callable[[int], Floats]) -> Floats:
    """Copies of the row with changes undone: one at a time (`np.eye`), or one more each time (`np.tri`)."""
    rows = np.tile(row, (len(positions), 1))
    rows[:, positions] = np.where(pattern(len(positions)), x[positions], row[positions])
    return rows


def _judge_each(batches: list[Floats], judge: Judge) -> list[tuple[NDArray[np.bool_], Floats]]:
    if not batches:
        return []
    holds, lean = judge(np.concatenate(batches))
    edges = np.cumsum([len(batch) for batch in batches])[:-1]
    return list(zip(np.split(holds, edges), np.split(lean, edges), strict=True))
