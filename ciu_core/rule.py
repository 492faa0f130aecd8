"""The decision rule: how scores, and any hard rules, become an outcome."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.conditions import Condition
from ciu_core.errors import InputError, about
from ciu_core.space import Space
from ciu_core.values import Floats, Indices, find_name, name_of

# Seven trees in ten must meet a cutoff of 0.7, however the sum was rounded.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Cutoff:
    """`outcome` is decided when its score is `at_least` this; otherwise the best of the others is."""

    outcome: str
    at_least: float


@dataclass(frozen=True)
class Bands:
    """Outcomes by the range in which one score falls: that of the class `score`, or a regressor's estimate.

    >>> Bands({"approve": 0.8, "refer": 0.5}, otherwise="decline", score="repaid")
    """

    at_least: Mapping[str, float]
    otherwise: str
    score: str | None = None

    @cached_property
    def floors(self) -> dict[str, float]:
        """Each band's lowest score, from the top band down."""
        return {**dict(sorted(self.at_least.items(), key=lambda band: -band[1])), self.otherwise: -math.inf}

    def edges(self, outcome: str) -> tuple[float, float]:
        floor = self.floors[outcome]
        return floor, min((other for other in self.floors.values() if other > floor), default=math.inf)


@dataclass(frozen=True)
class HardRule:
    """Decides `outcome` when all its conditions hold: before the model, or after it if `model_says` names outcomes.

    >>> HardRule("applicants must be adults", [Condition("age", "below", 18)], outcome="no")
    """

    text: str
    conditions: Sequence[Condition]
    outcome: str
    model_says: Sequence[str] = ()

    def holds(self, space: Space, rows: Floats) -> NDArray[np.bool_]:
        tests = (one.holds(space, rows, decides=True) for one in self.conditions)
        return reduce(np.logical_and, tests, np.ones(len(rows), bool))


@dataclass(frozen=True)
class Result:
    """What the decider makes of one row. A regressor has an `estimate`, no `scores`, and an outcome only by bands."""

    outcome: str | None
    scores: dict[str, float]
    estimate: float | None = None
    rule: HardRule | None = None
    """The hard rule that decided, if one did."""
    outcome_by_score: str | None = None


@dataclass(frozen=True)
class Rule:
    classes: tuple[str, ...]
    """What the model scores."""
    cutoff: Cutoff | None = None
    bands: Bands | None = None
    hard_rules: tuple[HardRule, ...] = ()

    @classmethod
    def checked(cls, classes: tuple[str, ...], cutoff: Cutoff | Bands | None, hard_rules: Sequence[HardRule]) -> "Rule":
        """A rule in which every class is spelled as the model spells it, and the rules before the model come first."""
        rule = plain = cls(classes)
        with about("cutoff"):
            if isinstance(cutoff, Cutoff):
                rule = cls(classes, Cutoff(plain.name(cutoff.outcome), cutoff.at_least))
            elif cutoff is not None:
                if len(set(cutoff.floors.values())) != len(cutoff.at_least) + 1 or not cutoff.at_least:
                    raise InputError("expected one band or more above `otherwise`, each with its own name and floor")
                if classes and cutoff.score is None:
                    raise InputError(f"expected `score`, the class whose score is banded: {' or '.join(classes)}")
                rule = cls(
                    classes, bands=replace(cutoff, score=plain.name(cutoff.score) if cutoff.score is not None else None)
                )
        spelled = []
        for place, one in enumerate(hard_rules):
            with about("rules", place):
                if not rule.outcomes:
                    raise InputError("a regressor has no outcome for a rule to decide; give it bands")
                known = find_name(one.outcome, rule.outcomes) is not None
                outcome = rule.name(one.outcome) if known else name_of(one.outcome)
                spelled.append(
                    HardRule(one.text, tuple(one.conditions), outcome, tuple(map(rule.name, one.model_says)))
                )
        return replace(rule, hard_rules=tuple(sorted(spelled, key=lambda one: bool(one.model_says))))

    @cached_property
    def scored_outcomes(self) -> tuple[str, ...]:
        """The outcomes that scores alone can give."""
        return tuple(self.bands.floors) if self.bands else self.classes

    @cached_property
    def outcomes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.scored_outcomes, *(one.outcome for one in self.hard_rules)]))

    def line(self, outcome: str | None, *, probabilistic: bool) -> Cutoff | None:
        """The cutoff. Between two chances with none, the likelier wins, which is a cutoff of a half for either."""
        is_even = probabilistic and not self.bands and len(self.classes) == 2
        return self.cutoff or (Cutoff(outcome or self.classes[-1], 0.5) if is_even else None)

    def position(self, outcome: Any) -> int:
        position = find_name(outcome, self.outcomes)
        if position is None:
            raise InputError(
                f"expected an outcome ({', '.join(self.outcomes) or 'a regressor has none'}), got {outcome!r}"
            )
        return position

    def name(self, outcome: Any) -> str:
        return self.outcomes[self.position(outcome)]

    @cached_property
    def band_column(self) -> int:
        return self.classes.index(self.bands.score) if self.bands and self.bands.score else 0

    def by_score(self, scores: Floats) -> Indices:
        """The position of the outcome for each row of scores, before any hard rule."""
        if self.bands:
            floors = np.array(list(self.bands.floors.values()))
            return np.asarray(
                (scores[:, self.band_column, None] >= floors * (1 - _ROUNDING * np.sign(floors))).argmax(axis=1)
            )
        if self.cutoff is None:
            return np.asarray(scores.argmax(axis=1))
        position = self.classes.index(self.cutoff.outcome)
        others = scores.copy()
        others[:, position] = -np.inf
        return np.where(scores[:, position] >= self.cutoff.at_least - _ROUNDING, position, others.argmax(axis=1))

    def decide(self, space: Space, rows: Floats, scores: Floats) -> tuple[Indices, Indices]:
        """For each row, the position of its outcome, and of the first hard rule that applies, or -1."""
        by_score = self.by_score(scores)
        outcomes, fired = by_score.copy(), np.full(len(scores), -1)
        for place, one in reversed(list(enumerate(self.hard_rules))):
            applies = one.holds(space, rows)
            if one.model_says:
                applies &= np.isin(by_score, [self.position(name) for name in one.model_says])
            outcomes[applies], fired[applies] = self.position(one.outcome), place
        return outcomes, fired

    def margin(self, scores: Floats, position: int) -> Floats:
        """How far each row's score is inside the outcome's region (positive), or short of it (negative)."""
        if position >= len(self.scored_outcomes):
            return np.zeros(len(scores))
        if self.bands:
            floor, ceiling = self.bands.edges(self.outcomes[position])
            return np.minimum(scores[:, self.band_column] - floor, ceiling - scores[:, self.band_column])
        rivals, margin = set(range(len(self.classes))) - {position}, np.full(len(scores), np.inf)
        if self.cutoff:
            gated = self.classes.index(self.cutoff.outcome)
            if gated == position:
                return np.asarray(scores[:, gated] - self.cutoff.at_least)
            rivals, margin = rivals - {gated}, self.cutoff.at_least - scores[:, gated]
        # One outcome's loss is another's gain, so they meet half way.
        return np.asarray(np.min([margin, *((scores[:, position] - scores[:, r]) / 2 for r in rivals)], axis=0))

    def results(self, space: Space, rows: Floats, scores: Floats) -> list[Result]:
        if not self.outcomes:
            return [Result(None, {}, estimate) for estimate in scores[:, 0].tolist()]
        outcomes, fired = self.decide(space, rows, scores)
        columns = (outcomes.tolist(), fired.tolist(), self.by_score(scores).tolist(), scores.tolist())
        return [
            Result(
                self.outcomes[outcome],
                dict(zip(self.classes, row, strict=False)),
                None if self.classes else row[0],
                self.hard_rules[place] if place >= 0 else None,
                self.outcomes[by_score],
            )
            for outcome, place, by_score, row in zip(*columns, strict=True)
        ]
