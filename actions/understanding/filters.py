"""Which cases a question is about: "over 50", "renters", "with no savings"."""

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.understanding import mentions
from actions.understanding.feature_matching import owner, state_of
from actions.understanding.question import Question
from actions.understanding.units import convert, unit_of
from actions.understanding.unreadable import which_figure
from ciu_core.conditions import COMPARISONS
from db import Filter
from db.search import Test


class WhichFilter(Facts):
    """A figure in the question belongs to no feature, and to leave it out would count the wrong cases."""

    features: list[str]


def which_filter(question: Question, features: list[str]) -> Facts:
    return which_figure(question, periods=True) or WhichFilter(features=features)


def filters(setting: Setting, question: Question) -> list[Filter] | None:
    """None if a limit is given for no feature that is known, or cannot be read."""
    if question.named("unreadable"):
        return None
    decider, space = setting.decider, setting.decider.known
    names = mentions.for_values(setting, question, unused=True)
    levels = (
        Filter(one.value, "is_not" if one.negated else "is", decider.level(one.value, one.level))
        for one in names
        if one.level and any(other.value == one.value and other.level and other.sure for other in names)
    )
    found = list(dict.fromkeys(levels))
    if "missing" in question.cues:
        for feature in (space[name] for name in dict.fromkeys(one.value for one in names if not one.level)):
            found += [Filter(feature.name, "is", value) for value in (None, *map(feature.decode, feature.special_seen))]
        return found
    of_phrase: dict[object, str | None] = {}
    for amount in question.outside_dates("amount"):
        value = amount.value
        name = owner(setting, question, amount) if value["relation"] != "aside" or "test" in value else None
        # Both ends of a range are of one feature.
        name = of_phrase.setdefault(amount.phrase or amount.start, name)
        if name is None and "test" in value:
            return None
        if name is not None and space[name].kind != "category":
            number = convert(value["number"], value["unit"], unit_of(setting, name))
            found.append(Filter(name, value.get("test", "is"), number))
    found += years(setting, question).values()
    for state in question.named("state"):
        name = owner(setting, question, state)
        # Someone who names a category's feature spells out its level too, or is asking about the feature as a whole.
        is_named = (
            any(one.value == name and one.sure and not one.level for one in names) and len(space[name or ""].levels) > 2
        )
        if name and not is_named and name not in {one.feature for one in found}:
            found.append(Filter(name, "is", state_of(setting, question, state, name)[1]))
    return found


def apart_from_codes(setting: Setting, found: list[Filter]) -> list[Filter]:
    """With a filter against each special code that a comparison would let in: the log knows them only as numbers."""
    space, extra = setting.decider.known, []
    for one in (one for one in found if one.test in COMPARISONS):
        feature = space[one.feature]
        fitting = [code for code in feature.special if COMPARISONS[one.test](code, float(one.value or 0))]
        extra += [Filter(one.feature, "is_not", feature.decode(code)) for code in fitting]
    return list(dict.fromkeys([*found, *extra]))


def years(setting: Setting, question: Question) -> dict[int, Filter]:
    """In "built before 1920", the year is a feature's, and not that of the decision. By where each starts."""
    space, found = setting.decider.known, {}
    tests: dict[str, Test] = {"in": "is", "since": "at_least", "after": "above", "before": "below", "until": "at_most"}
    for date in (one for one in question.named("date") if set(one.value) == {"year", "relation"}):
        before = [one for one in question.named("feature") if 0 <= date.start - one.end <= 12 and one.value in space]
        for one in [one for one in before if 1000 <= space[one.value].low <= space[one.value].high <= 3000][:1]:
            found[date.start] = Filter(one.value, tests[date.value["relation"]], date.value["year"])
    return found


def is_loose(setting: Setting, question: Question, found: list[Filter]) -> bool:
    """Whether a feature is named that no filter tests, as in "for people my age"."""
    named = {one.value for one in mentions.for_values(setting, question, unused=True) if one.sure and one.hidden}
    return bool(named - {one.feature for one in found})
