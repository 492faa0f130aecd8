"""The CIU formulas, and their results."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from propcache.api import cached_property

from ciu_core.values import Floats, Value

# A range narrower than this share of the output's is rounding noise.
NOISE = 1e-12
# As shares of the hardest push: from these a feature is worth a sentence, and is a principal reason.
LEAST_SHARE, PRINCIPAL_SHARE = 0.05, 0.25


class Masking(NamedTuple):
    """A feature's CIU with the stronger reasons that hide it at typical values."""

    by: tuple[str, ...]
    importance: float
    utility: float
    reference_utility: float


class Attribution(NamedTuple):
    """How much one feature or concept matters in one case, and how good its value is for an outcome."""

    name: str
    value: Value
    importance: float
    utility: float | None
    reference_utility: float | None
    influence: float
    ymin: float
    ymax: float
    members: tuple[str, ...] = ()
    """A concept's features and smaller concepts; empty for a feature."""
    exact: bool = False
    """Whether `ymin` and `ymax` are the true extremes, and not the best that a search found."""
    contribution: float | None = None
    """Its Shapley value, on the scale of `influence`, if the case was explained `jointly`."""
    masking: Masking | None = None

    @property
    def push(self) -> float:
        """The contribution, where that was worked out; else the influence."""
        return self.influence if self.contribution is None else self.contribution


def measure(
    y: float, ymin: Floats, ymax: Floats, ymean: Floats, whole_range: float, *, rises: bool = True
) -> Iterator[tuple[float, float | None, float | None, float, float, float]]:
    """Importance, utility, reference utility, influence, ymin and ymax, for each feature or concept.

    `ymean` is the mean output when it takes the values that it has in the reference data. If a higher output does not
    speak for the outcome (`rises`), utility is counted from the other end.
    """
    for low, high, mean in zip(ymin.tolist(), ymax.tolist(), ymean.tolist(), strict=True):
        spread = high - low
        if spread <= NOISE * max(whole_range, abs(y)):
            yield 0.0, None, None, 0.0, low, high
            continue
        importance = min(spread / float(whole_range), 1.0)
        utility, reference_utility = (y - low) / spread, min(max((mean - low) / spread, 0.0), 1.0)
        if not rises:
            utility, reference_utility = 1 - utility, 1 - reference_utility
        yield importance, utility, reference_utility, importance * (utility - reference_utility), low, high


def ranked(attributions: list[Attribution]) -> tuple[Attribution, ...]:
    return tuple(sorted(attributions, key=lambda one: -abs(one.push)))


@dataclass(frozen=True)
class Explanation:
    """Every feature and concept of one case, for one outcome, ranked by the size of their push."""

    outcome: str | None
    score: float
    features: tuple[Attribution, ...]
    concepts: tuple[Attribution, ...] = ()

    @cached_property
    def _by_name(self) -> dict[str, Attribution]:
        return {one.name: one for one in (*self.features, *self.concepts)}

    def __getitem__(self, name: str) -> Attribution:
        return self._by_name[name]

    @property
    def influences(self) -> dict[str, float]:
        return {one.name: one.influence for one in self.features}

    def within(self, concept: str) -> dict[str, float]:
        """The importance of each member, relative to the concept's own range."""
        whole = self[concept]
        return {name: self[name].importance / whole.importance if whole.importance else 0.0 for name in whole.members}

    def to_frame(self) -> pd.DataFrame:
        """One row for each feature and concept, indexed by name. An undefined utility is NaN."""
        frame = pd.DataFrame([one._asdict() for one in (*self.features, *self.concepts)]).set_index("name")
        frame = frame.drop(columns=["contribution", "masking"] if self.features[0].contribution is None else "masking")
        return frame.astype({"utility": float, "reference_utility": float})


@dataclass(frozen=True)
class Contrast:
    """One case, explained for the outcome (the fact) and for another (the foil)."""

    fact: Explanation
    foil: Explanation

    @property
    def leads(self) -> dict[str, float]:
        """How far each feature pushed towards the fact and away from the foil, largest first."""
        leads = {one.name: one.push - self.foil[one.name].push for one in self.fact.features}
        return dict(sorted(leads.items(), key=lambda item: -item[1]))
