"""Which cases a question is about: "over 50", "renters", "with no savings"."""

from actions import mentions
from actions.case import Setting
from actions.facts import Facts
from actions.owners import owner, state_of
from actions.question import Question
from actions.units import convert, unit_of
from db import Filter


class WhichFilter(Facts):
    """A figure in the question belongs to no feature, and to leave it out would count the wrong cases."""

    features: list[str]


def filters(setting: Setting, question: Question) -> list[Filter] | None:
    """None if a limit is given for no feature that is known."""
    decider, space = setting.decider, setting.decider.known
    names = mentions.for_values(setting, question, unused=True)
    levels = (
        Filter(one.value, "is_not" if one.negated else "is", decider.level(one.value, one.level))
        for one in names
        if one.level and one.sure
    )
    found = list(dict.fromkeys(levels))
    if "missing" in question.cues:
        return [
            *found,
            *(Filter(name, "is", None) for name in dict.fromkeys(one.value for one in names if not one.level)),
        ]
    for amount in question.named("amount"):
        value = amount.value
        name = owner(setting, question, amount) if value["relation"] != "aside" or "test" in value else None
        if name is None and "test" in value:
            return None
        is_date = any(one.start == amount.start for one in question.named("date"))
        if name is not None and not is_date and space[name].kind != "category":
            number = convert(value["number"], value["unit"], unit_of(setting, name))
            found.append(Filter(name, value.get("test", "is"), number))
    for state in question.named("state"):
        name = owner(setting, question, state)
        # Someone who names a category's feature spells out its level too, or is asking about the feature as a whole.
        is_named = (
            any(one.value == name and one.sure and not one.level for one in names) and len(space[name or ""].levels) > 2
        )
        if name and not is_named and name not in {one.feature for one in found}:
            found.append(Filter(name, "is", state_of(setting, question, state, name)[1]))
    return found


def is_loose(setting: Setting, question: Question, found: list[Filter]) -> bool:
    """Whether a feature is named that no filter tests, as in "for people my age"."""
    named = {one.value for one in mentions.for_values(setting, question, unused=True) if one.sure and one.hidden}
    return bool(named - {one.feature for one in found})
