"""One row in front of a decider."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ciu_core.derived import Derivation
from ciu_core.models import Model
from ciu_core.reference import Reference
from ciu_core.rule import Result, Rule
from ciu_core.space import Space
from ciu_core.values import Floats, Indices

# The most numbers in one table handed to the model: 256 MB of floats.
MAX_CELLS = 32_000_000


@dataclass(frozen=True)
class Decider:
    """A model with its decision rule, on encoded rows."""

    model: Model
    rule: Rule
    space: Space
    reference: Reference
    derivations: tuple[Derivation, ...]
    most_probes: int | None = None
    """About the most rows that one step may give the model."""

    def scores(self, rows: Floats) -> Floats:
        if not len(rows):
            return np.empty((0, max(len(self.model.outcomes), 1)))
        before = [one.holds(self.space, rows) for one in self.rule.hard_rules if not one.model_says]
        if np.any(before):
            # A rule before the model may be there to keep from it what it cannot take, such as a gap.
            strange = np.any(before, axis=0)[:, None] & self.reference.never_seen(rows)
            rows = np.where(strange, self.reference.typical_row, rows)
        return self.model.scores(self.space.frame(rows))

    def rule_bounds(self, position: int) -> Floats:
        """The numbers with which hard rules compare a feature."""
        conditions = [
            one for rule in self.rule.hard_rules for one in rule.conditions if one.feature == self.space.names[position]
        ]
        return np.array([bound for condition in conditions for bound in condition.bounds(self.space)])

    def results(self, rows: Floats, scores: Floats | None = None) -> list[Result]:
        return self.rule.results(self.space, rows, self.scores(rows) if scores is None else scores)


@dataclass(frozen=True)
class Case:
    decider: Decider
    x: Floats

    def follow(self, rows: Floats) -> Floats:
        """Variations of the case, with derived features brought into line with their sources."""
        rows = rows.copy() if self.decider.derivations else rows
        for derivation in self.decider.derivations:
            derivation.follow(rows, self.x)
        return rows

    def divides_by_zero(self, rows: Floats) -> NDArray[np.bool_]:
        """Which rows newly set the divisor of a derived ratio to zero."""
        divisors = [one.sources[1] for one in self.decider.derivations if one.definition.operation == "ratio"]
        return np.asarray(((rows[:, divisors] == 0) & (self.x[divisors] != 0)).any(axis=1))

    def varied(self, positions: Indices, values: Floats) -> Floats:
        """Copies of the case, each with one feature set to one value."""
        return self.follow(with_values(self.x, positions, values))

    def vary(self, positions: Indices, values: Floats) -> Floats:
        """The scores of `varied`, in bounded memory."""
        size = max(MAX_CELLS // len(self.x), 1)
        parts = [slice(start, start + size) for start in range(0, max(len(values), 1), size)]
        return np.concatenate([self.decider.scores(self.varied(positions[part], values[part])) for part in parts])

    def scores(self, rows: Floats) -> Floats:
        return self.decider.scores(self.follow(rows))

    def results(self, rows: Floats, scores: Floats | None = None) -> list[Result]:
        return self.decider.results(self.follow(rows), scores)


def with_values(row: Floats, positions: Indices, values: Floats) -> Floats:
    rows = np.empty((len(values), len(row)))
    rows[:] = row
    rows[np.arange(len(values)), positions] = values
    return rows
