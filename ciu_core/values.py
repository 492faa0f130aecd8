"""Single values, and their names."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from typing import Any, Union

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ciu_core.errors import InputError

Value = Union[bool, int, float, str, None]
"""A feature's value as callers see it. None is a gap."""

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def plain(value: Any) -> Value:
    """Turn a NumPy or pandas scalar into a Python one, and every spelling of a gap into None."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or value is pd.NA or value is pd.NaT or (isinstance(value, float) and math.isnan(value)):
        return None
    if not isinstance(value, (bool, int, float, str)):
        raise InputError(f"expected a number, text or a boolean, got {type(value).__name__}")
    return value


def name_of(value: Any) -> str:
    """The name of a class or level: 1, 1.0 and "1" are all "1"."""
    value = plain(value)
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def as_number(name: str, value: bool | int | float | str) -> float:
    try:
        number = float(value)
    except (ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{name}: expected a number, got {str(value)[:60]!r}")
    return number


def _loosely(name: str) -> str:
    """Some systems write an accent as a character of its own, after its letter."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def find_name(value: Any, names: Sequence[str]) -> int | None:
    """The position of the name that `value` spells, overlooking case and spelling of numbers if only one fits."""
    name = name_of(value)
    if name in names:
        return names.index(name)
    loose = _loosely(name).removesuffix(".0")
    fits = [i for i, known in enumerate(names) if _loosely(known) == loose]
    if not fits and not isinstance(plain(value), (bool, str)):
        # A code that went through a table or JSON as a number has lost its zeros.
        fits = [i for i, known in enumerate(names) if _number_in(known) == value]
    return fits[0] if len(fits) == 1 else None


def _number_in(text: str) -> float | None:
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return None
