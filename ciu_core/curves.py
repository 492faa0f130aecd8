"""The output as each feature varies alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.budget import Budget
from ciu_core.case import MAX_CELLS, Case
from ciu_core.probes import Prober, Probes
from ciu_core.reference import middles
from ciu_core.values import Floats, Indices

REFINEMENTS = 3
POINTS_IN_A_REFINEMENT = 5
# An interval is searched further if it could hide an extreme this share of the output's range beyond those found.
TOLERANCE = 0.001


@dataclass(frozen=True)
class Curves:
    probes: Probes
    scores: Floats
    own: Floats
    """The case's own scores."""
    exact: NDArray[np.bool_]
    is_thinned: bool = False

    @cached_property
    def starts(self) -> Indices:
        """Where each feature's probes start. Every feature has one at least, if only a gap."""
        return self.probes.positions.searchsorted(np.arange(len(self.exact) + 1))

    def of(self, position: int) -> tuple[Floats, Floats]:
        """One feature's probed values, and their scores."""
        part = slice(self.starts[position], self.starts[position + 1])
        return self.probes.values[part], self.scores[part]

    def extents(self, column: int) -> tuple[Floats, Floats, Floats]:
        """For each feature: the lowest score, the highest, and the mean over its values in the reference data."""
        y, starts = self.scores[:, column], self.starts[:-1]
        return (
            np.minimum(np.minimum.reduceat(y, starts), self.own[column]),
            np.maximum(np.maximum.reduceat(y, starts), self.own[column]),
            np.add.reduceat(y * self.probes.weights, starts),
        )


def trace(cases: Sequence[Case], probes: Sequence[Probes], prober: Prober) -> list[Curves]:
    """Every feature's curve for cases of one decider: one call of the model, and more only to refine."""
    # The last row of each case's batch is the case itself.
    batches = [(np.append(p.positions, 0), np.append(p.values, c.x[0])) for c, p in zip(cases, probes, strict=True)]
    traced = [
        Curves(p, s[:-1], s[-1], _exact(prober, p), bool(p.thinned))
        for p, s in zip(probes, _score(cases, batches), strict=True)
    ]
    active = [] if prober.exact.all() else [i for i, one in enumerate(traced) if not one.is_thinned]
    for _ in range(REFINEMENTS):
        extra = {}
        for i in active:
            more, budget = (
                _refinements(cases[i], traced[i]),
                Budget(cases[i].decider.most_probes, len(traced[i].scores)),
            )
            if allowed := budget.allows(len(more.values)):
                extra[i] = more.take(middles(len(more.values), allowed)) if budget.is_cut else more
            traced[i] = replace(traced[i], is_thinned=True) if budget.is_cut else traced[i]
        active = list(extra)
        if not active:
            break
        found = _score([cases[i] for i in active], [(more.positions, more.values) for more in extra.values()])
        for i, scores in zip(active, found, strict=True):
            joined = Probes.join([traced[i].probes, extra[i]])
            order = joined.order(cases[i].decider.space)
            traced[i] = replace(
                traced[i], probes=joined.take(order), scores=np.concatenate([traced[i].scores, scores])[order]
            )
    return traced


def _exact(prober: Prober, probes: Probes) -> NDArray[np.bool_]:
    return prober.exact & ~np.isin(np.arange(len(prober.exact)), probes.thinned) if probes.thinned else prober.exact


def _score(cases: Sequence[Case], batches: Sequence[tuple[Indices, Floats]]) -> list[Floats]:
    sizes = [len(values) for _, values in batches]
    if len(cases) == 1 or sum(sizes) * len(cases[0].x) > MAX_CELLS:
        return [case.vary(*batch) for case, batch in zip(cases, batches, strict=True)]
    rows = np.concatenate([case.varied(*batch) for case, batch in zip(cases, batches, strict=True)])
    return np.split(cases[0].decider.scores(rows), np.cumsum(sizes)[:-1])


def _refinements(case: Case, curves: Curves) -> Probes:
    """More probes, in the intervals that could hide a higher peak or a deeper trough than has been found.

    If the curve rises into an interval and falls out of it, it can go no higher there than where those two slopes meet.
    """
    decider, positions = case.decider, curves.probes.positions
    values = decider.space.amounts(curves.probes.values, positions)
    widths = np.diff(values)
    searched = ~curves.exact & ~decider.space.is_category
    inside = (positions[1:] == positions[:-1]) & (widths > 0) & searched[positions[1:]]
    has_before, has_after = np.append(False, inside[:-1]), np.append(inside[1:], False)
    suspect = np.zeros(len(widths), dtype=bool)
    count = curves.scores.shape[1]
    # With two probabilities, the extremes of one are those of the other.
    for column in [1] if count == 2 and decider.model.probabilistic else range(count):
        y = curves.scores[:, column]
        slopes = np.divide(np.diff(y), widths, out=np.zeros(len(widths)), where=inside)
        before, after = np.append(0, slopes[:-1]), np.append(slopes[1:], 0)
        before, after = np.where(has_before, before, slopes), np.where(has_after, after, slopes)
        turns = np.flatnonzero(inside & (before * after < 0))
        if not len(turns):
            continue
        share = (slopes - after)[turns] / (before - after)[turns]
        meeting = y[turns] + before[turns] * share * widths[turns]
        # Where the slopes do not meet within the interval, the curve is sharper than the probes: allow for the steeper.
        sharp = np.where(
            share > 1, y[turns + 1] - after[turns] * widths[turns] / 2, y[turns] + before[turns] * widths[turns] / 2
        )
        meeting = np.where((share < 0) | (share > 1), sharp, meeting)
        low, high, _ = curves.extents(column)
        whole = 1.0 if decider.model.probabilistic else max(np.ptp(decider.reference.scores[:, column]), np.ptp(y))
        meeting = meeting.clip(0, 1) if decider.model.probabilistic else meeting
        beyond = np.maximum(meeting - high[positions[turns]], low[positions[turns]] - meeting)
        suspect[turns[beyond > TOLERANCE * whole]] = True
    starts = np.flatnonzero(suspect)
    shares = np.arange(1, POINTS_IN_A_REFINEMENT + 1) / (POINTS_IN_A_REFINEMENT + 1)
    points = values[starts, None] + widths[starts, None] * shares
    points = np.where(decider.space.is_integer[positions[starts], None], points.round(), points)
    is_new = (np.diff(points, axis=1, prepend=values[starts, None]) > 0) & (points < values[starts + 1, None])
    is_new &= ~np.isnan(decider.space.amounts(points, positions[starts, None]))
    return Probes(np.repeat(positions[starts], is_new.sum(axis=1)), points[is_new], np.zeros(is_new.sum()))
