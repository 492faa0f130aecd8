"""Partial dependence at values of the caller's choosing."""

from collections.abc import Sequence

import numpy as np

from ciu_core.budget import EFFECT_POINTS, EFFECT_ROWS, Budget
from ciu_core.explainer import Explainer
from ciu_core.values import Floats
from ciu_core.whole import population
from ciu_core.whole.dependence import FEWEST_ROWS, FEWEST_ROWS_OF_ALL, PROBES


def mean_scores(explainer: Explainer, feature: str, values: Sequence[float | None]) -> Floats:
    """For each value of a number, the mean of each score when a sample of rows, as in `effects`, are all given it.

    >>> mean_scores(explainer, "income", [20_000, 40_000])
    """
    decider, space = explainer.decider, explainer.space
    count = int(np.clip(PROBES / EFFECT_POINTS / len(space.features), FEWEST_ROWS, EFFECT_ROWS))
    count = Budget(decider.most_probes).allows(count, each=len(values), least=FEWEST_ROWS_OF_ALL)
    rows = population.sample(decider, count)
    column = np.repeat(np.array(values, dtype=float), len(rows))
    probes = population.changed(decider, np.tile(rows, (len(values), 1)), {space.position(feature): column})
    return np.asarray(decider.scores(probes).reshape(len(values), len(rows), -1).mean(axis=1))
