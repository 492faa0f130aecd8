"""The values to which a feature may be changed: round numbers, within its bounds, in the direction it can go."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ciu_core.budget import Budget
from ciu_core.case import Case
from ciu_core.errors import InputError
from ciu_core.features import Feature
from ciu_core.probes import Prober
from ciu_core.reference import spread_out
from ciu_core.spikes import is_like_a_code
from ciu_core.values import Floats, Value

# The rows that all the features' ladders together may take, and the fewest and most rungs for one.
RUNGS = 3000
FEWEST_RUNGS, MOST_RUNGS = 16, 200
# A ladder for trees has a rung past each cut that matters alone, and this many more for changes in combination.
TREE_RUNGS = 24
# The share of a budget that goes to single changes.
LADDER_SHARE = 0.4
# A value that fewer rows go beyond says too much about them.
FEW_ROWS = 5


@dataclass(frozen=True)
class Limit:
    """How a feature may be changed. Its bounds are by default those of the reference data.

    >>> Limit(change="down", low=1000, step=500)
    """

    change: Literal["any", "up", "down", "never"] = "any"
    low: float | None = None
    high: float | None = None
    step: float | None = None
    levels: Sequence[Value] | None = None
    """For a category, the only levels that may be proposed."""
    year: float | None = None
    """For what only time raises, how many of its units make a year: 12 for months. A rise is then a wait."""

    def check(self, feature: Feature) -> None:
        problem = None
        if self.change not in ("any", "up", "down", "never"):
            problem = f"expected change to be any, up, down or never, got {self.change!r}"
        elif self.step is not None and (self.step <= 0 or (feature.kind == "integer" and self.step % 1)):
            problem = f"expected a step above 0, and a whole one for a count, got {self.step}"
        elif self.low is not None and self.high is not None and self.low > self.high:
            problem = f"expected the lower bound to be the lower, got {self.low} and {self.high}"
        elif self.year is not None and (self.year <= 0 or feature.kind == "category"):
            problem = "expected what grows with time to be a number, with some of its units to a year"
        elif self.change in ("up", "down") and feature.kind == "category" and feature.ranks is None:
            problem = f"its levels have no order, so it cannot go {self.change}; use any or never"
        if problem:
            raise InputError(f"{feature.name}: {problem}")

    def bounds(self, own: float, low: float, high: float) -> tuple[float, float]:
        low, high = low if self.low is None else self.low, high if self.high is None else self.high
        # A gap may be filled with any value; fmax and fmin pass over it.
        return float(np.fmax(low, own) if self.change == "up" else low), float(
            np.fmin(high, own) if self.change == "down" else high
        )


@dataclass(frozen=True)
class Ladder:
    position: int
    values: Floats
    """In rising order, without the case's own value."""
    step: float | None
    """The spacing of the allowed values, if there are more of them between the rungs."""
    complete: bool
    """Whether the feature can take no other values than these."""
    stepped: bool = False
    """Whether there is a rung just past each value at which the output can change."""
    finest: float | None = None
    """The smallest spacing that the feature allows."""
    allowed: Callable[[Floats], Floats] = np.asarray
    """Of some values between the rungs, those that the feature can hold."""


def multiples(counts: Floats, step: float) -> Floats:
    """Multiples of the step as they are written: 0.3, not 0.30000000000000004."""
    return np.round(counts * step, 9 - math.floor(math.log10(step)) if step % 1 else 0)


def steps_within(low: float, high: float, step: float) -> tuple[int, int]:
    return math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)


def round_ends(feature: Feature, step: float, low: float, high: float) -> tuple[float, float]:
    """The ends of a range, which are someone's own values, moved inwards to two digits where the range is wide."""

    def inwards(value: float, towards: np.ufunc) -> float:
        size = min(abs(value) / 10, (feature.high - feature.low) / 20)
        return _inwards(value, max(step, 10.0 ** math.floor(math.log10(size))) if size else step, towards)

    return inwards(low, np.ceil), inwards(high, np.floor)


def build_ladders(
    case: Case, prober: Prober, limits: Mapping[int, Limit], positions: Collection[int], budget: Budget
) -> list[Ladder]:
    features = case.decider.space.features
    wanted = prober.stepped & np.isin(np.arange(len(features)), list(positions))
    cuts = {}
    if prober.splits and wanted.any():
        owners, values = prober.splits.cuts(case.x, wanted)
        cuts = {position: np.unique(values[owners == position]) for position in np.flatnonzero(wanted).tolist()}
    numbers = sum(features[position].kind != "category" for position in positions)
    size = min(max(RUNGS // max(numbers, 1), FEWEST_RUNGS), MOST_RUNGS)
    ladders = []
    for position in sorted(positions):
        limit = limits.get(position, Limit())
        if features[position].kind == "category":
            ladders.append(_levels(case, position, limit))
        elif not math.isnan(features[position].low):
            ladders.append(
                _numbers(case, position, limit, size, cuts.get(position), case.decider.rule_bounds(position))
            )
    if budget.most is None:
        return ladders
    cap = budget.cap([len(ladder.values) for ladder in ladders], LADDER_SHARE, least=3)
    return [
        _fewer(case, one, cap, limits.get(one.position, Limit())) if len(one.values) > cap else one for one in ladders
    ]


def _fewer(case: Case, ladder: Ladder, most: int, limit: Limit) -> Ladder:
    """The commonest levels, or rungs from end to end."""
    reference, position = case.decider.reference, ladder.position
    if case.decider.space.is_category[position]:
        counts = np.bincount(reference.sorted_columns[position].astype(np.intp), minlength=int(ladder.values.max()) + 1)
        commonest = np.argsort(-counts[ladder.values.astype(np.intp)], kind="stable")[:most]
        return replace(ladder, values=ladder.values[np.sort(commonest)], complete=False)
    values = ladder.values[spread_out(len(ladder.values), most)]
    return replace(
        ladder, values=values, step=limit.step or reference.round_steps[position], complete=False, stepped=False
    )


def _levels(case: Case, position: int, limit: Limit) -> Ladder:
    feature, own = case.decider.space.features[position], case.x[position]
    known = case.decider.reference.space.features[position].levels
    allowed = known if limit.levels is None else [level for level in map(feature.read, limit.levels) if level in known]
    codes = np.array(sorted(feature.codes[level] for level in allowed if level != ""))
    if limit.change != "any" and feature.ranks is not None and not math.isnan(own):
        rise = feature.ranks[codes.astype(np.intp)] - feature.ranks[int(own)]
        codes = codes[rise > 0 if limit.change == "up" else rise < 0]
    return Ladder(position, codes[codes != own], None, complete=limit.levels is None)


def _numbers(case: Case, position: int, limit: Limit, size: int, cuts: Floats | None, bounds: Floats) -> Ladder:
    feature, reference = case.decider.space.features[position], case.decider.reference
    own, column = case.decider.space.amounts(case.x)[position], reference.sorted_columns[position]
    start = reference.typical_row[position] if np.isnan(own) else own
    low, high = limit.bounds(own, feature.low, feature.high)
    step = limit.step or reference.round_steps[position]
    finest = limit.step or (1.0 if feature.kind == "integer" else step / 10_000)
    first, last = steps_within(low, high, step)
    size = size if cuts is None else min(size, TREE_RUNGS)
    is_full = last - first < size
    if is_full:
        counts = np.arange(first, last + 1, dtype=float)
    else:
        bottom, top = round_ends(feature, step, feature.low, feature.high)
        if not limit.step and low == feature.low and column.searchsorted(bottom) < FEW_ROWS and bottom < start:
            first = round(bottom / step)
        if not limit.step and high == feature.high and column[-FEW_ROWS:][0] <= top and top > start:
            last = round(top / step)
        crowded = np.floor(column[spread_out(len(column), size // 2)] / step).clip(first, last)
        counts = np.concatenate([np.linspace(first, last, size // 2).round(), crowded])
    shores = [
        _inwards(end, step, way) for ends in feature.empty for end, way in zip(ends, (np.floor, np.ceil), strict=True)
    ]
    # The operator's own bounds are nobody's values, and may be the only ones that do it.
    given = [
        (end, way) for end, way in ((limit.low, np.ceil), (limit.high, np.floor)) if end is not None and not limit.step
    ]
    ends = [_inwards(end, max(finest, step / 100), way) for end, way in given]
    values = np.concatenate([multiples(counts, step), shores, ends])
    if cuts is not None:
        # The value nearest the case's own must be sought among those that the feature can hold.
        hair = finest / 2 if feature.kind == "integer" else finest
        breaks = [*np.ravel(feature.empty), *(code + side for code in feature.special for side in (-hair, hair))]
        values = np.concatenate([values, _past_cuts(np.union1d(cuts, breaks), start, low, high, step, finest)])
    if len(bounds):
        # A hard rule may hold on its bound and not beside it, or the other way round.
        edges = np.unique(bounds + np.outer([-1, 1], 1e-9 * (np.abs(bounds) + step)))
        values = np.concatenate([values, _past_cuts(edges, start, low, high, step, finest)])

    def allowed(tried: Floats) -> Floats:
        # A spike that is not round is most likely a cap or a code.
        odd = [end for end in np.ravel(feature.empty).tolist() if _inwards(end, step, np.floor) != end]
        ends = {feature.low, feature.high}.intersection(np.ravel(feature.empty).tolist())
        odd += [] if feature.is_declared else filter(is_like_a_code, ends)
        return tried[feature.can_hold(tried) & ~np.isin(tried, odd)] if feature.special or feature.empty else tried

    values = np.unique(values)
    values = allowed(values[(low <= values) & (values <= high) & (values != own)] + 0.0)
    complete = (is_full and finest == step) or low > high or low == high == own
    return Ladder(position, values, None if is_full else step, complete, cuts is not None, finest, allowed)


def _inwards(value: float, step: float, towards: np.ufunc) -> float:
    return float(multiples(towards(np.round(value / step, 9)), step))


def _past_cuts(cuts: Floats, own: float, low: float, high: float, step: float, finest: float) -> Floats:
    """In each interval between cuts, the value nearest the case's own, with as few digits as the interval allows."""
    starts, ends = np.append(low, cuts).clip(low, None), np.append(cuts, high).clip(None, high)
    found = []
    while len(starts) and step >= finest * (1 - 1e-9):
        values = multiples(np.where(ends < own, np.floor(ends / step), np.ceil(starts / step)), step)
        fits = (starts <= values) & (values <= ends)
        found.append(values[fits])
        starts, ends, step = starts[~fits], ends[~fits], step / 10
    return np.concatenate([np.empty(0), *found])
