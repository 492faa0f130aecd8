"""What the changes in a request come to, as values of one case's features."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from actions.request import Change
from actions.spec.figures import CURRENCIES, decimals_of
from actions.versions.decider import Decider
from ciu_core import Feature, InputError, Value

Fault = Literal["negative", "fraction", "gap", "implausible", "no_gaps", "special", "undefined"]

# A whole number with no unit that stays this small counts things, of which there are no halves.
LARGEST_COUNT = 20


@dataclass
class Applied:
    values: dict[str, Value] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)
    without_value: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """Columns that the model is not given."""


def applied(decider: Decider, inputs: Mapping[str, Value], changes: Mapping[str, Change]) -> Applied:
    found, space = Applied(), decider.explainer.space
    for name, change in changes.items():
        if name not in space:
            (found.without_value if name in decider.explainer.concepts else found.unused).append(name)
        elif change.towards:
            found.without_value.append(name)
        elif (change.to, change.by, change.times) == (None, None, None):
            _blank(found, space[name])
        elif space[name].kind == "category":
            _pick(found, space[name], inputs[name], change)
        else:
            described = decider.spec.features.get(name)
            _move(found, space[name], (described.unit if described else None) or "", inputs[name], change)
    return found


def _blank(found: Applied, feature: Feature) -> None:
    if feature.has_gaps:
        found.values[feature.name] = None
    elif len(feature.special_seen) == 1:
        found.values[feature.name] = feature.decode(feature.special_seen[0])
    else:
        found.faults[feature.name] = "no_gaps"


def _pick(found: Applied, feature: Feature, own: Value, change: Change) -> None:
    try:
        level = feature.read(change.to)
    except InputError:
        level = None
    if level is not None and (level in feature.codes or level == own):
        found.values[feature.name] = level
    else:
        found.without_value.append(feature.name)


def _move(found: Applied, feature: Feature, unit: str, own: Value, change: Change) -> None:
    name = feature.name
    if isinstance(change.to, str):
        found.without_value.append(name)
    elif change.to is not None and (feature.is_special(change.to) or change.to == own):
        found.values[name] = feature.read(change.to)
    elif change.to is None and (own is None or feature.is_special(own)):
        found.faults[name] = "gap"
    else:
        number = float(change.to) if change.to is not None else _worked_out(feature, unit, float(own or 0), change)
        if fault := _fault(feature, unit, number):
            found.faults[name] = fault
        # An unlikely value is kept too: among many cases, some have one with no misreading.
        if fault in (None, "implausible"):
            found.values[name] = feature.read(number)


def _worked_out(feature: Feature, unit: str, own: float, change: Change) -> float:
    """With no more digits than a person would write."""
    number = own + change.by if change.by is not None else own * (change.times or 0)
    is_money = bool(unit) and (unit[0] in CURRENCIES or (unit.isupper() and len(unit) <= 3))
    if change.times is not None and feature.kind == "integer" and not unit:
        number = round(number)
    elif is_money and abs(number) >= 1:
        number = round(number, 2)
    elif change.times is not None:
        number = round(number, decimals_of(number) + 2)
    return float(f"{number:.12g}")


def _fault(feature: Feature, unit: str, number: float) -> Fault | None:
    if number < 0 <= feature.low:
        return "negative"
    if feature.is_special(number):
        return "special"
    if 0 < 10 * number < feature.low or (unit == "%" and number > max(3 * feature.high, 100)):
        # More likely misread than meant.
        return "implausible"
    return (
        "fraction" if feature.kind == "integer" and number % 1 and feature.high <= LARGEST_COUNT and not unit else None
    )
