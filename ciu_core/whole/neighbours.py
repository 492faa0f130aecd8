"""Reference rows that are like a case, typical of an outcome, or like no other; by their place in `scored_rows`."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ciu_core.explainer import Explainer
from ciu_core.space import Row, differs
from ciu_core.values import Floats, Indices
from ciu_core.whole import population

MOST_FEATURES, SAMPLE_ROWS, NEAR = 30, 300, 5
# This many median deviations apart, two numbers are as different as two categories.
FAR = 4


@dataclass(frozen=True)
class Landmarks:
    typical: dict[str, int]
    """For each outcome, the row nearest to the others that have it."""
    atypical: int
    isolation: list[float]
    """How far a sample of rows are from their neighbours, in order."""


@dataclass(frozen=True)
class Neighbourhood:
    rows: Indices
    """Nearest first."""
    outcomes: list[str]
    isolation: float


def gaps(explainer: Explainer, rows: Floats, x: Floats, weights: Mapping[str, float]) -> tuple[list[str], Floats]:
    """The weightiest features, and how much each adds to each row's distance from `x`, which is at most 1."""
    names = sorted(weights, key=lambda name: -weights[name])[:MOST_FEATURES]
    positions = list(map(explainer.space.position, names))
    rows, x, shares = rows[:, positions], x[positions], np.array([weights[name] for name in names]) + 1e-9
    apart = np.fmin(np.abs(rows - x) / (FAR * explainer.reference.scales[positions]), 1)
    for place, feature in enumerate(explainer.space[name] for name in names):
        if feature.special:
            apart[np.isin(rows[:, place], feature.special) | feature.is_special(x[place]), place] = 1
    apart = np.where(explainer.space.is_category[positions], 1, apart) * differs(rows, x)
    return names, apart * shares / shares.sum()


def neighbours(explainer: Explainer, row: Row, weights: Mapping[str, float]) -> Neighbourhood:
    """The reference rows by their distance from this one. `weights` say how much each feature counts.

    >>> neighbours(explainer, row, {one.feature: one.influence for one in effects(explainer)}).outcomes[:50]
    """
    x = explainer.space.encode([explainer.space.read(row)])[1][0]
    distances = gaps(explainer, explainer.reference.scored_rows, x, weights)[1].sum(axis=1)
    order = np.argsort(distances, kind="stable")
    names, outcomes = population.outcomes(explainer.decider)
    return Neighbourhood(order, np.array(names)[outcomes[order]].tolist(), float(distances[order[:NEAR]].mean()))


def landmarks(explainer: Explainer, weights: Mapping[str, float]) -> Landmarks:
    """Found among a sample of the reference rows.

    >>> landmarks(explainer, weights).typical["yes"]
    """
    rows, (names, outcomes) = explainer.reference.scored_rows, population.outcomes(explainer.decider)
    chosen = np.random.RandomState(0).permutation(len(rows))[:SAMPLE_ROWS]
    isolation, spread = [], []
    for place in chosen:
        distances = gaps(explainer, rows, rows[place], weights)[1].sum(axis=1)
        spread.append(distances[outcomes == outcomes[place]].mean())
        nearest = np.partition(distances, min(NEAR, len(rows) - 1))[: NEAR + 1]
        isolation.append(float(nearest.sum() / NEAR))
    # The most central row of each outcome comes last, and so stays.
    typical = {names[outcomes[place]]: int(place) for place in chosen[np.argsort(spread)[::-1]]}
    return Landmarks(typical, int(chosen[np.argmax(isolation)]), sorted(isolation))
