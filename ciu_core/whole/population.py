"""The reference rows as the decider sees them."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from ciu_core.budget import WHOLE_BUDGETS, Budget
from ciu_core.case import MAX_CELLS, Decider
from ciu_core.values import Floats, Indices

THIRDS = ("low", "middle", "high")


def outcomes(decider: Decider) -> tuple[tuple[str, ...], Indices]:
    """The outcomes, and that of each scored reference row. A regressor's are the thirds of its estimates."""
    reference = decider.reference
    if decider.rule.outcomes:
        return decider.rule.outcomes, decider.rule.decide(decider.space, reference.scored_rows, reference.scores)[0]
    return THIRDS, np.searchsorted(thirds(decider), reference.scores[:, 0], side="right")


def thirds(decider: Decider) -> list[float]:
    """The round estimates from which the middle third and the high one start."""
    scores = decider.reference.scores[:, 0]
    digits = 1 - int(np.floor(np.log10(scores.std() or 1)))
    return [round(float(edge), digits) for edge in np.quantile(scores, [1 / 3, 2 / 3])]


def columns(decider: Decider, outcome: str | None) -> list[int]:
    """The scores that speak of the outcome; with none, all that decide."""
    rule = decider.rule
    if rule.bands or not rule.classes:
        return [rule.band_column]
    return list(range(len(rule.classes))) if outcome is None else [rule.position(outcome)]


def whole_range(decider: Decider) -> float:
    return 1.0 if decider.model.probabilistic else float(np.ptp(decider.reference.scores)) or 1.0


def sample(decider: Decider, most: int, seed: int = 0) -> Floats:
    rows = decider.reference.scored_rows
    return rows[np.random.RandomState(seed).permutation(len(rows))[:most]]


def budget(decider: Decider) -> Budget:
    return Budget(decider.most_probes and WHOLE_BUDGETS * decider.most_probes)


def score_each(decider: Decider, batches: Iterable[Floats], spending: Budget) -> Iterator[Floats]:
    """Each batch's scores. Those that a budget has made small share one call of the model."""
    if not spending.is_cut or (spending.most or 0) * len(decider.space.features) > MAX_CELLS:
        return map(decider.scores, batches)
    listed = list(batches)
    return iter(np.split(decider.scores(np.concatenate(listed)), np.cumsum(list(map(len, listed)))[:-1]))


def changed(decider: Decider, rows: Floats, values: Mapping[int, Floats]) -> Floats:
    """The rows with other values at some positions, and the features that are derived from those in line."""
    rows, moved = rows.copy(), set(values)
    for position, column in values.items():
        rows[:, position] = column
    for one in decider.derivations:
        if moved & set(one.sources) and one.position not in values:
            followed = one.compute(rows)
            rows[:, one.position] = np.where(np.isnan(followed), rows[:, one.position], followed)
            moved.add(one.position)
    return rows
