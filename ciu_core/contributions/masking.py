"""Reasons that hide one another: where two are each enough, varying either alone does nothing."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ciu_core.budget import Budget
from ciu_core.case import Case
from ciu_core.contributions.walks import sources
from ciu_core.explanation import LEAST_SHARE, PRINCIPAL_SHARE, Explanation, Masking, measure
from ciu_core.probes import COARSE_POINTS, coarse

MOST_EXAMINED, MOST_MASKERS = 24, 4
# A feature is masked if its influence is less than this share of its contribution, and more once the others are gone.
SHOWING = 0.5


def maskers(case: Case, explanation: Explanation) -> list[str]:
    """The principal pushes on the side that won."""
    derived = {one.feature.name for one in case.decider.derivations}
    features = [one for one in explanation.features if one.name not in derived]
    side = np.sign(sum(one.push for one in features))
    pushes = [one for one in features if one.push * side > 0]
    return [one.name for one in pushes if abs(one.push) >= PRINCIPAL_SHARE * abs(pushes[0].push)][:MOST_MASKERS]


def at_typical(case: Case, names: list[str]) -> Case:
    positions = np.isin(case.decider.space.names, names)
    return replace(case, x=case.follow(np.where(positions, case.decider.reference.typical_row, case.x)[None])[0])


def unmask(case: Case, explanation: Explanation, column: int, whole: float, *, rises: bool) -> Mapping[str, Masking]:
    """The CIU of each masked feature, with those that mask it at typical values. It takes one call of the model."""
    decider, space, strongest = case.decider, case.decider.space, maskers(case, explanation)
    least = LEAST_SHARE * abs(explanation.features[0].push)
    hidden = [one for one in explanation.features if abs(one.push) > least and one.influence / one.push < SHOWING]
    hidden = hidden[: Budget(decider.most_probes).allows(MOST_EXAMINED, each=3 * COARSE_POINTS)]
    trials = []
    for one in hidden:
        position = space.position(one.name)
        own = sources(decider, [position])
        if by := [name for name in strongest if space.position(name) not in own]:
            base, probes = at_typical(case, by), coarse(decider, position)
            trials.append((one, by, probes, np.vstack([base.x, base.varied(probes.positions, probes.values)])))
    if not trials:
        return {}
    scores = decider.scores(np.concatenate([rows for *_, rows in trials]))[:, column]
    found = {}
    for (one, by, probes, _), y in zip(trials, np.split(scores, np.cumsum([len(t[3]) for t in trials])), strict=False):
        low, high, mean = np.array([[y.min()], [y.max()], [y[1:] @ probes.weights]])
        importance, utility, average, influence, *_ = next(measure(float(y[0]), low, high, mean, whole, rises=rises))
        if influence / one.push > max(one.influence / one.push, 0) / SHOWING and SHOWING * importance > one.importance:
            found[one.name] = Masking(tuple(by), importance, utility or 0.0, average or 0.0)
    return found


def each_enough(case: Case, explanation: Explanation, outcome: str) -> list[str]:
    """Two or more features that each give the outcome with the others at typical values, and without which it goes."""
    candidates = [one.name for one in explanation.features if one.name in maskers(case, explanation)]
    while len(candidates) > 1:
        left_out = [[name for name in candidates if name != kept] for kept in (None, *candidates)]
        none, *alone = case.decider.results(np.array([at_typical(case, names).x for names in left_out]))
        enough = [name for name, one in zip(candidates, alone, strict=True) if one.outcome == outcome]
        if none.outcome == outcome or enough == candidates:
            return [] if none.outcome == outcome else enough
        candidates = enough
    return []
