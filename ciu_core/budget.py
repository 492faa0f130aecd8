"""How many rows a heavy model may be given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# Whatever the budget, a feature gets its ends and two points between.
FEWEST_POINTS = 4
# What is worked out once for the decider as a whole may take this many budgets.
WHOLE_BUDGETS = 4
# Partial dependence and interactions, with no budget: the points for a feature, and the rows for each point or pair.
EFFECT_POINTS, EFFECT_ROWS, INTERACTION_ROWS, MOST_PAIRED = 16, 300, 500, 8


def most_for_the_whole(values: Sequence[int], rows: int) -> float:
    """The budget from which the decider as a whole is studied in full, for features with so many values."""
    points, paired = sum(min(count, EFFECT_POINTS + 2) + 2 for count in values), min(len(values), MOST_PAIRED)
    effects, pairs = (
        (points + 1) * min(rows, EFFECT_ROWS),
        (paired * (paired + 1) // 2 + 1) * min(rows, INTERACTION_ROWS),
    )
    return max(effects, pairs) / WHOLE_BUDGETS


@dataclass
class Budget:
    """For one step, such as a survey or a search. With no `most`, all that is wanted is allowed."""

    most: int | None
    spent: int = 0
    is_cut: bool = False

    def allows(self, wanted: int, share: float = 1.0, *, each: int = 1, least: int = 0) -> int:
        """How many of the things wanted, at `each` rows apiece, fit in a share of what is left."""
        if self.most is None:
            return wanted
        allowed = min(wanted, max(int((self.most - self.spent) * share) // max(each, 1), least))
        self.is_cut |= allowed < wanted
        return allowed

    def cap(self, sizes: Sequence[int], share: float = 1.0, *, least: int = FEWEST_POINTS) -> int:
        """The most points for any one feature, so that all fit. Those that want fewer leave theirs to the others."""
        allowed = self.allows(sum(sizes), share, least=sum(min(size, least) for size in sizes))
        ordered = np.sort(np.array(sizes, dtype=int))
        caps = (allowed - (ordered.cumsum() - ordered)) // np.arange(len(ordered), 0, -1)
        return int(caps.max(initial=least))
