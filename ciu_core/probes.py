"""Which values of each feature to try, and how much of the reference data each stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ciu_core.budget import Budget
from ciu_core.case import Decider
from ciu_core.features import Feature
from ciu_core.reference import grid, middles
from ciu_core.space import Space
from ciu_core.trees import Splits
from ciu_core.values import Floats, Indices

# An integer feature with no more values than this has every one tried.
SMALL_RANGE = 64
# The searched features share this many evenly spaced probes, within a least and a most for each.
EVEN_POINTS, FEWEST_POINTS, MOST_POINTS = 600, 25, 100
QUANTILE_POINTS = 9
COARSE_POINTS = 16


@dataclass(frozen=True)
class Probes:
    """Values to try, by feature: amounts in order, then special codes, then a gap. A feature's weights add up to 1."""

    positions: Indices
    values: Floats
    weights: Floats
    thinned: list[int] = field(default_factory=list)
    """The features that a budget left with fewer probes than they should have."""

    @classmethod
    def join(cls, parts: Sequence["Probes"]) -> "Probes":
        positions, values, weights = map(
            np.concatenate, zip(*((p.positions, p.values, p.weights) for p in parts), strict=True)
        )
        return cls(positions, values, weights)

    @classmethod
    def of(cls, position: int, values: Floats, weights: Floats | None = None) -> "Probes":
        return cls(np.full(len(values), position), values, np.zeros(len(values)) if weights is None else weights)

    def take(self, chosen: Indices | NDArray[np.bool_]) -> "Probes":
        return Probes(self.positions[chosen], self.values[chosen], self.weights[chosen])

    def order(self, space: Space) -> Indices:
        return np.lexsort((self.values, 2 * self.positions + np.isnan(space.amounts(self.values, self.positions))))


class Prober:
    """Works out once what every case's probes have in common."""

    def __init__(self, decider: Decider) -> None:
        space, reference = decider.space, decider.reference
        self._decider = decider
        self._followed = {source for derivation in decider.derivations for source in derivation.sources}
        self.splits = Splits.of(decider)
        self.stepped = np.zeros(len(space.features), dtype=bool)
        """Which features are probed between the trees' cuts."""
        self.exact = np.zeros(len(space.features), dtype=bool)
        numbers = sum(every_value(feature) is None for feature in space.features)
        points = min(max(EVEN_POINTS // max(numbers, 1), FEWEST_POINTS), MOST_POINTS)
        parts = []
        for position, feature in enumerate(space.features):
            column = reference.sorted_columns[position]
            values = every_value(feature)
            is_alone = position not in self._followed
            self.stepped[position] = values is None and is_alone and bool(self.splits and self.splits.known[position])
            self.exact[position] = is_alone and (values is not None or self.stepped[position])
            if not self.stepped[position]:
                values = _search_grid(feature, column, points) if values is None else values
                parts.append(Probes.of(position, values, _share_out(column, values) / len(reference.rows)))
            others, counts = reference.non_amounts(position)
            parts.append(Probes.of(position, others, counts / len(reference.rows)))
            parts.append(Probes.of(position, self._rule_edges(position)))
        fixed = Probes.join(parts)
        self._fixed = fixed.take(fixed.order(space))
        # Complex numbers sort by their real part first, so one sorted array holds (feature, value) for all features.
        columns = [
            p + 1j * column[: len(column) * self.stepped[p]] for p, column in enumerate(reference.sorted_columns)
        ]
        self._reference_values = np.concatenate(columns)
        self._reference_starts = np.cumsum([0, *map(len, columns)])

    def _rule_edges(self, position: int) -> Floats:
        """Values on and to either side of the bounds that hard rules set on a feature, within its range."""
        feature, bounds = self._decider.space.features[position], self._decider.rule_bounds(position)
        if not len(bounds):
            return bounds
        step = 1 if feature.kind == "integer" else (feature.high - feature.low) * 1e-6
        edges = np.concatenate([bounds - step, bounds, bounds + step])
        edges = np.unique(edges.round() if feature.kind == "integer" else edges)
        return feature.without_special(edges[(feature.low <= edges) & (edges <= feature.high)])

    def around(self, x: Floats) -> Probes:
        probes, space = self._all_around(x), self._decider.space
        budget = Budget(self._decider.most_probes)
        if budget.allows(len(probes.values)) == len(probes.values):
            return probes
        is_amount = ~np.isnan(space.amounts(probes.values, probes.positions))
        sizes = np.bincount(probes.positions[is_amount], minlength=len(x))
        budget.spent = int((~is_amount).sum())
        cap = budget.cap(sizes.tolist())
        thinned = np.flatnonzero(sizes > cap).tolist()
        parts = [probes.take(~is_amount | (sizes <= cap)[probes.positions])]
        parts += [_fewer(probes.take(is_amount & (probes.positions == p)), cap, space.features[p]) for p in thinned]
        probes = Probes.join(parts)
        return replace(probes.take(probes.order(space)), thinned=thinned)

    def _all_around(self, x: Floats) -> Probes:
        if self.splits is None or not self.stepped.any():
            return self._fixed
        space, reference = self._decider.space, self._decider.reference
        positions, cuts = self.splits.cuts(x, self.stepped)
        cuts = np.where(space.is_integer[positions], np.floor(cuts), cuts)
        # Each cut is the top of one interval, and so is each feature's highest value.
        stepped = np.flatnonzero(self.stepped)
        tops = np.unique(np.concatenate([positions + 1j * cuts, stepped + 1j * space.highs[stepped]]))
        positions = tops.real.astype(np.intp)
        is_first, is_last = np.diff(positions, prepend=-1) > 0, np.diff(positions, append=len(x)) > 0
        # Trees are constant between splits, so one probe for each interval is exact. The outer two are probed at the
        # feature's own ends, which is what a curve should show.
        centres = (np.roll(tops.imag, 1) + tops.imag) / 2
        centres = np.where(space.is_integer[positions], np.ceil(centres), centres)
        values = np.where(is_last, tops.imag, np.where(is_first, space.lows[positions], centres))
        # A special code within the range does not stand for its interval. If nothing else is in it, it has no weight.
        for place in np.flatnonzero(np.isnan(space.amounts(values, positions))).tolist():
            feature, (bottom, top) = space.features[positions[place]], tops.imag[place - 1 : place + 1]
            others = np.linspace(top, bottom, len(feature.special) + 1, endpoint=False)
            others = feature.without_special(np.ceil(others) if feature.kind == "integer" else others)
            values[place] = others[0] if len(others) else values[place]
        at_most = self._reference_values.searchsorted(tops, "right")
        below = np.where(is_first, self._reference_starts[positions], np.roll(at_most, 1))
        probes = Probes(positions, values, (at_most - below) / len(reference.rows))
        if not len(self._fixed.values):
            return probes
        probes = Probes.join([self._fixed, probes])
        return probes.take(probes.order(space))


def coarse(decider: Decider, position: int) -> Probes:
    """A few probes of one feature that do for any case."""
    feature, reference = decider.space.features[position], decider.reference
    column, values = reference.sorted_columns[position], every_value(feature)
    values = grid(feature, column, COARSE_POINTS, COARSE_POINTS) if values is None else values
    amounts = Probes.of(position, values, _share_out(column, values) / len(reference.rows))
    amounts = _fewer(amounts, 2 * COARSE_POINTS, feature) if len(values) > 2 * COARSE_POINTS else amounts
    others, counts = reference.non_amounts(position)
    return Probes.join([amounts, Probes.of(position, others, counts / len(reference.rows))])


def _fewer(probes: Probes, most: int, feature: Feature) -> Probes:
    """Of one feature's probes: the commonest categories; or the ends, and points by weight and by place in turn."""
    position, weights = int(probes.positions[0]), probes.weights
    if feature.kind == "category":
        kept = probes.take(np.sort(np.argsort(-weights, kind="stable")[:most]))
        return Probes.of(position, kept.values, kept.weights * weights.sum() / (kept.weights.sum() or 1))
    inner = (most - 1) // 2
    crowded = weights.cumsum().searchsorted(weights.sum() * np.arange(1, inner + 1) / (inner + 1))
    chosen = np.union1d(crowded, [0, len(weights) - 1])
    rest = np.setdiff1d(np.arange(len(weights)), chosen)
    chosen = np.union1d(chosen, rest[middles(len(rest), most - len(chosen))])
    values = np.unique(probes.values[chosen])
    return Probes.of(position, values, _share_out(probes.values, values, weights))


def every_value(feature: Feature) -> Floats | None:
    """All the values that a feature can take, if they are few."""
    if feature.kind == "category":
        return np.arange(len(feature.levels), dtype=float)
    if not feature.low < feature.high:
        return np.array([] if np.isnan(feature.low) else [feature.low])
    if feature.kind == "integer" and feature.high - feature.low < SMALL_RANGE:
        return feature.without_special(np.arange(feature.low, feature.high + 1))
    return None


def _search_grid(feature: Feature, reference: Floats, points: int) -> Floats:
    # A probe just inside each end shows the slope there, and so whether a peak hides in the last interval.
    inset = (feature.high - feature.low) / 500
    inset = np.ceil(inset) if feature.kind == "integer" else inset
    insets = feature.without_special(np.array([feature.low + inset, feature.high - inset]))
    return np.union1d(grid(feature, reference, points, QUANTILE_POINTS), insets)


def _share_out(reference: Floats, values: Floats, weights: Floats | float = 1.0) -> Floats:
    """Share each reference value between the probes on either side, which is exact for a straight line."""
    if not len(reference):
        return np.zeros(len(values))
    place = np.interp(reference, values, np.arange(len(values)))
    below = place.astype(np.intp)
    above = np.minimum(below + 1, len(values) - 1)
    shares = np.concatenate([(1 - (place - below)) * weights, (place - below) * weights])
    return np.bincount(np.concatenate([below, above]), shares, len(values)).astype(float)
