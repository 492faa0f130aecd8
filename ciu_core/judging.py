"""Which of the model's scores speaks of an outcome, and which way."""

import numpy as np

from ciu_core.case import Decider
from ciu_core.errors import InputError
from ciu_core.explanation import NOISE
from ciu_core.values import Floats


def score_column(decider: Decider, outcome: str | None) -> int:
    rule = decider.rule
    if outcome is not None and outcome not in rule.scored_outcomes:
        raise InputError(f"only a hard rule gives {outcome!r}, so it has no score to explain")
    return rule.band_column if rule.bands or outcome is None else rule.position(outcome)


def speaks_for(decider: Decider, outcome: str | None) -> bool:
    """Whether a higher score speaks for the outcome. For a middle band, that is seen from the average case."""
    if not decider.rule.bands or outcome not in decider.rule.bands.floors:
        return True
    floor, ceiling = decider.rule.bands.edges(outcome)
    return bool((floor + ceiling) / 2 >= decider.reference.scores[:, decider.rule.band_column].mean())


def scaled(pushes: Floats, y: float, whole: float, *, rises: bool) -> Floats:
    """Changes of a score that is now `y`, as shares of its whole range, and towards the outcome."""
    return np.where(np.abs(pushes) > NOISE * max(whole, abs(y)), pushes / (whole or 1) * (1 if rises else -1), 0.0)
