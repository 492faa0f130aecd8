"""What a feature is, and which values it can take."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.errors import InputError
from ciu_core.spikes import empty_stretches, find_codes
from ciu_core.values import Floats, Value, as_number, find_name, name_of, plain

LONGEST_EXACT = 2**53
"""Beyond this, a float cannot hold every whole number."""


@dataclass(frozen=True)
class Feature:
    """One input of a model, as the reference data shows it.

    Inside the library every value is a float: a number is itself, a category is its position in `levels`, and a gap
    is NaN. `dtype` is what the model was trained on, and gets back.
    """

    name: str
    kind: Literal["number", "integer", "category"]
    dtype: Any
    low: float = math.nan
    high: float = math.nan
    levels: tuple[Value, ...] = ()
    has_gaps: bool = False
    special: tuple[float, ...] = ()
    """Codes that are no amounts, such as -9 for "no record", in rising order. `low` and `high` leave them out."""
    special_seen: tuple[float, ...] = ()
    """Those of them that the reference data has."""
    is_declared: bool = False
    """Whether the operator said which the codes are."""
    empty: tuple[tuple[float, float], ...] = ()
    """The ends of each stretch that lies empty between a far-off spike and the other amounts."""

    @classmethod
    def infer(
        cls,
        name: str,
        column: "pd.Series[Any]",
        levels: Sequence[Value] | None = None,
        special: Collection[float] | None = None,
        gap_code: float | None = None,
    ) -> "Feature":
        """Describe a reference column. Giving `levels` makes it a category, even if it holds numbers.

        Without `special`, what is plainly a code is taken for one. `gap_code` is the model's own marker for a gap.
        """
        present = column.dropna()
        has_gaps = len(present) < len(column)
        if column.dtype.kind in "mM":
            raise InputError(f"column {name!r} holds dates or durations; give the model a number, such as days")
        if levels is None and column.dtype.kind in "iuf":
            numbers = present.to_numpy(dtype=float)
            if not np.isfinite(numbers).all():
                raise InputError(f"column {name!r} holds an infinite value")
            known = [] if gap_code is None else [float(gap_code)]
            found = find_codes(_without(numbers, known)) if special is None else [as_number(name, v) for v in special]
            codes = sorted({*known, *found})
            amounts = _without(numbers, codes)
            low, high = (float(amounts.min()), float(amounts.max())) if len(amounts) else (math.nan, math.nan)
            whole = len(amounts) > 0 and bool((amounts == np.round(amounts)).all())
            return cls(
                name,
                "integer" if whole else "number",
                column.dtype,
                low,
                high,
                has_gaps=has_gaps,
                special=tuple(codes),
                special_seen=tuple(code for code in codes if code in numbers),
                is_declared=special is not None,
                empty=tuple(empty_stretches(amounts)),
            )
        if special:
            raise InputError(f"expected special codes only for a number, and {name!r} is a category")
        if not all(isinstance(value, str | int | float | np.number | np.bool_) for value in present.unique()):
            raise InputError(f"column {name!r}: expected numbers, text or booleans; give the model a date as a number")
        seen = sorted({plain(value) for value in present.unique()}, key=lambda value: (isinstance(value, str), value))
        return cls(
            name, "category", column.dtype, levels=tuple(dict.fromkeys([*seen, *(levels or ())])), has_gaps=has_gaps
        )

    @cached_property
    def _level_names(self) -> list[str]:
        return [name_of(level) for level in self.levels]

    @cached_property
    def codes(self) -> dict[Value, float]:
        return {level: float(code) for code, level in enumerate(self.levels)}

    @cached_property
    def ranks(self) -> Floats | None:
        """Each level's place in their order, if they have one: as numbers, or as an ordered pandas category."""
        if isinstance(self.dtype, pd.CategoricalDtype) and self.dtype.ordered:
            return self.dtype.categories.get_indexer(pd.Index(self.levels)).astype(float)
        return None if any(isinstance(level, str) for level in self.levels) else np.array(self.levels, dtype=float)

    def read(self, value: Any) -> Value:
        """The value in this feature's own type: "3" becomes 3 for a count, and "true" True for a flag."""
        if type(value) is float and self.kind == "number" and math.isfinite(value):
            return value
        try:
            value = plain(value)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        if value is None or value == "":
            return "" if value == "" and "" in self.codes else None
        if self.kind == "category":
            if value in self.codes:
                return self.levels[int(self.codes[value])]
            if (position := find_name(value, self._level_names)) is not None:
                return self.levels[position]
            if self.levels and all(isinstance(level, bool) for level in self.levels):
                if (position := find_name(value, ["False", "True"])) is None:
                    raise InputError(f"{self.name}: expected true or false, got {value!r}")
                return bool(position)
            if not self.levels or any(isinstance(level, str) for level in self.levels):
                return name_of(value)
        if isinstance(value, bool) and not (self.low >= 0 and self.high <= 1):
            raise InputError(f"{self.name}: expected a number, got {value}")
        number = as_number(self.name, value)
        if self.kind != "number" and LONGEST_EXACT <= abs(number) < 2**63:
            is_exact = not isinstance(value, float) and re.fullmatch(r"[-+]?\d+", str(value).strip())
            # A row or a table that passed through floats has lost a long code's last digits.
            alike = [
                one for one in self.levels if float(one or 0) == number and (isinstance(one, float) or not is_exact)
            ]
            if len(alike) == 1 or is_exact:
                return alike[0] if len(alike) == 1 else int(value)
        return int(number) if self.kind != "number" and number.is_integer() and abs(number) < 2**63 else number

    def encode(self, value: Value) -> float:
        if value is None:
            return math.nan
        return self.codes[value] if self.kind == "category" else float(value)

    def decode(self, code: float) -> Value:
        if math.isnan(code):
            return None
        if self.kind == "category":
            return self.levels[int(code)]
        return int(code) if self.kind == "integer" and float(code).is_integer() else float(code)

    def column(self, codes: Floats) -> Any:
        """Encoded values as an array of the type that the model was trained on."""
        if self.kind == "category":
            gaps = np.isnan(codes)
            return self._typed_levels.take(np.where(gaps, -1, codes).astype(np.intp), allow_fill=bool(gaps.any()))
        if not isinstance(self.dtype, np.dtype):
            whole = bool((np.nan_to_num(codes) % 1 == 0).all())
            return pd.array(codes, dtype=self.dtype if whole or self.dtype.kind == "f" else "Float64")
        # An integer type can hold neither a gap nor a case's own fraction.
        with np.errstate(invalid="ignore"):
            typed = codes.astype(self.dtype)
        return typed if self.dtype.kind == "f" or (typed == codes).all() else codes

    @cached_property
    def _typed_levels(self) -> Any:
        dtype = self.dtype
        if isinstance(dtype, pd.CategoricalDtype):
            # New levels go last, so that the codes which the model knows keep their meaning.
            known = list(dtype.categories)
            dtype = pd.CategoricalDtype(known + [v for v in self.levels if v not in known], dtype.ordered)
        elif dtype.kind in "iuf":
            dtype = None
        return pd.Series(self.levels, dtype=dtype).array

    def is_unusual(self, value: Value) -> bool:
        """Whether the reference data has nothing like this value."""
        if value is None:
            return not self.has_gaps
        if self.kind == "category":
            return value not in self.codes
        if self.is_special(value):
            return value not in self.special_seen
        return not self.low <= float(value) <= self.high

    def is_special(self, value: Value) -> bool:
        return value in self.special

    def amounts(self, values: Floats) -> Floats:
        """The values, with a gap in place of each special code."""
        return np.where(np.isin(values, self.special), np.nan, values) if self.special else values

    def without_special(self, values: Floats) -> Floats:
        return _without(values, self.special)

    def can_hold(self, values: Floats) -> NDArray[np.bool_]:
        """Which values are neither a special code nor in an empty stretch."""
        held = ~np.isin(values, self.special) if self.special else np.ones(len(values), bool)
        for low, high in self.empty:
            held &= (values <= low) | (values >= high)
        return held


def _without(values: Floats, codes: Sequence[float]) -> Floats:
    return values[~np.isin(values, codes)] if codes else values
