"""Choosing the few rules that together imitate the decider best."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ciu_core.conditions import Condition
from ciu_core.values import Indices
from ciu_core.whole.splits import MOST_CONDITIONS, Path

MOST_RULES, MOST_CANDIDATES, MOST_PARTS, ROUNDS = 9, 400, 600, 3
# The share of the rows that a condition must set right to be worth reading; a rule counts as two more. Strict first.
PRICES = (0.0015, 0.0006, 0.0002)
LEAST_GAIN = 2 * PRICES[-1]
# Longer rules are worth it to get a close imitation closer, up to a point; and not to gain a little on a loose one.
CLOSE, CLOSE_ENOUGH, SLACK = 0.95, 0.965, 0.025

Mask = NDArray[np.bool_]


class Chooser:
    def __init__(
        self, holds: Callable[[Condition], Mask], paths: list[Path], outcomes: Indices, otherwise: int
    ) -> None:
        self._holds, self._otherwise, self._size = cache(holds), otherwise, len(outcomes)
        # For each row and outcome: whether giving it that outcome, and not `otherwise`, sets it right or wrong.
        right = np.eye(outcomes.max() + 1, dtype=np.float32)[outcomes]
        self._gains = (right - right[:, [otherwise]]) / len(outcomes)
        self._baseline = float(right[:, otherwise].mean())
        self._parts = [one for one, _ in Counter(one for path in paths for one in path).most_common(MOST_PARTS)]
        self._part_table = self._table([(one,) for one in self._parts])

    def _fits(self, path: Path) -> Mask:
        return np.asarray(np.logical_and.reduce([np.ones(self._size, bool), *map(self._holds, path)]))

    def _table(self, paths: list[Path]) -> Any:
        return np.array([self._fits(path) for path in paths], dtype=np.float32).reshape(-1, self._size)

    def promising(self, paths: list[Path]) -> list[Path]:
        """The best, and a fair spread of the rest that do any good."""
        paths = list(dict.fromkeys(path for path in paths if path))
        gains = np.array([(self._fits(path) @ self._gains).max() for path in paths])
        useful = [paths[place] for place in np.argsort(-gains, kind="stable") if gains[place] >= LEAST_GAIN]
        rest = useful[MOST_CANDIDATES // 2 :]
        return useful[: MOST_CANDIDATES // 2] + rest[:: max(2 * len(rest) // MOST_CANDIDATES, 1)]

    def simplest(self, paths: list[Path]) -> tuple[list[tuple[Path, int]], float]:
        """The shortest of a few refined sets that is nearly as good as the best; and the price at which it was made."""
        sets = {price: self.choose(paths, price, refine=True) for price in PRICES}
        agreements = {price: self._baseline + self._gained(rules).sum() for price, rules in sets.items()}
        best = max(agreements.values())
        enough = min(best, CLOSE_ENOUGH) if best >= CLOSE else best - SLACK
        return next((sets[price], price) for price in PRICES if agreements[price] >= enough)

    def choose(self, paths: list[Path], price: float, *, refine: bool = False) -> list[tuple[Path, int]]:
        """Greedily; then each rule is chosen again given the others, as an early broad one may shut out better ones."""
        table, costs = self._table(paths), np.array([[_cost(path, price)] for path in paths])
        slots: list[tuple[Path, int] | None] = [None] * MOST_RULES
        for slot in [*range(MOST_RULES)] * ROUNDS if paths else ():
            gains = self._gains_at(slots, slot)
            worth = table @ gains - costs
            worth[:, self._otherwise] = -1
            place, outcome = np.unravel_index(worth.argmax(), worth.shape)
            starts = filter(None, [slots[slot], (paths[place], int(outcome))])
            rules = [(self._refined(path, gains[:, to], price) if refine else path, to) for path, to in starts]
            values = [self._fits(path) @ gains[:, to] - _cost(path, price) for path, to in rules]
            slots[slot] = rules[np.argmax(values)] if max(values) > 0 else None
        return list(filter(None, slots))

    def _gained(self, rules: Sequence[tuple[Path, int] | None]) -> Any:
        """For each row, by the first rule that fits it."""
        gained = np.zeros(self._size, np.float32)
        for path, outcome in filter(None, reversed(rules)):
            gained = np.where(self._fits(path), self._gains[:, outcome], gained)
        return gained

    def _gains_at(self, slots: list[tuple[Path, int] | None], slot: int) -> Any:
        """What the later rules make of each row is the gain to beat, and the earlier rules' rows are taken."""
        now = self._gained(slots[slot + 1 :])
        is_open = ~self._table([path for path, _ in filter(None, slots[:slot])]).any(axis=0)
        return (self._gains - now[:, None]) * is_open[:, None]

    def _refined(self, path: Path, gains: Any, price: float) -> Path:
        """Drop, swap or add one condition at a time, for as long as that helps."""
        while True:
            bases = [path, *(path[:place] + path[place + 1 :] for place in range(len(path)))]
            weighted = self._table(bases) * gains
            options = [(float(row.sum()), base) for row, base in zip(weighted, bases, strict=True) if base]
            for base, row in zip(bases, weighted @ self._part_table.T, strict=True):
                options += [(float(row.max()), (*base, self._parts[row.argmax()]))] * (len(base) < MOST_CONDITIONS)
            gain, best = max(options, key=lambda option: option[0] - _cost(option[1], price))
            if gain - _cost(best, price) <= options[0][0] - _cost(path, price) + 0.5 / self._size:
                return path
            path = best


def _cost(path: Path, price: float) -> float:
    return price * (len(path) + 2)
