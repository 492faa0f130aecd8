"""Walks from background rows to a case, one feature at a time. A feature's mean step is its Shapley value."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ciu_core.budget import Budget
from ciu_core.case import MAX_CELLS, Case, Decider
from ciu_core.contributions.background import Background
from ciu_core.space import differs
from ciu_core.values import Floats, Indices

# The background has this many rows over the root of the number of features, within a least and a most.
ROWS, FEWEST_ROWS, MOST_ROWS = 240, 16, 128
# With fewer rows than this, the single-feature curves are the better guide.
FEWEST_WORTH_WALKING = 8
# Every order of the features is walked if that makes no more walks than this.
ALL_ORDERS = 16_000


@dataclass(frozen=True)
class Pushes:
    """On the model's own scale, with a column for each score."""

    own: Floats
    features: Floats
    """A derived feature moves with its sources, which get the credit, so these add up."""
    wholes: dict[str, Floats]
    """Each set of features that was asked for, as one."""


@dataclass(frozen=True)
class Walks:
    background: Background
    movers: Indices
    """The features that are not derived."""
    starts: Indices
    """Each walk's row of the background."""
    orders: Indices
    """The features of each walk, in their order."""
    ranks: Indices
    """At which of its steps each walk moves each feature. A derived one has the case's value until a source moves."""
    tags: NDArray[np.uint64]
    """A random number for each value of the background. Their sum tells one mixed row from another."""
    is_thinned: bool

    @classmethod
    def of(cls, decider: Decider) -> "Walks | None":
        """None if the model is too heavy."""
        count, budget = len(decider.space.features), Budget(decider.most_probes)
        movers = np.setdiff1d(np.arange(count), np.array([one.position for one in decider.derivations], dtype=np.intp))
        wanted = int(np.clip(ROWS / np.sqrt(len(movers)), FEWEST_ROWS, MOST_ROWS))
        if (most := budget.allows(wanted, each=2 * len(movers))) < FEWEST_WORTH_WALKING:
            return None
        background = Background.of(decider.reference, most, Budget(budget.most).allows(2 * most, each=2 * len(movers)))
        rows, random = len(background.rows), np.random.RandomState(0)
        is_small = math.factorial(min(len(movers), 10)) * rows <= ALL_ORDERS
        if is_small and rows * 2 ** len(movers) <= (decider.most_probes or math.inf):
            orders = np.tile(np.array(list(permutations(movers))), (rows, 1))
        else:
            # An order with its reverse is exact for whatever two features do together.
            forward = movers[_unlike_orders(rows * max(most // rows, 1), len(movers), random)].reshape(
                rows, -1, len(movers)
            )
            orders = np.concatenate([forward, forward[..., ::-1]], axis=1).reshape(-1, len(movers))
        ranks = np.full((len(orders), count), -1)
        np.put_along_axis(ranks, orders, np.arange(len(movers)), axis=1)
        levels = np.column_stack([np.unique(column, return_inverse=True)[1] for column in background.rows.T])
        tags = np.take_along_axis(random.randint(0, 2**64, levels.shape, dtype=np.uint64), levels, axis=0)
        starts = np.arange(rows).repeat(len(orders) // rows)
        return cls(background, movers, starts, orders, ranks, tags, budget.is_cut)

    @property
    def most_probes(self) -> int:
        """For one case."""
        return min(self.orders.size, len(self.background.rows) * 2 ** min(len(self.movers), 20))

    def pushes(self, case: Case, wholes: Mapping[str, Sequence[int]] | None = None) -> Pushes:
        """One call of the model, unless the table is very wide. A row that several walks pass is scored once."""
        tags = np.where(differs(self.background.rows, case.x), self.tags, np.uint64(0))
        keys = np.zeros((len(self.orders), len(self.movers) + 1), dtype=np.uint64)
        keys[:, :-1] = tags[self.starts[:, None], self.orders[:, ::-1]].cumsum(axis=1)[:, ::-1]
        stops, distinct = pd.factorize(keys.ravel())
        places = np.empty(len(distinct), dtype=np.intp)
        places[stops] = np.arange(len(stops))
        stops = stops.reshape(keys.shape)
        weights = self.background.weights[self.starts] * len(self.background.rows) / len(self.starts)
        jumps = {name: self._jumps(case, positions, stops, weights) for name, positions in (wholes or {}).items()}
        batches = self._batches(case, places, [rows for rows, _ in jumps.values()])
        scores = np.concatenate([case.decider.scores(rows) for rows in batches])
        steps = np.diff(scores[stops], axis=1) * weights[:, None, None]
        features = np.column_stack(
            [np.bincount(self.orders.ravel(), one.ravel(), len(case.x)) for one in steps.transpose(2, 0, 1)]
        )
        jumped = np.split(scores, np.cumsum([len(places), *(len(rows) for rows, _ in jumps.values())]))[1:]
        found = {
            name: shares @ (after[len(shares) :] - after[: len(shares)])
            for (name, (_, shares)), after in zip(jumps.items(), jumped, strict=False)
        }
        return Pushes(scores[stops[0, -1]], features.astype(float), found)

    def _rows(self, case: Case, walks: Indices, steps: Indices) -> Floats:
        return np.where(self.ranks[walks] < steps[:, None], case.x, self.background.rows[self.starts[walks]])

    def _batches(self, case: Case, places: Indices, extra: list[Floats]) -> Iterator[Floats]:
        size = max(MAX_CELLS // 4 // len(case.x), 1)
        for start in range(0, len(places), size):
            rows = case.follow(self._rows(case, *np.divmod(places[start : start + size], len(self.movers) + 1)))
            yield np.concatenate([rows, *extra]) if extra and start + size >= len(places) else rows

    def _jumps(self, case: Case, positions: Sequence[int], stops: Indices, weights: Floats) -> tuple[Floats, Floats]:
        """Rows before and then after some features move as one, where the first of them would; and the weights."""
        movers = sources(case.decider, positions)
        steps = self.ranks[:, movers[0]]
        pairs = stops[np.arange(len(steps)), steps] * len(self.background.rows) + self.starts
        _, walks, back = np.unique(pairs, return_index=True, return_inverse=True)
        # A derived feature on its own is moved by itself, as it is for its importance.
        is_direct = len(positions) == 1 and positions[0] not in movers
        moved = list(positions) if is_direct else movers
        rows = np.tile(self._rows(case, walks, steps[walks]), (2, 1))
        rows = case.follow(rows) if is_direct else rows
        rows[: len(walks), moved] = self.background.rows[self.starts[walks]][:, moved]
        rows[len(walks) :, moved] = case.x[moved]
        return rows if is_direct else case.follow(rows), np.bincount(back, weights).astype(float)


def _unlike_orders(count: int, length: int, random: np.random.RandomState) -> Indices:
    """The orders of the coordinates of vectors that are at right angles, which are more unlike than random ones."""
    blocks = np.linalg.qr(random.randn(-(-count // length), length, min(length, count)))[0]
    # The factorisation fixes the sign of some coordinates, which would favour some orders.
    vectors = blocks.transpose(0, 2, 1).reshape(-1, length)[:count] * random.choice([-1, 1], (count, 1))
    return np.asarray(vectors.argsort())


def sources(decider: Decider, positions: Sequence[int]) -> list[int]:
    """These features, with each that is derived replaced by those that it comes from in the end."""
    found = set(positions)
    for one in reversed(decider.derivations):
        if one.position in found:
            found = found - {one.position} | set(one.sources)
    return sorted(found)
