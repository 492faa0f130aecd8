"""Which feature an amount belongs to: the one named beside it, or else the one that its words and its size suggest."""

from actions.case import Setting
from actions.labels import tidy, truth_of
from actions.question import Entity, Question
from actions.units import convert, has_currency, is_compatible, is_money, period_of, unit_of

# How near in meaning the words around an amount must be to a feature, and by how much nearer than to any other.
LEAST_HINT = 0.5
LEAD = 0.05


def owner(setting: Setting, question: Question, amount: Entity, names: list[Entity]) -> str | None:
    space = setting.decider.explainer.space
    numbers = [
        one for one in names if not one.level and is_compatible(amount.value["unit"], unit_of(setting, one.value))
    ]
    numbers = [
        one
        for one in numbers
        if all(truth_of(v) is not None or not isinstance(v, str) for v in space[one.value].levels)
    ]
    near = [one for one in numbers if one.clause == amount.clause]
    if amount.value["relation"] == "none":
        near = [one for one in near if 0 <= one.start - amount.end <= 5 or 0 <= amount.start - one.end <= 12]
        return str(near[0].value) if near else None

    def distance(one: Entity) -> tuple[bool, ...]:
        return not _could_be(setting, amount, one.value), not one.sure

    near.sort(key=lambda one: (*distance(one), max(one.start - amount.end, amount.start - one.end)))
    if near and near[0].sure and _could_be(setting, amount, near[0].value):
        return str(near[0].value)
    # A feature in another clause, if that has no amount of its own but an old value or the start of a range.
    spoken_for = {one.clause for one in question.named("amount") if one.value["relation"] not in ("bound", "from")}
    loose = [one for one in numbers if one.clause not in spoken_for and _could_be(setting, amount, one.value)]
    loose.sort(key=lambda one: (one.clause > amount.clause, abs(one.clause - amount.clause)))
    ages = [name for name in space.names if "aged" in question.cues and tidy(name).lower() == "age"]
    return next(iter([*_suggested(setting, amount), *(str(one.value) for one in (*near, *loose)), *ages]), None)


def _could_be(setting: Setting, amount: Entity, name: str) -> bool:
    """Whether the figure is of a sort and a size that this feature has."""
    feature, unit = setting.decider.explainer.space[name], unit_of(setting, name)
    value = amount.value
    if feature.levels or value["relation"] == "times" or value["unit"] == "part":
        return True
    if value["unit"] not in ("", "%") and has_currency(setting, name):
        return False
    if not is_compatible(value["unit"], unit) or (value.get("money") and not is_money(setting, name)):
        return False
    if value["unit"] == "%" and value["relation"] == "by":
        return True
    number: float = abs(convert(value["number"], value["unit"], unit))
    is_too_small = value["relation"] == "to" and "per" not in value and 0 < 10 * number < feature.low and unit != "%"
    is_too_small |= value["relation"] == "by" and "per" not in value and 1000 * number < feature.high - feature.low
    return number <= 10 * max(abs(feature.high), abs(feature.low)) and not is_too_small


def _suggested(setting: Setting, amount: Entity) -> list[str]:
    space = setting.decider.explainer.space
    fitting = [
        feature.name for feature in space.features if not feature.levels and _could_be(setting, amount, feature.name)
    ]
    if value_unit := amount.value["unit"] not in ("", "part", "%") and amount.value["unit"]:
        fitting = [
            name for name in fitting if unit_of(setting, name) and is_compatible(value_unit, unit_of(setting, name))
        ]
    if "per" in amount.value and len(rates := [name for name in fitting if period_of(setting, name)]) == 1:
        return rates
    best, second, *_ = (
        *sorted(((amount.hints.get(name, 0.0), name) for name in fitting), reverse=True),
        (0.0, ""),
        (0.0, ""),
    )
    return [best[1]] if best[0] >= LEAST_HINT and best[0] - second[0] >= LEAD else []
