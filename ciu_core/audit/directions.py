"""Effects that run against the way they should."""

from dataclasses import dataclass

import numpy as np

from ciu_core.explainer import Explainer
from ciu_core.values import Value
from ciu_core.whole import Effect, population

LEAST_SHARE = 0.02


@dataclass(frozen=True)
class Reversal:
    feature: str
    values: tuple[Value, Value]
    scores: tuple[float, float]
    """The mean score at each."""


def reversal(explainer: Explainer, effect: Effect, outcome: str | None, *, rises: bool) -> Reversal | None:
    """The stretch over which the mean score goes furthest the wrong way, if it should rise, or fall, with the feature.

    >>> reversal(explainer, effects(explainer)[0], "yes", rises=True)
    """
    column = population.columns(explainer.decider, outcome)[-1]
    values = [value for value in effect.values if value is not None]
    scores = np.array([row[column] for row in effect.scores[: len(values)]])
    setbacks = np.triu((scores[:, None] - scores) * (1 if rises else -1))
    if not values or setbacks.max() < LEAST_SHARE * population.whole_range(explainer.decider):
        return None
    low, high = np.unravel_index(setbacks.argmax(), setbacks.shape)
    return Reversal(effect.feature, (values[low], values[high]), (float(scores[low]), float(scores[high])))
