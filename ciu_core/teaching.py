"""Choosing facts as a teacher would, after Navarro: for what a listener will infer from them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ciu_core.bins import Bins
from ciu_core.explainer import Explainer
from ciu_core.explanation import PRINCIPAL_SHARE
from ciu_core.values import Value
from ciu_core.whole import population

BINS = 8
CONVINCED = 0.9
CANDIDATES = 6


@dataclass(frozen=True)
class Listener:
    """Naive Bayes: it knows how common each value is under each outcome, and takes facts to be independent."""

    outcomes: list[str]
    bins: dict[str, Bins]
    counts: dict[str, list[list[float]]]
    """For each feature, how many reference rows of each outcome each bin has."""

    @classmethod
    def of(cls, explainer: Explainer) -> "Listener":
        names, outcomes = population.outcomes(explainer.decider)
        columns = dict(zip(explainer.space.names, explainer.reference.scored_rows.T, strict=True))
        bins = {name: Bins.of(explainer.space[name], column, BINS) for name, column in columns.items()}
        counts = {name: bins[name].count(column, outcomes, len(names)).tolist() for name, column in columns.items()}
        return cls(list(names), bins, counts)

    def evidence(self, explainer: Explainer, facts: Mapping[str, Value], outcome: str, foil: str) -> dict[str, float]:
        """The log-odds that each fact adds for the outcome, against the foil."""
        sides, found = [self.outcomes.index(outcome), self.outcomes.index(foil)], {}
        for name, value in facts.items():
            feature, counts = explainer.space[name], np.array(self.counts[name])[:, sides] + 0.5
            is_new = feature.kind == "category" and feature.is_unusual(value)
            chances = (counts / counts.sum(axis=0))[
                self.bins[name].place(np.array(0.0 if is_new else feature.encode(value)))
            ]
            found[name] = 0.0 if is_new else float(np.log(chances[0] / chances[1]))
        return found


def teach(
    pushes: Mapping[str, float], evidence: Mapping[str, float], most: int, said: Collection[str] = ()
) -> list[str]:
    """The fewest reasons that convince a listener who starts undecided; or, if none do, those that come nearest.

    `pushes` has how hard each reason pushed, hardest first. No principal one is left out, unless it was `said`.

    >>> teach(pushes, Listener.of(explainer).evidence(explainer, row, "no", "yes"), most=4)
    """
    fresh = [name for name in pushes if name not in said]
    least = PRINCIPAL_SHARE * max(pushes.values(), default=0)
    principal = [name for name in fresh if pushes[name] >= least][:most] or fresh[:1]
    others = [name for name in fresh[:CANDIDATES] if name not in principal]

    def belief(extra: Sequence[str]) -> float:
        return sum(evidence.get(name, 0.0) for name in (*said, *principal, *extra))

    best: Sequence[str] = ()
    for size in range(1, min(most - len(principal), len(others)) + 1):
        if belief(best) < np.log(CONVINCED / (1 - CONVINCED)):
            best = max([best, *combinations(others, size)], key=belief)
    return [*principal, *best]
