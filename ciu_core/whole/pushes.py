"""How hard each feature pushes, over many cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ciu_core.budget import Budget
from ciu_core.case import Case
from ciu_core.explainer import Explainer
from ciu_core.reference import middles
from ciu_core.space import Row
from ciu_core.whole import population

PROBES, FEWEST_CASES, MOST_CASES = 100_000, 8, 100
# On the shortest budget.
FEWEST_OF_ALL = 2


@dataclass(frozen=True)
class Push:
    """Means over some cases, for one feature or concept."""

    importance: float
    influence: float
    contribution: float
    strength: float
    """The mean size of the contribution, whichever way it went."""


def pushes_sample(explainer: Explainer, count: int) -> int:
    """How many of so many cases `pushes` explains."""
    walks, budget = explainer.walks, population.budget(explainer.decider)
    each = walks.most_probes if walks else explainer.decider.most_probes or 1
    return min(
        count, budget.allows(int(np.clip(PROBES / each, FEWEST_CASES, MOST_CASES)), each=2 * each, least=FEWEST_OF_ALL)
    )


def pushes(explainer: Explainer, rows: Sequence[Row], outcome: Any = None) -> dict[str, Push]:
    """Over the rows, or an evenly spaced sample of many; the strongest first. With no `outcome`, each has its own.

    >>> pushes(explainer, renters.to_dict("records"), "yes")["income"].contribution
    """
    sample = [rows[place] for place in middles(len(rows), pushes_sample(explainer, len(rows))).tolist()]
    explanations = [one.explain(outcome, jointly=True, unmasked=False) for one in explainer.surveys(sample)]
    found = {}
    for name in (*explainer.space.names, *explainer.concepts) if sample else ():
        figures = [
            (one[name].importance, one[name].influence, one[name].push, abs(one[name].push)) for one in explanations
        ]
        found[name] = Push(*np.mean(figures, axis=0).tolist())
    return dict(sorted(found.items(), key=lambda item: -item[1].strength))


def strengths(explainer: Explainer, outcome: str | None = None) -> dict[str, float] | None:
    """The mean size of each feature's contribution to `outcome`, or else to any, over rows that stand for the data.

    >>> strengths(explainer, "yes")

    The strongest comes first. There are none if `most_probes` is too few for that.
    """
    walks, decider = explainer.walks, explainer.decider
    if walks is None:
        return None
    count = min(len(walks.background.rows), max(PROBES // walks.most_probes, FEWEST_CASES))
    fewest, count = min(count, FEWEST_CASES), Budget(decider.most_probes).allows(count, each=walks.most_probes)
    if count < fewest:
        return None
    derived, sizes = {one.feature.name: [one.position] for one in decider.derivations}, []
    for x in walks.background.rows[:count]:
        found = walks.pushes(Case(decider, x), derived)
        for name, (position,) in derived.items():
            found.features[position] = found.wholes[name]
        sizes.append(np.abs(found.features[:, population.columns(decider, outcome)]).max(axis=1))
    means = np.average(sizes, axis=0, weights=walks.background.weights[:count]) / population.whole_range(decider)
    return dict(sorted(zip(explainer.space.names, means.round(9).tolist(), strict=True), key=lambda one: -one[1]))
