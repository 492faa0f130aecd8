"""Features that are worked out from others, and so must follow when those vary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from typing import Literal

import numpy as np

from ciu_core.errors import InputError, about
from ciu_core.features import Feature
from ciu_core.space import Space, differs
from ciu_core.values import Floats

Operation = Literal["ratio", "difference", "sum", "product", "lookup"]

# A formula must give this share of the reference rows, to within the column's rounding or 1%.
LEAST_AGREEMENT = 0.9


@dataclass(frozen=True)
class Derived:
    """How a feature comes from its sources. A "lookup" is read from the reference data, as a code is from its name.

    >>> Derived("ratio", ["debt", "income"], times=100)
    """

    operation: Operation
    sources: Sequence[str]
    times: float = 1.0


@dataclass(frozen=True)
class Derivation:
    feature: Feature
    position: int
    sources: list[int]
    definition: Derived
    table: dict[float, float]
    in_place: dict[tuple[int, float], float] = field(default_factory=dict)
    """By a source's position and one of its special codes: what the data has for the feature then, such as a gap."""

    def compute(self, rows: Floats) -> Floats:
        parts = rows[:, self.sources].T
        if self.definition.operation == "lookup":
            return np.array([self.table.get(value, np.nan) for value in parts[0].tolist()])
        operation = {"ratio": np.divide, "difference": np.subtract, "sum": np.add, "product": np.multiply}
        with np.errstate(all="ignore"):
            values = operation[self.definition.operation].reduce(parts) * self.definition.times
        # For a probe, a division by zero is as large as the feature has ever been. No advice or what-if goes there.
        values = np.where(np.isinf(values), np.where(values > 0, self.feature.high, self.feature.low), values)
        for (source, code), value in self.in_place.items():
            values[rows[:, source] == code] = value
        return np.asarray(values.round() if self.feature.kind == "integer" else values)

    def follow(self, rows: Floats, x: Floats) -> None:
        """Recompute the feature, in place, in the rows where a source is not as in `x`."""
        moved = differs(rows[:, self.sources], x[self.sources]).any(axis=1)
        values = self.compute(rows[moved])
        # A model that has never seen a gap here may not take one.
        rows[moved, self.position] = (
            values if self.feature.has_gaps else np.where(np.isnan(values), x[self.position], values)
        )


def resolve(definitions: Mapping[str, Derived], space: Space, reference: Floats) -> tuple[Derivation, ...]:
    """Check the definitions against the reference data, and order them so that each comes after its sources."""
    try:
        order = list(TopologicalSorter({name: one.sources for name, one in definitions.items()}).static_order())
    except CycleError as error:
        with about("derived", error.args[1][0]):
            raise InputError(f"these features are derived from each other: {' > '.join(error.args[1])}") from None
    derivations = []
    for name in (name for name in order if name in definitions):
        with about("derived", name):
            derivations.append(_resolve(name, definitions[name], space, reference))
    return tuple(derivations)


def _resolve(name: str, definition: Derived, space: Space, reference: Floats) -> Derivation:
    position, sources = space.position(name), [space.position(source) for source in definition.sources]
    operation = definition.operation
    expected = {"lookup": 1, "ratio": 2, "difference": 2}.get(operation, max(len(sources), 1))
    if len(sources) != expected:
        raise InputError(f"derived {name!r}: a {operation} takes {expected} source(s), got {len(sources)}")
    if operation != "lookup" and any(space.features[p].kind == "category" for p in (position, *sources)):
        raise InputError(f"derived {name!r}: a {operation} needs numbers; use a lookup for a category")
    amounts = reference if operation == "lookup" else space.amounts(reference)
    known = reference[~np.isnan(amounts[:, [position, *sources]]).any(axis=1)]
    actual = known[:, position]
    table = dict(zip(known[:, sources[0]].tolist(), actual.tolist(), strict=True)) if operation == "lookup" else {}
    derivation = Derivation(space.features[position], position, sources, definition, table)
    rounding = next((10.0**-n / 2 for n in range(1, 7) if np.allclose(actual, actual.round(n), rtol=0, atol=1e-12)), 0)
    tolerance = {"rtol": 0.0, "atol": 0.0} if table else {"rtol": 0.01, "atol": rounding + 1e-12}

    def agreement(rows: Floats) -> float:
        return float(
            np.isclose(derivation.compute(rows), rows[:, position], tolerance["rtol"], tolerance["atol"]).mean()
        )

    if len(known) and agreement(known) < LEAST_AGREEMENT:
        raise InputError(
            f"derived {name!r}: that {operation} gives its value in only {agreement(known):.0%} of the data"
        )
    in_place = {}
    for source, code in ((p, code) for p in sources for code in space.features[p].special if operation != "lookup"):
        rows = reference[reference[:, source] == code]
        whole = rows[~np.isnan(rows[:, sources]).any(axis=1)]
        # If the data shows that the code is put through the formula, that is what the model is really given.
        if not len(whole) or agreement(whole) < LEAST_AGREEMENT:
            values, counts = np.unique(rows[:, position], return_counts=True)
            in_place[source, code] = float(values[counts.argmax()]) if 2 * counts.max(initial=0) > len(rows) else np.nan
    return replace(derivation, in_place=in_place)
