"""Partial dependence at values of the caller's choosing."""

from collections.abc import Sequence

import numpy as np

from ciu_core.explainer import Explainer
from ciu_core.values import Floats
from ciu_core.whole import population
from ciu_core.whole.dependence import FEWEST_ROWS, MOST_ROWS, POINTS, PROBES


def mean_scores(explainer: Explainer, feature: str, values: Sequence[float]) -> Floats:
    """For each value of a number, the mean of each score when the rows that `effects` uses are all given it.

    >>> mean_scores(explainer, "income", [20_000, 40_000])
    """
    decider, space = explainer.decider, explainer.space
    rows = population.sample(decider, int(np.clip(PROBES / POINTS / len(space.features), FEWEST_ROWS, MOST_ROWS)))
    column = np.repeat(np.array(values, dtype=float), len(rows))
    probes = population.changed(decider, np.tile(rows, (len(values), 1)), {space.position(feature): column})
    return np.asarray(decider.scores(probes).reshape(len(values), len(rows), -1).mean(axis=1))
