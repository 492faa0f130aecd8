"""Pairs of features of which the effect of one depends on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import logit

from ciu_core.explainer import Explainer
from ciu_core.whole import population

ROWS = 500
LEAST_STRENGTH = 0.15


@dataclass(frozen=True)
class Interaction:
    features: tuple[str, str]
    strength: float
    """What the two do together beyond the sum of what each does, as a share of the output's standard deviation."""


def interactions(explainer: Explainer, among: Sequence[str], outcome: str | None = None) -> list[Interaction]:
    """The strongest first. Effects that just add up, as chances or as log-odds, are no interaction.

    >>> interactions(explainer, among=[one.feature for one in effects(explainer)[:8]])
    """
    decider = explainer.decider
    rows, others = (population.sample(decider, ROWS, seed) for seed in (0, 1))
    wanted = population.columns(decider, outcome)

    def swapped(*positions: int) -> list[np.ndarray]:
        scores = decider.scores(population.changed(decider, rows, {p: others[:, p] for p in positions}))
        if not decider.model.probabilistic:
            return [scores[:, wanted]]
        # With three classes or more, a linear model is additive only in the logs of the odds between them.
        logs = np.log(scores.clip(1e-12))
        odds = [logit(scores.clip(1e-3, 1 - 1e-3)), logs - logs.mean(axis=1, keepdims=True)]
        return [scale[:, wanted] for scale in (scores, *odds)]

    positions = list(map(explainer.space.position, among))
    own, alone, found = swapped(), {p: swapped(p) for p in positions}, []
    for first, second in combinations(positions, 2):
        if any({first, second} & set(one.sources) and one.position in (first, second) for one in decider.derivations):
            continue
        scales = zip(own, alone[first], alone[second], swapped(first, second), strict=True)
        strength = min(
            np.sqrt(((y - a - b + ab) ** 2).mean() / 4 / (y.var(axis=0).mean() or 1)) for y, a, b, ab in scales
        )
        if strength >= LEAST_STRENGTH:
            found.append(Interaction((explainer.space.names[first], explainer.space.names[second]), float(strength)))
    return sorted(found, key=lambda one: -one.strength)
