"""For many cases at once, the nearest value of each feature that alone would give another result."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ciu_core.budget import Budget
from ciu_core.case import Case
from ciu_core.counterfactuals import Limit
from ciu_core.counterfactuals.ladders import build_ladders
from ciu_core.explainer import Explainer
from ciu_core.probes import Prober, Probes
from ciu_core.reference import middles
from ciu_core.space import Row
from ciu_core.values import Floats, Indices, Value

CELLS, PROBES = 4_000_000, 100_000
MOST_CASES = 200
# A heavy model's budget is first spread over this many cases, by trying fewer values for each.
FEWEST_CASES = 10

Reaches = Callable[[Indices, Floats], NDArray[np.bool_]]
"""From the positions of some rows' outcomes, and their scores: which of them have what is wanted."""


@dataclass(frozen=True)
class SingleChanges:
    cases: list[dict[str, tuple[Value, Value]]]
    """For each case that was tried, by feature: the value that it has, and the nearest that would do it."""
    is_thinned: bool


def single_changes(
    explainer: Explainer, rows: Sequence[Row], reaches: Reaches, limits: Mapping[str, Limit], free: Collection[str]
) -> SingleChanges:
    """Over the rows, or an evenly spaced sample of many. The values are those that `counterfactuals` tries first.

    >>> single_changes(explainer, declined, lambda outcomes, scores: outcomes == 1, {}, ["income", "loan"]).cases
    """
    inputs = [explainer.space.read(row) for row in rows]
    decider, matrix = explainer.encode({name: [row[name] for row in inputs] for name in explainer.space.names})
    space, prober = decider.space, Prober(explainer.decider)
    bounds = {space.position(name): limit for name, limit in limits.items()}
    positions = _movable(explainer, bounds, {space.position(name) for name in free})
    if not positions or not inputs:
        return SingleChanges([{} for _ in inputs], is_thinned=False)
    most = min(PROBES, CELLS // len(space.names), decider.most_probes or PROBES)
    budget = Budget(decider.most_probes and 2 * decider.most_probes // min(len(inputs), FEWEST_CASES))

    def probes_of(x: Floats) -> Probes:
        ladders = build_ladders(Case(decider, x), prober, bounds, positions, budget)
        return Probes.join([Probes.of(0, np.empty(0)), *(Probes.of(one.position, one.values) for one in ladders)])

    count = int(np.clip(most // max(len(probes_of(matrix[0]).values), 1), 1, MOST_CASES))
    cases = [Case(decider, x) for x in matrix[middles(len(matrix), count)]]
    probes = [probes_of(case.x) for case in cases]
    varied = [case.varied(one.positions, one.values) for case, one in zip(cases, probes, strict=True)]
    table = np.concatenate(varied)
    scores = decider.scores(table)
    outcomes = decider.rule.decide(space, table, scores)[0] if decider.rule.outcomes else np.zeros(len(table), np.intp)
    reached = np.split(reaches(outcomes, scores), np.cumsum(list(map(len, varied)))[:-1])
    found = [_nearest(*parts, bounds) for parts in zip(cases, probes, varied, reached, strict=True)]
    return SingleChanges(found, budget.is_cut)


def _movable(explainer: Explainer, limits: Mapping[int, Limit], free: set[int]) -> set[int]:
    """A derived feature moves only with its sources, and they do not where it may not."""
    held, derivations = {p for p, limit in limits.items() if limit.change == "never"}, explainer.decider.derivations
    for one in reversed(derivations):
        for among in (held, free):
            among.update(one.sources if one.position in among else ())
    return free - held - {one.position for one in derivations}


def _nearest(
    case: Case, probes: Probes, rows: Floats, reached: NDArray[np.bool_], limits: Mapping[int, Limit]
) -> dict[str, tuple[Value, Value]]:
    space, reached = case.decider.space, reached & ~case.divides_by_zero(rows)
    for position in {one.position for one in case.decider.derivations} & limits.keys():
        low, high = limits[position].bounds(space.amounts(case.x)[position], -np.inf, np.inf)
        amounts = space.features[position].amounts(rows[:, position])
        reached &= ~((amounts < low) | (amounts > high))
    good, found = probes.take(reached), {}
    for position in np.unique(good.positions).tolist():
        feature, values, own = space.features[position], good.values[good.positions == position], case.x[position]
        start = case.decider.reference.typical_row[position] if np.isnan(space.amounts(case.x)[position]) else own
        found[feature.name] = feature.decode(own), feature.decode(values[np.abs(values - start).argmin()])
    return found
