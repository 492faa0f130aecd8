"""The outcome that a search is after."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.budget import Budget
from ciu_core.case import Case
from ciu_core.values import Floats

Found = tuple[Floats, Floats]
"""A row that reaches the target, and its scores."""


class Judged(NamedTuple):
    rows: Floats
    scores: Floats
    reached: NDArray[np.bool_]
    lean: Floats
    """Higher is nearer to the target, or further into it."""


@dataclass(frozen=True)
class Target:
    case: Case
    outcome: int
    away: bool = False
    """Any outcome but this one will do."""
    bounds: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    """The range within which each derived feature must stay as it follows its sources."""

    @cached_property
    def budget(self) -> Budget:
        """Of the one search that this target is made for."""
        return Budget(self.case.decider.most_probes)

    def judge(self, rows: Floats) -> Judged:
        self.budget.spent += len(rows)
        decider, followed = self.case.decider, self.case.follow(rows)
        scores = decider.scores(followed)
        outcomes, fired = decider.rule.decide(decider.space, followed, scores)
        reached = (outcomes == self.outcome) != self.away
        lean = decider.rule.margin(scores, self.outcome) * (-1 if self.away else 1)
        # No score gets past a hard rule, so escaping one counts for more than any gain in score.
        lean = lean - ((fired >= 0) & ~reached) * (1 + 4 * np.ptp(decider.reference.scores))
        reached &= ~self.case.divides_by_zero(rows)
        for position, (low, high) in self.bounds.items():
            amounts = decider.space.features[position].amounts(followed[:, position])
            reached &= ~((amounts < low) | (amounts > high))
        return Judged(rows, scores, reached, lean)

    def judge_each(self, batches: list[Floats]) -> list[Judged]:
        """Several batches, in one call of the model."""
        if not batches:
            return []
        edges = np.cumsum([len(batch) for batch in batches])[:-1]
        parts = (np.split(part, edges) for part in self.judge(np.concatenate(batches)))
        return [Judged(*one) for one in zip(*parts, strict=True)]


def grid_of(x: Floats, tries: Mapping[int, Floats]) -> Floats:
    """Copies of a row with every combination of some features' values."""
    combinations = np.stack(np.meshgrid(*tries.values(), indexing="ij", copy=False), axis=-1).reshape(-1, len(tries))
    rows = np.tile(x, (len(combinations), 1))
    rows[:, list(tries)] = combinations
    return rows
