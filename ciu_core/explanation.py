"""The CIU formulas, and their results."""

from dataclasses import asdict, dataclass

import pandas as pd

from ciu_core.features import Value

# A range narrower than this share of the output's is rounding noise.
_NOISE = 1e-12


@dataclass(frozen=True)
class Attribution:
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

    @classmethod
    def measure(
        cls,
        name: str,
        value: Value,
        *,
        y: float,
        ymin: float,
        ymax: float,
        ymean: float,
        whole_range: float,
        members: tuple[str, ...] = (),
    ) -> "Attribution":
        """`ymean` is the mean output when the feature takes the values that it has in the reference data."""
        spread = ymax - ymin
        if spread <= _NOISE * whole_range:
            return cls(name, value, 0.0, None, None, 0.0, ymin, ymax, members)
        importance = min(spread / whole_range, 1.0)
        utility = (y - ymin) / spread
        reference_utility = min(max((ymean - ymin) / spread, 0.0), 1.0)
        influence = importance * (utility - reference_utility)
        return cls(name, value, importance, utility, reference_utility, influence, ymin, ymax, members)


@dataclass(frozen=True)
class Explanation:
    """Every feature and concept of one case, for one outcome, ranked by the size of their influence."""

    outcome: str | None
    score: float
    features: tuple[Attribution, ...]
    concepts: tuple[Attribution, ...] = ()

    def __getitem__(self, name: str) -> Attribution:
        for attribution in (*self.features, *self.concepts):
            if attribution.name == name:
                return attribution
        raise KeyError(name)

    def within(self, concept: str) -> dict[str, float]:
        """The importance of each member, relative to the concept's own range."""
        whole = self[concept]
        return {name: self[name].importance / whole.importance if whole.importance else 0.0 for name in whole.members}

    def to_frame(self) -> pd.DataFrame:
        """One row for each feature and concept, indexed by name. An undefined utility is NaN."""
        frame = pd.DataFrame([asdict(one) for one in (*self.features, *self.concepts)]).set_index("name")
        return frame.astype({"utility": float, "reference_utility": float})


@dataclass(frozen=True)
class Contrast:
    """One case, explained for the outcome (the fact) and for another (the foil)."""

    fact: Explanation
    foil: Explanation

    @property
    def leads(self) -> dict[str, float]:
        """How far each feature pushed towards the fact and away from the foil, largest first."""
        towards_foil = {one.name: one.influence for one in self.foil.features}
        leads = {one.name: one.influence - towards_foil[one.name] for one in self.fact.features}
        return dict(sorted(leads.items(), key=lambda item: -item[1]))
