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
    feature = explainer.space[effect.feature]
    places = [p for p, value in enumerate(effect.values) if value is not None and not feature.is_special(value)]
    values, scores = [effect.values[p] for p in places], np.array([effect.scores[p][column] for p in places])
    setbacks = np.triu((scores[:, None] - scores) * (1 if rises else -1))
    if not values or setbacks.max() < LEAST_SHARE * population.whole_range(explainer.decider):
        return None
    low, high = np.unravel_index(setbacks.argmax(), setbacks.shape)
    return Reversal(effect.feature, (values[low], values[high]), (float(scores[low]), float(scores[high])))
