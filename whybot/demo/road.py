"""A road with four lanes of lorries, and an agent that learns by Q-learning to cross it."""

import random
from collections import defaultdict
from dataclasses import dataclass, field

LANES, WIDTH, HOME = 4, 5, 2
MOVES = {"forward": (1, 0), "wait": (0, 0), "left": (0, -1), "right": (0, 1)}
TRAFFIC, SIGHT = 0.28, 3
REWARDS = {"hit": -10.0, "home": 10.0, "across": 4.0, None: -0.2}
DISCOUNT, EXPLORATION, LONGEST_CROSSING = 0.95, 0.3, 30

View = tuple[int, int, str, str, int, str]
SENSES = ("next_lane", "own_lane", "left_square", "right_square", "lanes_left", "home")


@dataclass
class Road:
    chance: random.Random
    row: int = 0
    """0 is the near kerb, and the far one comes after the last lane."""
    column: int = HOME
    time: int = 0
    _lorries: dict[tuple[int, int], bool] = field(default_factory=dict)

    def _has_lorry(self, row: int, column: int, ahead: int) -> bool:
        """Lorries move a square at each step, to the right in odd lanes and to the left in even ones."""
        place = (row, column + (self.time + ahead) * (-1 if row % 2 else 1))
        if place not in self._lorries:
            self._lorries[place] = 0 < row <= LANES and self.chance.random() < TRAFFIC
        return self._lorries[place]

    def view(self) -> View:
        def steps_until_lorry(row: int) -> int:
            return next((n for n in range(1, SIGHT) if self._has_lorry(row, self.column, n)), SIGHT)

        def side(column: int) -> str:
            return "free" if 0 <= column < WIDTH and not self._has_lorry(self.row, column, 1) else "blocked"

        home = "ahead" if self.column == HOME else "left" if self.column > HOME else "right"
        lanes = (steps_until_lorry(self.row + 1), steps_until_lorry(self.row))
        return *lanes, side(self.column - 1), side(self.column + 1), LANES - self.row, home

    def step(self, action: str) -> str | None:
        """How the crossing ended, if it did."""
        self.row += MOVES[action][0]
        self.column = min(max(self.column + MOVES[action][1], 0), WIDTH - 1)
        self.time += 1
        if self._has_lorry(self.row, self.column, 0):
            return "hit"
        return None if self.row <= LANES else "home" if self.column == HOME else "across"


def learn(crossings: int) -> dict[View, list[float]]:
    """The value of each action, for each view of the road."""
    chance = random.Random(0)
    values: dict[View, list[float]] = defaultdict(lambda: [0.0] * len(MOVES))
    tries: dict[tuple[View, int], int] = defaultdict(int)
    for _ in range(crossings):
        road = Road(chance, chance.randrange(LANES + 1), chance.randrange(WIDTH))
        view, ending = road.view(), None
        while not ending and road.time < LONGEST_CROSSING:
            own = values[view]
            action = chance.randrange(len(own)) if chance.random() < EXPLORATION else own.index(max(own))
            ending = road.step(list(MOVES)[action])
            tries[view, action] += 1
            rate, view = tries[view, action] ** -0.6, view if ending else road.view()
            own[action] += rate * (REWARDS[ending] + (0 if ending else DISCOUNT * max(values[view])) - own[action])
    return dict(values)
