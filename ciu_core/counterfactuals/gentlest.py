"""The way whose hardest step is least: several modest changes, where the shortest way has one large one.

It takes at most four calls of the model, beyond the single changes that the shortest way has tried.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ciu_core.case import MAX_CELLS, with_values
from ciu_core.counterfactuals.effort import LARGE, MODEST, Efforts
from ciu_core.counterfactuals.ladders import Ladder
from ciu_core.counterfactuals.target import Found, Judged, Target, grid_of
from ciu_core.reference import spread_out
from ciu_core.space import differs
from ciu_core.values import Floats

# One step more is allowed where every shorter way has a large one.
MOST_STEPS = 3
# A way whose hardest step is no more than this is not worth lengthening.
EASY = 0.1
# Under each of so many caps on the effort, so many of the features that gain most are tried in every combination.
CAPS, STRONGEST = 16, 6
# The caps under which the nearest miss is varied, and the values that each feature is then given.
RETRIED_CAPS, SWAP_POINTS = 3, 4
EASING_POINTS = 8


@dataclass(frozen=True)
class Rungs:
    """One feature's values, easiest first, with what each gains as the only change."""

    position: int
    values: Floats
    efforts: Floats
    gains: Floats
    tried: Judged

    @classmethod
    def of(cls, efforts: Efforts, ladder: Ladder, climbed: Judged, lean: float) -> "Rungs":
        hardness = efforts.of(ladder.position, ladder.values)
        order = np.argsort(hardness, kind="stable")
        tried = Judged(*(part[order] for part in climbed))  # type: ignore[arg-type]
        return cls(ladder.position, ladder.values[order], hardness[order], tried.lean - lean, tried)

    def within(self, cap: float) -> int:
        return int(self.efforts.searchsorted(cap, "right"))

    def best(self, cap: float) -> int | None:
        """The place of the easiest value that gains the most within a cap, if any gains."""
        gains = self.gains[: self.within(cap)]
        return int(gains.argmax()) if gains.max(initial=0) > 0 else None


def modest_gains(rungs: Sequence[Rungs], count: int) -> list[Found]:
    """Single modest changes that keep to the target and go further into it, those that gain most first."""
    places = [(one, place) for one in rungs if (place := one.best(MODEST)) is not None and one.tried.reached[place]]
    places.sort(key=lambda pair: -pair[0].gains[pair[1]])
    return [(one.tried.rows[place], one.tried.scores[place]) for one, place in places[:count]]


class Gentlest:
    def __init__(self, target: Target, efforts: Efforts, rungs: Sequence[Rungs]) -> None:
        self._target, self._efforts, self._x = target, efforts, target.case.x
        self._rungs = {one.position: one for one in rungs}
        self._waits = [position for position in self._rungs if efforts.is_wait(position)]

    def run(self, shortest: Sequence[Found]) -> Found:
        """The gentlest that is found, which may be one of the shortest."""
        best = start = self._gentlest(shortest)
        if (ceiling := self._hardest(best)) <= EASY or len(self._rungs) < 2:
            return best
        caps = np.linspace(0, ceiling, CAPS + 1, endpoint=False)[1:]
        most = MOST_STEPS + (ceiling > LARGE)
        tried = self._judge([row for cap in caps[::-1] for row in self._combinations(cap, most)], 0.5)
        best = self._better(best, tried, MOST_STEPS)
        most = MOST_STEPS + (self._hardest(best) > LARGE)
        best = self._better(best, tried, most)
        missed = caps[caps < self._hardest(best)][::-1][:RETRIED_CAPS]
        swapped = self._judge([row for cap in missed for row in self._swaps(tried, cap, most)], 0.5)
        best = self._better(best, swapped, most)
        if best is start:
            return best
        for is_fine in (False, True):
            easier = self._easier(best, is_fine=is_fine)
            # Only a whole grid shows that no change is needless.
            if self._target.budget.allows(1, each=len(easier)):
                best = self._better(best, self._target.judge(easier), most)
            elif not is_fine:
                return start
        return best

    def _combinations(self, cap: float, most: int) -> Iterator[Floats]:
        places = {p: place for p, one in self._rungs.items() if (place := one.best(cap)) is not None}
        strongest = sorted(places, key=lambda p: -self._rungs[p].gains[places[p]])[:STRONGEST]
        for size in range(most, 0, -1):
            for positions in itertools.combinations(strongest, size):
                row = self._x.copy()
                row[list(positions)] = [self._rungs[p].values[places[p]] for p in positions]
                yield row

    def _swaps(self, tried: Judged | None, cap: float, most: int) -> Iterator[Floats]:
        """The nearest miss within a cap, with one step added or exchanged: a change may gain only beside others."""
        if tried is None:
            return
        fits = (self._efforts.steps(tried.rows).max(axis=1) <= cap) & (differs(tried.rows, self._x).sum(axis=1) <= most)
        if not fits.any():
            return
        miss = tried.rows[np.where(fits, tried.lean, -np.inf).argmax()]
        changed = np.flatnonzero(differs(miss, self._x))
        bases = with_values(miss, changed, self._x[changed]) if len(changed) == most else miss[None]
        for base, (position, one) in itertools.product(bases, self._rungs.items()):
            values = one.values[: one.within(cap)][::-1]
            # The furthest values, which lie on both sides, and some on the way to them.
            values = np.union1d(values[:2], values[spread_out(len(values), SWAP_POINTS)][:-1])
            yield from with_values(base, np.full(len(values), position), values)

    def _easier(self, best: Found, *, is_fine: bool) -> Floats:
        """Every combination of some values for each change, none harder than the hardest, and of the case's own."""
        row, cap, tries = best[0], self._hardest(best), {}
        is_roomy = self._target.budget.most is None and differs(row, self._x).sum() <= MOST_STEPS
        points = EASING_POINTS if is_roomy else EASING_POINTS // 2
        for position in np.flatnonzero(differs(row, self._x)).tolist():
            one, own, value = self._rungs[position], self._x[position], row[position]
            values = one.values[: one.within(cap)]
            values = values if np.isnan(own) else values[(values > own) == (value > own)]
            chosen = np.argsort(np.abs(values - value))[:points] if is_fine else spread_out(len(values), points)
            tries[position] = np.append(np.union1d(values[chosen], [value]), own)
        return grid_of(self._x, tries)

    def _judge(self, rows: Sequence[Floats], share: float) -> Judged | None:
        """Of those that are new, and that wait for one thing at most: time does not pass for two at different rates."""
        kept = list({row.tobytes(): row for row in rows}.values())
        matrix = np.array(kept).reshape(-1, len(self._x))
        matrix = matrix[differs(matrix, self._x)[:, self._waits].sum(axis=1) <= 1]
        most = self._target.budget.allows(min(len(matrix), MAX_CELLS // 4 // len(self._x)), share)
        return self._target.judge(matrix[spread_out(len(matrix), most)]) if most else None

    def _better(self, best: Found, judged: Judged | None, most: int) -> Found:
        if judged is None:
            return best
        kept = judged.reached & (differs(judged.rows, self._x).sum(axis=1) <= most)
        return self._gentlest([best, *zip(judged.rows[kept], judged.scores[kept], strict=True)])

    def _gentlest(self, found: Sequence[Found]) -> Found:
        """The least hardest step; then the fewest steps, and the least effort in all."""
        rows = np.array([row for row, _ in found])
        steps = self._efforts.steps(rows)
        return found[int(np.lexsort((steps.sum(axis=1), differs(rows, self._x).sum(axis=1), steps.max(axis=1)))[0])]

    def _hardest(self, found: Found) -> float:
        return float(self._efforts.steps(found[0][None]).max())
