"""The search for options: every single change, then pairs, and only then larger sets."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ciu_core.case import MAX_CELLS, with_values
from ciu_core.counterfactuals.effort import LARGE, Efforts
from ciu_core.counterfactuals.gentlest import Gentlest, Rungs, modest_gains
from ciu_core.counterfactuals.ladders import Ladder
from ciu_core.counterfactuals.paring import pare
from ciu_core.counterfactuals.spans import climb, find_edges, narrow, within_band
from ciu_core.counterfactuals.target import Found, Judged, Target, grid_of
from ciu_core.reference import spread_out
from ciu_core.rule import Result
from ciu_core.space import differs
from ciu_core.values import Floats, Value

# Pairs are tried on ever finer grids until one works: the points for each feature, and the rows in all.
PAIR_GRIDS = [(4, 500), (12, 6_000), (32, 40_000)]
ANCHORS = 8
ASCENTS = 4
SWEEP_POINTS = 12
TIGHTENING_POINTS = 64
# A space with no more combinations than this is tried whole before giving up.
SMALL_SPACE = 20_000


@dataclass(frozen=True)
class Option:
    changes: dict[str, Value]
    result: Result
    distance: float
    """The sum of the changes, each in median deviations of its feature; a change of category counts 1."""
    follows: dict[str, Value]
    """The new values of features that are derived from those changed."""
    efforts: dict[str, float] = field(default_factory=dict)
    """How hard each change is, from 0 towards 1."""

    @property
    def hardest(self) -> float:
        return max(self.efforts.values(), default=0.0)

    @property
    def large(self) -> list[str]:
        """The features that would have to move further than a person can be expected to."""
        return [name for name, effort in self.efforts.items() if effort > LARGE]


class Options(list[Option]):
    """The best option first. If there is none, `impossible` tells "nothing would do it" from "nothing was found"."""

    def __init__(self, options: Iterable[Option] = (), *, impossible: bool = False, is_thinned: bool = False) -> None:
        super().__init__(options)
        self.impossible = impossible
        self.is_thinned = is_thinned
        """Whether `most_probes` cut the search short."""
        self.gentlest: Option | None = None
        """If it was asked for, the way whose hardest step is least. It may be one of the options."""


class Search:
    def __init__(self, target: Target, ladders: Sequence[Ladder], efforts: Efforts) -> None:
        self._efforts = efforts
        self._target, self._x, self._ladders = target, target.case.x, [one for one in ladders if len(one.values)]
        # What lies in an empty stretch is never tried, so nothing is known of it.
        self._is_whole = all(
            (one.complete or (one.stepped and len(self._ladders) <= 1))
            and not target.case.decider.space.features[one.position].empty
            for one in ladders
        )
        self._distances = target.case.decider.reference.distances
        self._budget = target.budget
        self._most_rows = MAX_CELLS // 4 // len(self._x)

    def _climb(self) -> list[Judged]:
        """The case itself, and then each ladder."""
        return climb(self._target, [Ladder(0, self._x[:1], None, False), *self._ladders])

    def _rungs(self, own: Judged, climbed: Sequence[Judged]) -> list[Rungs]:
        return [Rungs.of(self._efforts, *pair, own.lean[0]) for pair in zip(self._ladders, climbed, strict=True)]

    def improvements(self, count: int) -> list[Option]:
        own, *climbed = self._climb()
        return self._options(modest_gains(self._rungs(own, climbed), count))

    def run(self, count: int, *, gentlest: bool = False) -> Options:
        target = self._target
        own, *climbed = self._climb()
        if own.reached[0]:
            return Options(self._options([(self._x, own.scores[0])]))
        if self._is_barred():
            return Options(impossible=True)
        found = self._singles(climbed, count)
        # A feature that is enough alone would make its partner needless, or repeat an option.
        enough = {int(differs(row, self._x).argmax()) for row, _ in found}
        rest = [
            (a, b)
            for a, b in zip(self._ladders, climbed, strict=True)
            if not b.reached.any() and a.position not in enough
        ]
        if len(found) < count:
            found += self._pairs(rest, own.lean[0], count - len(found), PAIR_GRIDS[:1] if found else PAIR_GRIDS)
        if not found and len(rest) > 2:
            found = self._sets(rest, count)
        is_small = math.prod(len(ladder.values) + 1 for ladder in self._ladders) <= min(SMALL_SPACE, self._most_rows)
        if not found and is_small and len(rest) > 1:
            is_small = self._budget.allows(1, each=math.prod(len(one.values) + 1 for one in self._ladders)) > 0
        if not found and is_small and len(rest) > 1:
            every = target.judge(
                grid_of(self._x, {one.position: np.append(one.values, self._x[one.position]) for one in self._ladders})
            )
            found = self._tighten(self._best(every, count))
        impossible = not found and is_small and self._is_whole
        options = Options(self._options(found)[:count], impossible=impossible)
        if gentlest and found:
            (options.gentlest,) = self._options([Gentlest(target, self._efforts, self._rungs(own, climbed)).run(found)])
        options.is_thinned = self._budget.is_cut
        return options

    def _is_barred(self) -> bool:
        """Whether a rule before the model decides otherwise, whatever is changed."""
        decider = self._target.case.decider
        free = {ladder.position for ladder in self._ladders} | {one.position for one in decider.derivations}
        for rule in decider.rule.hard_rules:
            if rule.model_says or (decider.rule.position(rule.outcome) == self._target.outcome) != self._target.away:
                break
            is_fixed = not any(decider.space.position(one.feature) in free for one in rule.conditions)
            if is_fixed and rule.holds(decider.space, self._x[None])[0]:
                return True
        return False

    def _singles(self, climbed: Sequence[Judged], count: int) -> list[Found]:
        features = self._target.case.decider.space.features
        found, edges = [], []
        for ladder, one in zip(self._ladders, climbed, strict=True):
            if features[ladder.position].kind != "category":
                if finer := within_band(self._target, ladder, one):
                    ladder, (one,) = finer, climb(self._target, [finer])
                edges += find_edges(self._target, ladder, one)
            elif one.reached.any():
                best = np.where(one.reached, one.lean, -np.inf).argmax()
                found.append((one.rows[best], one.scores[best]))
        narrow(self._target, [edge for edge in edges if not edge.ladder.stepped], 0.8)
        found += [
            (with_values(self._x, np.array([e.ladder.position]), np.array([e.value]))[0], e.scores) for e in edges
        ]
        return self._distinct(found, count)

    def _pairs(
        self, rest: Sequence[tuple[Ladder, Judged]], lean: float, count: int, grids: Sequence[tuple[int, int]]
    ) -> list[Found]:
        strongest = sorted(rest, key=lambda one: -one[1].lean.max())[:64]
        gains = {ladder.position: one.lean.max() - lean for ladder, one in strongest}
        promise = {pair: gains[pair[0]] + gains[pair[1]] for pair in itertools.combinations(gains, 2)}
        for round_, (points, budget) in enumerate(grids):
            tries = {
                ladder.position: self._promising(ladder, one, points, spread=round_ > 0) for ladder, one in strongest
            }
            pairs = sorted(promise, key=lambda pair: -promise[pair])
            sizes = np.cumsum([len(tries[a]) * len(tries[b]) for a, b in pairs])
            wanted = min(budget, self._most_rows, sizes.max(initial=0))
            allowed = self._budget.allows(wanted, 0.5)
            if allowed < wanted and round_:
                # A finer grid for fewer pairs gains little, and larger sets need the rows.
                break
            pairs = pairs[: int(np.searchsorted(sizes, allowed, "right"))]
            judged = self._target.judge_each([grid_of(self._x, {a: tries[a], b: tries[b]}) for a, b in pairs])
            if found := self._distinct([best for one in judged for best in self._best(one, 1)], count):
                return self._tighten(found)
            promise |= {pair: one.lean.max() - lean for pair, one in zip(pairs, judged, strict=True)}
        return []

    def _promising(self, ladder: Ladder, climbed: Judged, points: int, *, spread: bool) -> Floats:
        """The rungs that do better alone than any nearer one; and, to catch interactions, some from all over."""
        if len(ladder.values) <= points:
            return ladder.values
        order = np.lexsort((-climbed.lean, self._distances(climbed.rows, self._x)))
        leans = climbed.lean[order]
        records = order[np.append(True, leans[1:] > np.maximum.accumulate(leans)[:-1])][::-1]
        share = points // 2 if spread else points
        chosen = records[spread_out(len(records), share)]
        others = spread_out(len(ladder.values), points - len(chosen)) if spread else chosen
        return ladder.values[np.union1d(chosen, others)]

    def _sets(self, rest: Sequence[tuple[Ladder, Judged]], count: int) -> list[Found]:
        """Start from each feature's best value, and from reference cases that reach the target; climb, then pare."""
        target, reference = self._target, self._target.case.decider.reference
        leans = target.case.decider.rule.margin(reference.scores, target.outcome) * (-1 if target.away else 1)
        clearest = np.argsort(-leans, kind="stable")[: self._budget.allows(ANCHORS, 0.2, least=1)]
        starts, anchors = (
            np.tile(self._x, (1 + len(clearest), 1)),
            reference.space.amounts(reference.scored_rows[clearest]),
        )
        for ladder, one in rest:
            allowed = np.append(self._x[ladder.position], ladder.values)
            gaps = np.nan_to_num(np.abs(anchors[:, ladder.position, None] - allowed), nan=np.inf)
            starts[:, ladder.position] = [ladder.values[one.lean.argmax()], *allowed[gaps.argmin(axis=1)]]
        judged = target.judge(starts)
        points = max(min(SWEEP_POINTS, self._most_rows // len(rest)), 2)
        tries = {
            one.position: np.append(one.values[spread_out(len(one.values), points)], self._x[one.position])
            for one, _ in rest
        }
        for _ in range(ASCENTS):
            if judged.reached.any() or not self._budget.allows(1, 0.7, each=sum(len(v) + 1 for v in tries.values())):
                break
            top = judged.rows[judged.lean.argmax()]
            sweeps = target.judge_each([with_values(top, np.full(len(v), p), v) for p, v in tries.items()])
            jumps = np.tile(top, (len(sweeps), 1))
            for rank, (position, sweep) in enumerate(
                sorted(zip(tries, sweeps, strict=True), key=lambda s: -s[1].lean.max())
            ):
                jumps[rank:, position] = sweep.rows[sweep.lean.argmax(), position]
            judged = target.judge(jumps)
        return self._tighten(self._best(target.judge(pare(target, judged.rows[judged.reached][:ANCHORS])), count))

    def _tighten(self, given: Sequence[Found]) -> list[Found]:
        """Move each change back towards the case's own value for as long as the target is still reached."""
        found, ladders = list(given), {ladder.position: ladder for ladder in self._ladders}
        active = list(range(len(found)))
        sizes = [int(differs(row, self._x).sum()) for row, _ in found]
        for _ in range(min(max(sizes, default=0), 6)):
            batches = [self._nearer(found[i][0], ladders) for i in active]
            if self._budget.most:
                cap = self._budget.cap(list(map(len, batches)), 0.7, least=0)
                batches = [rows[spread_out(len(rows), cap)] for rows in batches]
            better = {i: self._best(one, 1) for i, one in zip(active, self._target.judge_each(batches), strict=True)}
            active = [i for i in active if better[i]]
            for i in active:
                found[i] = better[i][0]
        # Each change of a pair was tried alone. In a larger set, tightening one change can make another needless.
        is_moved = any(new is not old for new, old in zip(found, given, strict=True))
        if max(sizes, default=0) > 2 and (is_moved or not self._budget.is_cut):
            return self._best(self._target.judge(pare(self._target, np.array([row for row, _ in found]))), len(found))
        return self._distinct(found, len(found))

    def _nearer(self, row: Floats, ladders: dict[int, Ladder]) -> Floats:
        batches = [np.empty((0, len(row)))]
        for position in np.flatnonzero(differs(row, self._x)).tolist():
            values = ladders[position].values
            rows = with_values(row, np.full(len(values), position), values)
            rows = rows[self._distances(rows, self._x) < self._distances(row[None], self._x)[0]]
            batches.append(rows[spread_out(len(rows), TIGHTENING_POINTS)])
        return np.concatenate(batches)

    def _best(self, judged: Judged, count: int) -> list[Found]:
        return self._distinct(list(zip(judged.rows[judged.reached], judged.scores[judged.reached], strict=True)), count)

    def _distinct(self, found: Sequence[Found], count: int) -> list[Found]:
        """Fewest changes first, then nearest; and none that changes all the features that a better one does."""
        if not found:
            return []
        rows = np.array([row for row, _ in found])
        changed = differs(rows, self._x)
        kept: list[int] = []
        for i in np.lexsort((self._distances(rows, self._x), changed.sum(axis=1))).tolist():
            if len(kept) == count:
                break
            if not any((changed[i] >= changed[k]).all() for k in kept):
                kept.append(i)
        return [found[i] for i in kept]

    def _options(self, found: Sequence[Found]) -> list[Option]:
        case, options = self._target.case, []
        for row, scores in found:
            followed = case.follow(row[None])[0]
            changes, follows = case.decider.space.changes(row, self._x), case.decider.space.changes(followed, row)
            distance = float(self._distances(row[None], self._x)[0])
            steps = self._efforts.steps(row[None])[0]
            efforts = {name: float(steps[case.decider.space.position(name)]) for name in changes}
            options.append(Option(changes, case.results(row[None], scores[None])[0], distance, follows, efforts))
        return options
