"""A figure, a level or a yes, as a value of a column."""

from math import log

from actions.disclosure import may_name
from actions.spec.labels import truth_of
from actions.understanding.columns.units import (
    convert,
    has_currency,
    in_own_unit,
    is_compatible,
    is_money,
    period_in,
    unit_of,
)
from actions.understanding.parts import Amount, Figure, Mention
from actions.understanding.reading import SHORT, Reading
from ciu_core import Value
from ciu_core.conditions import COMPARISONS
from ciu_core.values import name_of

ODD, UNUSUAL, ON_RECORD = 0.03, 0.5, 8
"""How well a figure suits a feature that has no such sizes; that has no such unit; and that has this very value."""
SMALL = 12
"""Up to this, a figure may equal the record's by chance."""
# In "my monthly pay is 3,000", the word that gives the period is within this many characters of the figure.
RATE_REACH = 24
_DENIALS = ("no", "not", "non", "never", "without")


def yes_and_no(reading: Reading, name: str) -> dict[bool, Value] | None:
    """For a feature that is either so or not, the value for each."""
    feature = reading.decider.known[name]
    levels = feature.levels or ((0, 1) if (feature.kind, feature.low, feature.high) == ("integer", 0, 1) else ())
    found = {truth: level for level in levels if (truth := truth_of(level)) is not None}
    return found if len(found) == len(levels) == 2 else None


def holds(reading: Reading, mention: Mention, called: str) -> bool:
    """Whether the words affirm what is so `called`. That may itself be a denial, as "no current loan" is."""
    name = reading.name_of(mention) or (mention if mention.role == "name" else None)
    is_affirmed = (mention.role != "not") != bool(name and reading.is_negated(name))
    first, *rest = called.lower().replace("-", " ").split() or [""]
    said = reading.parts.words(name or mention).lower().split()
    is_denial = first in _DENIALS and bool(rest)
    # "Employed" denies "unemployed"; and the other way round, unless the parser has seen to that.
    is_denial |= first.startswith("un") and first[2:] in said
    is_denial |= f"un{first}" in said and mention.role != "not"
    return is_affirmed != is_denial


def truth(reading: Reading, mention: Mention, name: str) -> bool | None:
    """What the words make of a yes-or-no feature."""
    figure, own = reading.figure(mention), reading.parts.labelled.get(name)
    if figure and figure.amounts and own and own.amounts and own.test:
        return _within_label(figure, own)
    if figure and figure.amounts and mention.role == "to":
        number = figure.amounts[-1].number
        is_so, is_not = (COMPARISONS[figure.test](one, number) if figure.test else one == number for one in (1, 0))
        return None if is_so and is_not else bool(is_so or (not is_not and number > 0))
    if mention.role in ("up", "down"):
        return mention.role == "up"
    return holds(reading, mention, reading.decider.labels.feature(name))


def _within_label(figure: Figure, label: Figure) -> bool | None:
    """For a column such as "balance over 200": whether what was said settles it."""
    number = convert(figure.amounts[-1].number, figure.amounts[-1].unit, label.amounts[0].unit)
    line = label.amounts[0].number
    if figure.test is None:
        return bool(COMPARISONS[str(label.test)](number, line))
    rises = ("above", "at_least")
    return (figure.test in rises) == (label.test in rises) if number == line else None


def level(reading: Reading, mention: Mention, name: str) -> tuple[Value, bool] | None:
    """The level of a category that the words give, and whether they affirm it."""
    assert reading.setting
    decider, figure = reading.decider, reading.figure(mention)
    levels = decider.known[name].levels
    written = reading.parts.words(figure or mention).strip("\"'“”‘’").casefold()
    for one in levels:
        if written in (name_of(one).casefold(), decider.labels.value(name, one).casefold()):
            return one, mention.role != "not" or reading.is_negated(mention)
    if figure and len(figure.amounts) == 1 and figure.amounts[0].number in levels:
        return levels[levels.index(figure.amounts[0].number)], mention.role != "not"
    links = [(decider.level(name, one.level), one) for one in mention.links if one.name == name and one.level]
    chances = {value: sum(one.chance for other, one in links if other == value) for value, _ in links}
    value, best = max(links, key=lambda pair: (pair[1].exact, chances[pair[0]]), default=(None, None))
    if best is None or not (best.exact or chances[value] >= 0.5 * max(sum(chances.values()), 0.95)):
        return None
    # To spell out a rare level for someone who only came near it would tell them of another person.
    is_known = value is not None and (str(best.level).casefold() in written or may_name(reading.setting, name, value))
    return (value, holds(reading, mention, str(best.level))) if is_known else None


def number(reading: Reading, figure: Figure, amount: Amount, name: str, *, is_step: bool = False) -> float:
    """In the feature's own unit and scale."""
    assert reading.setting
    setting, feature = reading.setting, reading.decider.known[name]
    if not amount.unit and not is_step and feature.is_special(amount.number):
        return amount.number
    own_unit, following = unit_of(setting, name), reading.parts.text[figure.end :].split(maxsplit=1)[:1]
    found = convert(amount.number, amount.unit, own_unit)
    if not amount.unit and following and (word := following[0].rstrip("?.,!")).isalpha():
        found = in_own_unit(setting, name, found, word)
    per = amount.per or period_in(reading.parts.text[max(figure.start - RATE_REACH, 0) : figure.start])
    if per and (period := period_in(reading.decider.labels.feature(name))):
        # A year's pay is 52 weeks', whatever the calendar has over.
        found *= 52 if (period, per) == ("year", "week") else convert(1, period, per)
    described = reading.decider.spec.features.get(name)
    if described and (scale := described.scale or 1) != 1 and found:
        middle = max(abs(feature.high + feature.low) / 2, 1e-9)
        # "180k" and "180" are the same loan.
        found = min((found / scale, found)[: 2 - (amount.scale > 1)], key=lambda one: abs(log(abs(one) / middle)))
    elif not amount.unit and own_unit.startswith("month") and reading.intent in SHORT and not is_step:
        # After "25 years", a bare "20" is too few for months.
        found *= 12 if found < feature.low <= 12 * found <= feature.high else 1
    elif not amount.unit and not is_step and 0 < 10 * found < feature.low:
        # After "12k", a bare "15" is 15,000; and 0.3 of a percentage is 30.
        factor = 100 if own_unit == "%" else 1000 if reading.memory.features == [name] else 1
        found *= factor if feature.low <= factor * found <= feature.high else 1
    return float(f"{found:.12g}")


def fit(reading: Reading, mention: Mention, name: str) -> float:
    """How well the words would suit this feature, by their sort, unit and size."""
    assert reading.setting
    setting, feature, figure = reading.setting, reading.decider.known[name], reading.figure(mention)
    if mention.role in ("name", "missing"):
        return 1
    if yes_and_no(reading, name):
        if figure and (own := reading.parts.labelled.get(name)) and truth(reading, mention, name) is not None:
            return ON_RECORD if figure.test and own.test else 1
        is_size = figure and figure.amounts and figure.amounts[-1].number > 1 and name not in reading.parts.labelled
        return 0 if truth(reading, mention, name) is None else ODD if is_size else 1
    if feature.kind == "category":
        is_amount = figure and figure.amounts and not any(map(str.isdigit, "".join(map(str, feature.levels))))
        return 1 if level(reading, mention, name) else 0 if is_amount else UNUSUAL
    if not figure or not figure.amounts:
        return UNUSUAL if mention.role == "is" or (mention.role == "not" and feature.low > 0) else 1
    amount, unit, is_step = figure.amounts[-1], unit_of(setting, name), mention.role in ("up", "down")
    if amount.unit == "times" or (is_step and amount.unit == "%"):
        return 1
    if not is_compatible(amount.unit, unit) or (amount.unit not in ("", "%") and has_currency(setting, name)):
        return 0
    if (amount.money or amount.unit == "%") and is_money(setting, name) != amount.money:
        return ODD
    value = number(reading, figure, amount, name, is_step=is_step)
    size, is_foreign = abs(value), bool(amount.unit and not unit)
    if not is_step and (feature.is_special(amount.number) or (size > SMALL and value == reading.record.get(name))):
        return ON_RECORD
    is_small = 1000 * size < feature.high - feature.low if is_step else 0 < 10 * size < feature.low
    if is_small or size > 10 * max(abs(feature.high), abs(feature.low)):
        return ODD
    is_within = size <= feature.high - feature.low if is_step else feature.low <= value <= feature.high
    return (UNUSUAL if is_foreign else 1) * (1 if is_within else UNUSUAL / 2)
