"""Partial dependence and global importance, from the same probes.

scikit-learn's partial dependence knows nothing of derived features, and takes only its own estimators.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from ciu_core.budget import EFFECT_POINTS, EFFECT_ROWS, FEWEST_POINTS
from ciu_core.case import Decider
from ciu_core.explainer import Explainer
from ciu_core.values import Floats, Value
from ciu_core.whole import population

PROBES, FEWEST_ROWS = 100_000, 16
# On the shortest budget.
FEWEST_ROWS_OF_ALL = 3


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
    rows = population.sample(decider, int(np.clip(PROBES / EFFECT_POINTS / len(features), FEWEST_ROWS, EFFECT_ROWS)))
    grids, budget = [_grid(decider, p, EFFECT_POINTS) for p in range(len(features))], population.budget(decider)
    # Rows are given up first, and then points.
    if budget.allows(len(rows), each=1 + sum(len(values) for values, _ in grids)) < min(len(rows), FEWEST_ROWS):
        points = budget.allows(EFFECT_POINTS, each=FEWEST_ROWS * len(features), least=FEWEST_POINTS)
        grids = [_grid(decider, position, points) for position in range(len(features))]
    rows = rows[: budget.allows(len(rows), each=1 + sum(len(values) for values, _ in grids), least=FEWEST_ROWS_OF_ALL)]
    probes = (
        population.changed(decider, np.tile(rows, (len(values), 1)), {position: values.repeat(len(rows))})
        for position, (values, _) in enumerate(grids)
    )
    scored = population.score_each(decider, chain([rows], probes), budget)
    wanted, whole = population.columns(decider, outcome), population.whole_range(decider)
    own, found = next(scored)[:, wanted], []
    for feature, (values, weights) in zip(features, grids, strict=True):
        scores = next(scored).reshape(len(values), len(rows), -1)
        judged = scores[:, :, wanted]
        spread = np.maximum(judged.max(axis=0), own) - np.minimum(judged.min(axis=0), own)
        influence = np.abs(own - np.average(judged, axis=0, weights=weights))
        sizes = (round(min(float(one.max(axis=1).mean()) / whole, 1.0), 9) for one in (spread, influence))
        means = scores.mean(axis=1).tolist()
        found.append(Effect(feature.name, next(sizes), next(sizes), list(map(feature.decode, values.tolist())), means))
    return sorted(found, key=lambda one: -one.influence)


def _grid(decider: Decider, position: int, points: int) -> tuple[Floats, Floats]:
    """Values that occur, in order, then special codes and a gap; and how many rows each stands for."""
    column = decider.reference.sorted_columns[position]
    values, counts = np.unique(column, return_counts=True)
    if len(values) > points and decider.space.is_category[position]:
        commonest = np.sort(np.argsort(-counts, kind="stable")[:points])
        values, counts = values[commonest], counts[commonest]
    elif len(values) > points:
        # The second half follows the distinct values, so that a column which is mostly zero still has a curve.
        shares = np.linspace(0.01, 0.99, points // 2 + 1)
        values = np.union1d(*(np.quantile(one, shares, method="nearest") for one in (column, values)))
        counts = np.bincount(np.searchsorted((values[1:] + values[:-1]) / 2, column), minlength=len(values))
    others, other_counts = decider.reference.non_amounts(position)
    return np.append(values, others), np.append(counts, other_counts)
