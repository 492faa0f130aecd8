"""Partial dependence and global importance, from the same probes.

scikit-learn's partial dependence knows nothing of derived features, and takes only its own estimators.
"""

from dataclasses import dataclass

import numpy as np

from ciu_core.case import Decider
from ciu_core.explainer import Explainer
from ciu_core.values import Floats, Value
from ciu_core.whole import population

POINTS = 16
PROBES, FEWEST_ROWS, MOST_ROWS = 100_000, 16, 300


@dataclass(frozen=True)
class Effect:
    feature: str
    importance: float
    """The mean contextual importance."""
    influence: float
    """The mean size of the influence: how far it moves the score of a case, as a share of the whole range."""
    values: list[Value]
    scores: list[list[float]]
    """For each value, the mean of each of the model's scores when every case is given it."""


def effects(explainer: Explainer, outcome: str | None = None) -> list[Effect]:
    """Every feature's effect on `outcome`, or else on all outcomes; the most influential first.

    >>> [(one.feature, one.importance) for one in effects(explainer, "yes")]
    """
    decider, features = explainer.decider, explainer.space.features
    rows = population.sample(decider, int(np.clip(PROBES / POINTS / len(features), FEWEST_ROWS, MOST_ROWS)))
    wanted, whole = population.columns(decider, outcome), population.whole_range(decider)
    own, found = decider.scores(rows)[:, wanted], []
    for position, feature in enumerate(features):
        values, weights = _grid(decider, position)
        probes = population.changed(decider, np.tile(rows, (len(values), 1)), {position: values.repeat(len(rows))})
        scores = decider.scores(probes).reshape(len(values), len(rows), -1)
        judged = scores[:, :, wanted]
        spread = np.maximum(judged.max(axis=0), own) - np.minimum(judged.min(axis=0), own)
        influence = np.abs(own - np.average(judged, axis=0, weights=weights))
        sizes = (round(min(float(one.max(axis=1).mean()) / whole, 1.0), 9) for one in (spread, influence))
        means = scores.mean(axis=1).tolist()
        found.append(Effect(feature.name, next(sizes), next(sizes), list(map(feature.decode, values.tolist())), means))
    return sorted(found, key=lambda one: -one.influence)


def _grid(decider: Decider, position: int) -> tuple[Floats, Floats]:
    """Values that occur, in order and with a gap last; and how many rows each stands for."""
    column, total = decider.reference.sorted_columns[position], len(decider.reference.rows)
    values, counts = np.unique(column, return_counts=True)
    if len(values) > POINTS and decider.space.is_category[position]:
        commonest = np.sort(np.argsort(-counts, kind="stable")[:POINTS])
        values, counts = values[commonest], counts[commonest]
    elif len(values) > POINTS:
        # The second half follows the distinct values, so that a column which is mostly zero still has a curve.
        shares = np.linspace(0.01, 0.99, POINTS // 2 + 1)
        values = np.union1d(*(np.quantile(one, shares, method="nearest") for one in (column, values)))
        counts = np.bincount(np.searchsorted((values[1:] + values[:-1]) / 2, column), minlength=len(values))
    if len(column) < total:
        return np.append(values, np.nan), np.append(counts, total - len(column)).astype(float)
    return values, counts.astype(float)
