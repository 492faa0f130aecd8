"""Dropping the changes that a counterfactual does not need."""

from collections.abc import Callable

import numpy as np

from ciu_core.counterfactuals.target import Target
from ciu_core.space import differs
from ciu_core.values import Floats, Indices

# Each round drops at least one needless change, and usually all of them.
MAX_ROUNDS = 30


def pare(target: Target, rows: Floats) -> Floats:
    """Put the case's own values back into rows that reach the target, until each change that is left is needed.

    On a short budget, only the first rows are kept.
    """
    x = target.case.x
    rows = rows[
        : target.budget.allows(len(rows), 0.5, each=3 * differs(rows, x).sum(axis=1).max(initial=0), least=1)
    ].copy()
    active = list(range(len(rows)))
    for _ in range(MAX_ROUNDS):
        changed = {i: positions for i in active if len(positions := np.flatnonzero(differs(rows[i], x)))}
        singles = target.judge_each([_undo(x, rows[i], positions, np.eye) for i, positions in changed.items()])
        spare = {
            i: positions[one.reached][np.argsort(-one.lean[one.reached], kind="stable")]
            for (i, positions), one in zip(changed.items(), singles, strict=True)
            if one.reached.any()
        }
        active = list(spare)
        if not active:
            break
        runs = target.judge_each([_undo(x, rows[i], positions, np.tri) for i, positions in spare.items()])
        for i, run in zip(active, runs, strict=True):
            rows[i] = run.rows[np.flatnonzero(run.reached)[-1]] if run.reached.any() else rows[i]
    return rows


def _undo(x: Floats, row: Floats, positions: Indices, pattern: Callable[[int], Floats]) -> Floats:
    """Copies of the row with changes undone: one at a time (`np.eye`), or one more each time (`np.tri`)."""
    rows = np.tile(row, (len(positions), 1))
    rows[:, positions] = np.where(pattern(len(positions)), x[positions], row[positions])
    return rows
