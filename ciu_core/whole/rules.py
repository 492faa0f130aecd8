"""A short two-level set of if-then rules that imitates the decider, after Lakkaraju et al."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from ciu_core.case import Decider
from ciu_core.conditions import Condition
from ciu_core.explainer import Explainer
from ciu_core.values import Floats
from ciu_core.whole import population
from ciu_core.whole.choosing import Chooser, Mask
from ciu_core.whole.splits import Path, Splitter, spoken, tidied

MOST_PARTS = 3
LEARNED_SHARE, MOST_LEARNED = 0.7, 8000


@dataclass(frozen=True)
class IfThen:
    group: tuple[Condition, ...]
    """The outer level: the conditions on the feature around which the rules are organised."""
    conditions: tuple[Condition, ...]
    outcome: str


@dataclass(frozen=True)
class RuleSet:
    """The first rule that fits gives the outcome. A regressor's outcomes are low, middle and high."""

    around: str | None
    rules: list[IfThen]
    otherwise: str
    coverage: float
    """The share of the unseen rows that some rule fits."""
    agreement: float
    """The share of them for which the rules, with `otherwise`, give the decider's outcome."""
    baseline: float
    """That share for `otherwise` alone."""
    unseen: int
    """How many reference rows were kept from the making of the rules, to measure on."""


# The many small products gain nothing from threads, which on a busy machine wait for each other.
@threadpool_limits.wrap(limits=1, user_api="blas")  # type: ignore[untyped-decorator]
def rule_sets(explainer: Explainer, among: Sequence[str] = (), around: Sequence[str] = ()) -> list[RuleSet]:
    """The best set of rules on the features `among` (by default all), and then one around each feature of `around`.

    >>> best, by_age = rule_sets(explainer, around=["age"])
    """
    decider, space = explainer.decider, explainer.space
    names, outcomes = population.outcomes(decider)
    order = np.random.RandomState(0).permutation(len(outcomes))
    learned, unseen = np.split(order, [min(max(int(LEARNED_SHARE * len(order)), 1), MOST_LEARNED)])
    rows = np.asfortranarray(decider.reference.scored_rows)
    positions = [space.position(name) for name in dict.fromkeys([*(among or space.names), *around])]
    splitter = Splitter(decider, rows[learned], outcomes[learned], positions)
    otherwise = int(np.bincount(outcomes[learned]).argmax())
    holds = cache(lambda condition: spoken(decider, condition).holds(space, rows))

    def fits(path: Path) -> Mask:
        return np.asarray(np.logical_and.reduce([np.ones(len(rows), bool), *map(holds, path)]))

    def finish(chosen: list[tuple[Path, int]], feature: str | None) -> RuleSet:
        def outer(path: Path) -> Path:
            return tuple(one for one in path if one.feature == feature)

        groups = list(dict.fromkeys(outer(path) for path, _ in chosen))
        chosen = sorted(chosen, key=lambda rule: (not outer(rule[0]), groups.index(outer(rule[0]))))
        given, rules = np.full(len(rows), -1), []
        for path, outcome in chosen:
            path = tuple(
                one if one.feature == feature else _met(decider, one, rows[learned[fits(path)[learned]]])
                for one in path
            )
            if not (fits(path) & (given < 0)).any():
                continue
            given[fits(path) & (given < 0)] = outcome
            group = tuple(spoken(decider, one) for one in outer(path))
            rules.append(
                IfThen(group, tuple(spoken(decider, one) for one in path if one.feature != feature), names[outcome])
            )
        tests = (given >= 0, np.where(given < 0, otherwise, given) == outcomes, outcomes == otherwise)
        coverage, agreement, baseline = (float(test[unseen].sum() / max(len(unseen), 1)) for test in tests)
        return RuleSet(feature, rules, names[otherwise], coverage, agreement, baseline, len(unseen))

    paths = splitter.paths()
    chooser = Chooser(lambda condition: holds(condition)[learned], paths, outcomes[learned], otherwise)
    paths = chooser.promising([*paths, *(path[:p] + path[p + 1 :] for path in paths for p in range(len(path)))])
    best, price = chooser.simplest(paths)
    best = [(tidied(decider, path), outcome) for path, outcome in best]
    shared = Counter(group for path, _ in best for group in _by_feature(path)).most_common(1)
    found = [finish(best, shared[0][0][0].feature if shared and shared[0][1] > 1 else None)]
    for feature in around:
        inner = [(), *(path for path, _ in best), *paths[::3]]
        inner = list(dict.fromkeys(tuple(one for one in path if one.feature != feature) for path in inner))
        parts = splitter.parts(space.position(feature), MOST_PARTS)
        found.append(finish(chooser.choose([part + path for part in parts for path in inner], price), feature))
    return found


def _met(decider: Decider, condition: Condition, rows: Floats) -> Condition:
    """Without the levels that none of the rule's rows has, of which it would otherwise say something unfounded."""
    if spoken(decider, condition).test != "one_of":
        return condition
    codes = set(rows[:, decider.space.position(condition.feature)].tolist())
    met = tuple(level for level in condition.values if decider.space[condition.feature].encode(level) in codes)
    return replace(condition, value=met)


def _by_feature(path: Path) -> list[Path]:
    return list(dict.fromkeys(tuple(one for one in path if one.feature == own.feature) for own in path))
