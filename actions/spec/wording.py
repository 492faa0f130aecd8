"""A version's outcomes and what things are called, which are known without loading its model."""

import math
from collections.abc import Sequence

from actions.spec import OutcomeSpec, Spec
from actions.spec.labels import Labels
from ciu_core import Value
from ciu_core.values import find_name


class Wording:
    def __init__(self, spec: Spec, classes: Sequence[str], outcomes: Sequence[str]) -> None:
        self.spec, self.classes = spec, classes
        described = {find_name(name, outcomes): outcome for name, outcome in spec.outcomes.items()}
        self.outcomes = {name: described.get(place, OutcomeSpec()) for place, name in enumerate(outcomes)}
        self.favourable = next((name for name, outcome in self.outcomes.items() if outcome.favourable), None)
        self.labels = Labels(spec, self.outcomes, classes)

    def real(self, actual: Value) -> str | float | None:
        """What really happened, as one of the model's classes or a regressor's number; none if it is neither."""
        if actual is None:
            return None
        if not self.classes:
            try:
                return float(actual) if math.isfinite(float(actual)) else None
            except (ValueError, OverflowError):
                return None
        spellings = (self.classes, [self.labels.class_name(name) for name in self.classes])
        places = (find_name(actual, names) for names in spellings)
        return next((self.classes[place] for place in places if place is not None), None)
