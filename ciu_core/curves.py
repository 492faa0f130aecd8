"""The output as each feature varies alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ciu_core.case import Case
from ciu_core.features import Floats
from ciu_core.probes import Probes


@dataclass(frozen=True)
class Curve:
    """Scores at the probed values of one feature, the case's own value last."""

    values: Floats
    scores: Floats
    mean: Floats
    """The mean score for each outcome, over the feature's values in the reference data."""


def trace(case: Case, probes: Sequence[Probes]) -> tuple[Floats, list[Curve]]:
    """The case's own scores and every feature's curve, from one call of the model."""
    sizes = [len(one.values) for one in probes]
    positions = np.append(np.repeat(np.arange(len(probes)), sizes), 0)
    scores = case.vary(positions, np.concatenate([*(one.values for one in probes), case.x[:1]]))
    own = scores[-1:]
    curves = [
        Curve(np.append(one.values, value), np.concatenate([part, own]), one.weights @ part)
        for one, value, part in zip(probes, case.x, np.split(scores[:-1], np.cumsum(sizes)[:-1]), strict=True)
    ]
    return own[0], curves
