"""One row in front of the model."""

from dataclasses import dataclass

import numpy as np

from ciu_core.features import Floats, Indices
from ciu_core.models import Model
from ciu_core.rule import Rule
from ciu_core.space import Space

# The most numbers in one table handed to the model: 128 MB of floats.
MAX_CELLS = 16_000_000


@dataclass(frozen=True)
class Case:
    model: Model
    rule: Rule
    space: Space
    x: Floats

    def scores(self, rows: Floats) -> Floats:
        return self.model.scores(self.space.frame(rows))

    def decide(self, rows: Floats) -> tuple[Indices, Floats]:
        """The outcome's position and the scores, for each row."""
        scores = self.scores(rows)
        return self.rule.decide(scores), scores

    def vary(self, positions: Indices, values: Floats) -> Floats:
        """Scores for copies of the case, each with one feature set to one value."""
        size = max(MAX_CELLS // len(self.x), 1)
        parts = []
        for start in range(0, len(values), size):
            part = slice(start, start + size)
            rows = np.tile(self.x, (len(values[part]), 1))
            rows[np.arange(len(rows)), positions[part]] = values[part]
            parts.append(self.scores(rows))
        return np.concatenate(parts)
