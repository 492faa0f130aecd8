"""An amount in the unit that a feature is kept in."""

import re
from functools import cache
from typing import Any

from actions.explaining.case import Setting
from actions.spec.figures import CURRENCIES
from actions.spec.labels import trait_of

_MEASURES = re.compile(r"\b(years?|months?|weeks?|days?|hours?|minutes?|kg|lbs?|km|miles?|cm|m|ft|acres?|sqft|sqm)\b")


def unit_of(setting: Setting, name: str) -> str:
    """The spec's unit or one in the feature's name. A number from 0 to 1 is a "share", said in percent."""
    decider = setting.decider
    described, feature = decider.spec.features.get(name), decider.known[name]
    unit = (described.unit if described else None) or ""
    if unit == "%":
        return unit
    if found := _MEASURES.search(f"{unit} {decider.labels.feature(name)}".lower().replace("sq ft", "sqft")):
        return found[0]
    if decider.labels.feature(name).lower().split()[-1:] == ["age"] and not unit:
        return "years"
    return "share" if feature.kind == "number" and 0 <= feature.low <= feature.high <= 1.5 else ""


def period_in(words: str) -> str | None:
    """For "yearly income", the year."""
    found = re.search(r"\b(?:(year|month|week)ly|per (year|month|week)|annual)\b", words.lower())
    return (found[1] or found[2] or "year") if found else None


def has_currency(setting: Setting, name: str) -> bool:
    described = setting.decider.spec.features.get(name)
    unit = (described.unit if described else None) or ""
    return bool(unit) and (unit[0] in CURRENCIES or (unit.isupper() and len(unit) <= 3))


def is_money(setting: Setting, name: str) -> bool:
    """Whether a feature could be a sum of money: its unit says so, or it has none and runs into the hundreds."""
    return has_currency(setting, name) or (not unit_of(setting, name) and setting.decider.known[name].high >= 100)


def _need_converting(unit: str, own_unit: str) -> bool:
    return bool(_MEASURES.fullmatch(unit) and _MEASURES.fullmatch(own_unit)) and unit.rstrip("s") != own_unit.rstrip(
        "s"
    )


def is_compatible(unit: str, own_unit: str) -> bool:
    if own_unit == "%":
        return not _MEASURES.fullmatch(unit)
    return not _need_converting(unit, own_unit) or bool(registry().Quantity(1, unit).is_compatible_with(own_unit))


def convert(number: float, unit: str, own_unit: str) -> float:
    if (unit, own_unit) == ("%", "share"):
        return number / 100
    if not _need_converting(unit, own_unit) or not is_compatible(unit, own_unit):
        return number
    return float(f"{registry().Quantity(number, unit).m_as(own_unit):.6g}")


def in_own_unit(setting: Setting, name: str, number: float, word: str | None) -> float:
    """For a feature that the spec keeps in PSI, "0.9 bar" is 13.05. A word that is no such unit changes nothing."""
    described = setting.decider.spec.features.get(name)
    if not word or not described or not (described.unit or "").isalpha():
        return number
    given, own = (
        next((one for one in (text, text.lower()) if one in registry()), None) for text in (word, str(described.unit))
    )
    if (
        given
        and own
        and not (quantity := registry().Quantity(number, given)).dimensionless
        and quantity.is_compatible_with(own)
    ):
        return float(f"{quantity.m_as(own):.4g}") if quantity.units != registry().Unit(own) else number
    return number


@cache
def registry() -> Any:
    # Loaded late: it takes a third of a second, and few questions need it.
    import pint

    units: Any = pint.UnitRegistry()
    units.define("sqft = square_foot")
    units.define("sqm = meter ** 2")
    return units


def is_time(unit: str) -> bool:
    return unit.rstrip("s") in ("year", "month", "week", "day")


def grow_with_time(setting: Setting) -> list[str]:
    """Those that are measured in time and can only rise, such as time in a job; and an age."""
    decider = setting.decider
    timed = [name for name in decider.explainer.space.names if is_time(unit_of(setting, name))]
    return [name for name in timed if decider.limits[name].change == "up" or trait_of(name) == "age"]
