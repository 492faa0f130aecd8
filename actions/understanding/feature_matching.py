"""Which feature each amount or state in a question belongs to: by its words, the names beside it, and its size."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from actions.explaining.case import Case, Setting
from actions.spec.labels import truth_of
from actions.understanding.question import Entity, Question
from actions.understanding.units import convert, has_currency, is_compatible, is_money, unit_of
from ciu_core import Value

# These add to a hint, which is a cosine similarity. Below the last, it is better to ask.
NAMED_BESIDE, NAMED_IN_CLAUSE, NAMED_ELSEWHERE = 0.15, 0.25, 0.1
ODD_SIZE, OTHER_UNIT = -0.3, -0.1
LEAST_FIT = 0.35
SPELT_OUT, AS_IT_IS = 0.15, -0.15
# To invent a change is worse than to miss one, and there is no figure to show that one is meant.
UNFIGURED, LESS_APT = -0.2, 0.5


def owners(setting: Setting, question: Question, changes: list[Entity]) -> list[str | None]:
    """A feature for each, none of them twice; or None where it fits no feature that is left."""
    fits = [fit(setting, question, one) for one in changes]
    names = list(dict.fromkeys(name for one in fits for name in one))
    table = np.array([[*(one.get(name, -1.0) for name in names), *[LEAST_FIT] * len(changes)] for one in fits])
    places = linear_sum_assignment(table, maximize=True)[1] if changes else []
    return [names[place] if place < len(names) else None for place in places]


def owner(setting: Setting, question: Question, change: Entity) -> str | None:
    return owners(setting, question, [change])[0]


def fit(setting: Setting, question: Question, change: Entity) -> dict[str, float]:
    space = setting.decider.known
    named = _named(question, change)
    found, best = {}, max(change.hints.values(), default=0.0)
    for name in dict.fromkeys([*change.hints, *named]):
        if name in space:
            hint = change.hints.get(name, 0.0)
            if change.entity == "amount":
                found[name] = hint + named.get(name, 0.0) + _size(setting, change, name)
            else:
                # Words that suit another feature better, as "part time" does the job, are no level of this one.
                suits = state_of(setting, question, change, name)[0] - LESS_APT * (best - hint)
                found[name] = hint + named.get(name, 0.0) / 2 + suits + UNFIGURED
    return found


def _named(question: Question, change: Entity) -> dict[str, float]:
    def gap(one: Entity) -> int:
        return max(one.start - change.end, change.start - one.end)

    found: dict[str, float] = {}
    mentions = [one for one in question.named("feature") if not one.level]
    nearest = min((gap(one) for one in mentions if one.clause == change.clause), default=None)
    for one in mentions:
        weight = (
            NAMED_IN_CLAUSE + NAMED_BESIDE * (gap(one) == nearest) if one.clause == change.clause else NAMED_ELSEWHERE
        )
        # A whole name says more than a part of one.
        found[one.value] = max(found.get(one.value, 0.0), weight / 2 if one.partial or not one.sure else weight)
    return found


def state_of(setting: Setting, question: Question, state: Entity, name: str) -> tuple[float, Value]:
    """What words with no figure would make this feature, and how well that suits them."""
    decider, chances = setting.decider, state.value
    feature = decider.known[name]
    flags = {truth_of(level): level for level in feature.levels}
    if set(flags) == {True, False}:
        return -chances["level"] / 4, flags[chances["zero"] < chances["on"] + chances["level"]]
    if feature.kind != "category":
        return min(chances["zero"] - 0.5, 0) if feature.low <= 0 or feature.kind == "integer" else -1, 0
    levels = dict(chances["levels"].get(name, {}))
    for one in question.named("feature"):
        if one.value == name and one.level in levels and one.start < state.end and state.start < one.end:
            levels[one.level] += SPELT_OUT * (-1 if one.negated else 1)
    if isinstance(setting, Case) and name in setting.survey.inputs and question.intent in ("what_if", "name_value"):
        own = setting.survey.inputs[name]
        levels = {text: near + AS_IT_IS * (decider.level(name, text) == own) for text, near in levels.items()}
    if not levels:
        return -1, None
    best = max(levels, key=levels.__getitem__)
    # The level's own words count as much as the feature's.
    return (levels[best] - state.hints.get(name, 0.0)) / 2 - chances["zero"] / 4, decider.level(name, best)


def _size(setting: Setting, amount: Entity, name: str) -> float:
    """Nothing if the figure is of a sort and a size that this feature has, and otherwise how much that tells."""
    feature, unit, value = setting.decider.known[name], unit_of(setting, name), amount.value
    if feature.kind == "category":
        return 0 if value["number"] in feature.levels else -1
    if value["relation"] == "to" and not value["unit"] and feature.is_special(value["number"]):
        return 0
    if value["relation"] == "times" or value["unit"] == "part" or (value["unit"], value["relation"]) == ("%", "by"):
        return 0
    if not is_compatible(value["unit"], unit) or (value["unit"] not in ("", "%") and has_currency(setting, name)):
        return -1
    if (value.get("money") or value["unit"] == "%") and is_money(setting, name) != bool(value.get("money")):
        return ODD_SIZE
    number: float = abs(convert(value["number"], value["unit"], unit))
    is_too_small = value["relation"] != "by" and 0 < 10 * number < feature.low and unit != "%"
    is_too_small |= value["relation"] == "by" and 1000 * number < feature.high - feature.low
    if number > 10 * max(abs(feature.high), abs(feature.low)) or (is_too_small and "per" not in value):
        return ODD_SIZE
    return OTHER_UNIT if value["unit"] and not unit else 0
