"""What a feature is like, as far as that decides the words for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from actions.versions.decider import Decider
from ciu_core import Condition, Feature, Value
from ciu_core.space import Space


@dataclass(frozen=True)
class Column:
    """A feature, or another column that the spec lists."""

    _decider: Decider
    name: str

    @property
    def _feature(self) -> Feature:
        return self._decider.known[self.name]

    @property
    def is_category(self) -> bool:
        return self._feature.kind == "category"

    @property
    def has_levels(self) -> bool:
        return bool(self._feature.levels)

    @property
    def yes_and_no(self) -> tuple[Value, ...]:
        """A flag's two values, as the table writes them."""
        return (self._feature.levels or (0, 1)) if self._decider.labels.is_flag(self.name) else ()

    @property
    def codes(self) -> tuple[float, ...]:
        return tuple(self._feature.special)

    @property
    def has_codes(self) -> bool:
        """In the reference data, and not only in the spec."""
        return bool(self._feature.special_seen)

    @property
    def starts_at_zero(self) -> bool:
        return self._feature.low == 0

    @property
    def is_unused(self) -> bool:
        return self.name in self._decider.unused

    @property
    def is_derived(self) -> bool:
        return self.name in self._decider.explainer.derived

    @property
    def is_changeable(self) -> bool:
        return self._decider.limits[self.name].change != "never"

    @property
    def is_stepwise(self) -> bool:
        """Whether advice tries every value that it can have, and not only round ones."""
        explainer, limit = self._decider.explainer, self._decider.limits[self.name]
        step = limit.step or explainer.reference.round_steps[explainer.space.position(self.name)]
        return self._feature.kind == "integer" and step == 1

    @property
    def typical(self) -> Value:
        return self._decider.explainer.reference.typical(self.name)

    def truth_of_test(self, test: str, value: Value | Sequence[Value]) -> bool | None:
        """For a feature that is a yes or a no: which of the two passes a test, if just one does."""
        labels, feature = self._decider.labels, self._feature
        if value is None or test == "missing" or not labels.is_flag(self.name):
            return None
        condition = Condition(self.name, {"is": "one_of", "is_not": "none_of"}.get(test, test), value)  # type: ignore[arg-type]
        levels, space = feature.levels or (0, 1), Space((feature,), (), {})
        passes = condition.holds(space, np.array([[feature.encode(one)] for one in levels]))
        return labels.truth(self.name, levels[int(passes.argmax())]) if passes.sum() == 1 else None

    def is_code(self, value: Value) -> bool:
        return self._feature.is_special(value)

    def is_amount(self, value: Value) -> bool:
        is_number = isinstance(value, int | float) and not self.is_category and not self.is_code(value)
        return is_number and self._decider.labels.truth(self.name, value) is None

    def is_empty_between(self, one: float, other: float | None) -> bool:
        """Whether the way from one value to another crosses a stretch in which the reference data has none."""
        low, high = sorted((one, one if other is None else other))
        return any(start < high and end > low for start, end in self._feature.empty)
