"""The decision rule: how scores become an outcome."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ciu_core.errors import InputError
from ciu_core.features import Floats, Indices, find_name


@dataclass(frozen=True)
class Cutoff:
    """`outcome` is decided when its score is `at_least` this; otherwise the best of the others is."""

    outcome: str
    at_least: float


@dataclass(frozen=True)
class Result:
    """What the decider makes of one row. A regressor has no outcome and no `scores`, only an `estimate`."""

    outcome: str | None
    scores: dict[str, float]
    estimate: float | None = None


@dataclass(frozen=True)
class Rule:
    outcomes: tuple[str, ...]
    cutoff: Cutoff | None = None

    def position(self, outcome: Any) -> int:
        position = find_name(outcome, self.outcomes)
        if position is None:
            known = f"the outcomes are {', '.join(self.outcomes)}" if self.outcomes else "a regressor has none"
            raise InputError(f"{outcome!r} is not an outcome; {known}")
        return position

    def decide(self, scores: Floats) -> Indices:
        """The position of the outcome for each row of scores."""
        if self.cutoff is None:
            return np.asarray(scores.argmax(axis=1))
        position = self.position(self.cutoff.outcome)
        others = scores.copy()
        others[:, position] = -np.inf
        # Seven trees in ten must meet a cutoff of 0.7, however the sum was rounded.
        return np.where(scores[:, position] >= self.cutoff.at_least - 1e-12, position, others.argmax(axis=1))

    def results(self, scores: Floats) -> list[Result]:
        if not self.outcomes:
            return [Result(None, {}, estimate) for estimate in scores[:, 0].tolist()]
        return [
            Result(self.outcomes[position], dict(zip(self.outcomes, row, strict=True)))
            for position, row in zip(self.decide(scores).tolist(), scores.tolist(), strict=True)
        ]
