"""Round values in the place of those that other people have."""

import math
from dataclasses import dataclass
from typing import Any

from actions.disclosure.digits import neighbours, significant
from actions.explaining.case import Setting
from actions.spec import FeatureSpec
from ciu_core.values import name_of

FIRST_YEAR, LAST_YEAR = 1700, 2100


@dataclass(frozen=True)
class Scale:
    """One feature's round values: of two digits, or of more where its values lie too close together for that.

    So ages and small counts are round as they are. Without the model, only the spec's part of this is known.
    """

    is_category: bool = False
    codes: frozenset[str] = frozenset()
    """The names of numbers that are no amounts."""
    is_whole: bool = False
    is_year: bool = False
    low: float = math.nan
    high: float = math.nan
    middle: float = math.nan
    deviation: float = math.nan
    empty: tuple[tuple[float, float], ...] = ()

    @classmethod
    def of(cls, setting: Setting, name: str, *, has_model: bool) -> "Scale":
        wording = setting.wording
        described = wording.spec.features.get(name) or FeatureSpec()
        codes = frozenset([*described.values, *map(name_of, described.special or ())])
        if not has_model or name not in setting.decider.known:
            is_category = name in setting.version.outline["vocabulary"]["levels"]
            return cls(is_category, codes, is_year=wording.labels.value(name, LAST_YEAR) == str(LAST_YEAR))
        feature, explainer = setting.decider.known[name], setting.decider.explainer
        if feature.kind == "category" or math.isnan(feature.low):
            return cls(is_category=True)
        # A column that the model is not given has only its range to go by.
        middle, deviation = feature.low, (feature.high - feature.low) / 4
        if name in explainer.space:
            position = explainer.space.position(name)
            middle, deviation = explainer.reference.typical_row[position], explainer.reference.scales[position]
        is_whole = feature.kind == "integer"
        is_year = is_whole and FIRST_YEAR <= feature.low <= feature.high <= LAST_YEAR
        codes |= set(map(name_of, feature.special))
        spread = feature.low, feature.high, float(middle), float(deviation)
        return cls(False, codes, is_whole, is_year, *spread, feature.empty)

    def is_code(self, value: float) -> bool:
        return name_of(value) in self.codes

    def is_amount(self, value: Any) -> bool:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        return is_number and not self.is_category and not self.is_code(value)

    def is_round(self, value: Any) -> bool:
        return not self.is_amount(value) or len(self._neighbours(value)) == 1

    def around(self, value: float, finer: int = 0) -> list[float]:
        """The round values on either side, the nearer first. None is a code, or is needlessly in an empty stretch."""
        found = [one for one in self._neighbours(value, finer) if not self.is_code(one)] or [value]
        return [one for one in found if not any(low < one < high for low, high in self.empty)] or found

    def _neighbours(self, value: float, finer: int = 0) -> list[float]:
        decimals = self.decimals(value) + finer
        if self.is_whole:
            value, decimals = round(value), min(decimals, 0)
        return neighbours(value, decimals)

    def nearest(self, value: float) -> float:
        return self.around(value)[0]

    def within(self, value: float, low: float, high: float) -> float:
        """The nearest round value from `low` to `high`, or else the nearest of all."""
        return next((one for one in self.around(value) if low <= one <= high), self.nearest(value))

    def strictly_within(self, value: float, low: float, high: float) -> float:
        """As `within`, but a spike that has no round value in the range gives way to the shore across from it."""
        shores = sorted(
            (end for ends in self.empty for end in ends if low <= end <= high), key=lambda s: abs(s - value)
        )
        found = (self.within(one, low, high) for one in (value, *shores))
        return next((one for one in found if low <= one <= high), self.nearest(value))

    def beside(self, value: float, own: float) -> float:
        """For a value that stands next to the subject's own. It keeps its side, unless it is all but the same."""
        found = (self.around(value, finer)[0] for finer in (0, 1))
        return next((one for one in found if (one - own) * (value - own) > 0), own)

    def decimals(self, value: float) -> int:
        decimals = significant(value, 2)
        if self.deviation > 0:
            # A step is at most half the way to the middle, or half a deviation; and near zero it does not shrink away.
            fewest = significant(max(abs(value - self.middle), self.deviation) / 2, 1)
            decimals = max(min(decimals, significant(self.deviation / 2, 3)), fewest)
        return max(decimals, 0) if self.is_year and FIRST_YEAR <= value <= LAST_YEAR else decimals
