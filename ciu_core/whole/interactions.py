"""Pairs of features of which the effect of one depends on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from ciu_core.budget import INTERACTION_ROWS
from ciu_core.explainer import Explainer
from ciu_core.whole import population

FEWEST_ROWS = 16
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
    from scipy.special import logit

    decider, positions = explainer.decider, list(map(explainer.space.position, among))
    wanted, budget = population.columns(decider, outcome), population.budget(decider)
    size = min(INTERACTION_ROWS, len(decider.reference.scored_rows))
    # On a short budget the last features are left out, so that the first have rows enough.
    while len(positions) > 2 and not budget.allows(1, each=min(size, FEWEST_ROWS) * (comb(len(positions) + 1, 2) + 1)):
        positions.pop()
    pairs = [
        pair
        for pair in combinations(positions, 2)
        if not any(set(pair) & set(one.sources) and one.position in pair for one in decider.derivations)
    ]
    swaps = [(), *((position,) for position in positions), *pairs]
    size = budget.allows(size, each=len(swaps), least=FEWEST_ROWS)
    rows, others = (population.sample(decider, size, seed) for seed in (0, 1))

    def on_each_scale(scores: np.ndarray) -> list[np.ndarray]:
        if not decider.model.probabilistic:
            return [scores[:, wanted]]
        # With three classes or more, a linear model is additive only in the logs of the odds between them.
        logs = np.log(scores.clip(1e-12))
        odds = [logit(scores.clip(1e-3, 1 - 1e-3)), logs - logs.mean(axis=1, keepdims=True)]
        return [scale[:, wanted] for scale in (scores, *odds)]

    batches = (population.changed(decider, rows, {p: others[:, p] for p in swap}) for swap in swaps)
    scored = map(on_each_scale, population.score_each(decider, batches, budget))
    own, alone, found = next(scored), {p: next(scored) for p in positions}, []
    for first, second in pairs:
        scales = zip(own, alone[first], alone[second], next(scored), strict=True)
        strength = min(
            np.sqrt(((y - a - b + ab) ** 2).mean() / 4 / (y.var(axis=0).mean() or 1)) for y, a, b, ab in scales
        )
        if strength >= LEAST_STRENGTH:
            found.append(Interaction((explainer.space.names[first], explainer.space.names[second]), float(strength)))
    return sorted(found, key=lambda one: -one.strength)
