"""For how many of a group a change to one feature would give another outcome, and to which."""

from collections import Counter
from dataclasses import replace
from statistics import median

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import MayShift, shifted
from actions.explaining.groups.members import Batch, Tried, affordable, members
from actions.explaining.groups.scores import mean_score
from actions.explaining.groups.selection import not_for_group
from actions.explaining.reasons.ranking import MOST_REASONS, features_in, how_many, is_common
from actions.request import Request, Way
from ciu_core import Limit, Result, Value
from ciu_core.whole.single_changes import Reaches, SingleChanges, single_changes


class Lever(Facts):
    feature: str
    helped: int
    """For how many a change to it alone would do."""
    way: Way | None = None
    """For an amount, the way that most of them would have to go."""
    going: int = 0
    """How many would go that way, or to that level."""
    by: float | None = None
    """The median size of their change."""
    is_wait: bool = False
    """Only time raises it."""
    to: Value = None
    """For a category, the level that most would need."""


class GroupHowTo(Tried, MayShift):
    wanted: str | None
    """A regressor has none, but an estimate to reach."""
    at_least: float | None = None
    at_most: float | None = None
    lacking: int
    """How many of those that were tried do not have it, going by the model."""
    searched: int
    """For how many of those changes were sought: all, or a fixed sample."""
    helped: int
    """For how many of those some one change would do."""
    levers: list[Lever]
    only: list[str]
    excluded: list[str]
    unchangeable: list[str]
    thinned: bool


def group_how_to(setting: Setting, request: Request) -> Facts:
    decider = setting.decider
    if not decider.outcomes and request.estimate is None:
        return not_for_group(setting, request)
    shift, group = shifted(setting, members(setting, request, affordable(setting, 4)), request.changes)
    wanted, aim = _wanted(setting, request), None if decider.outcomes else request.estimate
    if wanted is None and aim is None:
        return not_for_group(setting, request)
    rises = aim is not None and aim > (mean_score(setting, group.results, None) or 0.0)

    def has_it(result: Result) -> bool:
        estimate = result.estimate or 0.0
        return result.outcome == wanted if aim is None else estimate >= aim if rises else estimate <= aim

    def reaches_in(batch: Batch) -> Reaches:
        if aim is not None:
            return lambda _, scores: scores[:, 0] >= aim if rises else scores[:, 0] <= aim
        is_wanted = np.array(batch.decider.explainer.rule.outcomes) == wanted
        return lambda outcomes, _: is_wanted[outcomes]

    lacking = [
        replace(batch, rows=[row for row, one in zip(batch.rows, batch.results, strict=True) if not has_it(one)])
        for batch in group.batches
    ]
    found = [_search(request, batch, wanted, reaches_in(batch)) for batch in lacking if batch.rows]
    cases = [case for one in found for case in one.cases]
    names = Counter(name for case in cases for name in case).most_common(how_many(request, MOST_REASONS))
    only = features_in(setting, request.features)
    return GroupHowTo(
        **group.about,
        shift=shift,
        wanted=wanted,
        at_least=aim if rises else None,
        at_most=None if rises else aim,
        lacking=sum(len(batch.rows) for batch in lacking),
        searched=len(cases),
        helped=sum(map(bool, cases)),
        levers=[_lever(setting, name, [case[name] for case in cases if name in case]) for name, _ in names],
        only=only,
        excluded=request.fixed,
        unchangeable=[name for name in only if decider.limits[name].change == "never"],
        thinned=any(one.is_thinned for one in found),
    )


def _wanted(setting: Setting, request: Request) -> str | None:
    """The outcome that was named; else the favourable one; else the one other than the group has."""
    decider = setting.decider
    others = [name for name in decider.outcomes if name not in request.outcomes]
    by_default = decider.favourable if decider.favourable in others else others[0] if len(others) == 1 else None
    return request.outcome if request.outcome in others else by_default


def _search(request: Request, batch: Batch, wanted: str | None, reaches: Reaches) -> SingleChanges:
    own = batch.setting
    space, limits = batch.decider.explainer.space, dict(batch.decider.limits)
    for name, limit in limits.items():
        # A direction says what a person can do to improve. Things can get worse either way.
        way = "any" if batch.decider.favourable not in (None, wanted) and limit.change != "never" else limit.change
        shown = [level for level in space[name].levels if is_common(own, name, level)]
        limits[name] = replace(limit, change=way, levels=shown if len(shown) < len(space[name].levels) else None)
    only = features_in(own, request.features)
    limits |= {
        name: Limit("never") for name in features_in(own, [*request.fixed, *request.changes]) if name not in only
    }
    return single_changes(batch.decider.explainer, batch.rows, reaches, limits, only or space.names)


def _lever(setting: Setting, name: str, moves: list[tuple[Value, Value]]) -> Lever:
    is_amount = setting.decider.labels.is_amount
    steps = [float(new or 0) - float(old or 0) for old, new in moves if is_amount(name, old) and is_amount(name, new)]
    if not steps:
        ((level, going),) = Counter(new for _, new in moves).most_common(1)
        return Lever(feature=name, helped=len(moves), to=level, going=going)
    ups, downs = [one for one in steps if one > 0], [-one for one in steps if one < 0]
    sizes = max(ups, downs, key=len)
    way: Way = "up" if sizes is ups else "down"
    is_wait = way == "up" and name in setting.decider.limits and setting.decider.limits[name].year is not None
    return Lever(feature=name, helped=len(moves), way=way, going=len(sizes), by=median(sizes), is_wait=is_wait)
