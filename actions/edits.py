"""What the amounts and levels in a question mean as values of a case's features."""

import re
from dataclasses import dataclass, field
from typing import Literal

from actions import mentions
from actions.case import Case
from actions.labels import tidy, truth_of
from actions.question import Entity, Question
from ciu_core import Feature, Value

Fault = Literal["negative", "fraction", "gap", "no_direction"]


@dataclass
class Edits:
    changes: dict[str, Value] = field(default_factory=dict)
    without_value: list[str] = field(default_factory=list)
    """Features that were named with no value."""
    faults: dict[str, Fault] = field(default_factory=dict)
    has_stray_amount: bool = False
    """An amount belongs to no feature that is known."""


def edits(case: Case, question: Question) -> Edits:
    space, found = case.decider.explainer.space, Edits()
    names = [one for one in question.named("feature") if one.value in space and (one.sure or one.level)]
    names += mentions.quantities(case, question)
    amounts = [one for one in question.named("amount") if one.value["relation"] != "from"]
    for one in names:
        if one.level and not one.negated and (level := case.decider.level(one.value, one.level)) is not None:
            found.changes[one.value] = level
    for amount in amounts:
        name = _owner(case, amount, names, amounts)
        is_none = amount.value["relation"] == "none"
        if name is None and "aged" in question.cues:
            name = next((one for one in space.names if tidy(one).lower() == "age"), None)
        if name is None and not is_none and _goes_on(case, question):
            _apply(found, case, question.tried[0], amount, is_follow_up=True)
        elif name is not None and name not in found.changes:
            _apply(found, case, name, amount)
        elif name is None and not is_none:
            found.has_stray_amount = True
    for name in mentions.features(case, question, sure=True):
        if name in space and name not in found.changes and name not in found.faults:
            flags = {truth_of(level): level for level in space[name].levels}
            if set(flags) == {True, False}:
                found.changes[name] = flags[not any(one.negated for one in names if one.value == name)]
            else:
                found.without_value.append(name)
    return found


def _goes_on(case: Case, question: Question) -> bool:
    """Whether the question just gives another value for the last what-if's feature."""
    is_bare = question.intent in ("name_value", "name_decision") or "it" in question.cues
    return (
        is_bare
        and not question.named("feature")
        and len(question.tried) == 1
        and question.tried[0] in case.decider.explainer.space
    )


def misstated(case: Case, question: Question) -> dict[str, Value]:
    """The features of which a question gives a figure that is not the one on record, with that figure."""
    stated = [one for one in question.entities if one.entity != "amount" or one.value["relation"] == "to"]
    found = edits(case, question.model_copy(update={"entities": stated, "tried": []})).changes
    inputs = case.survey.inputs
    return {
        name: value
        for name, value in found.items()
        if case.decider.explainer.space[name].kind != "category"
        and any(one.value == name and one.sure for one in question.named("feature"))
        # People round what they quote.
        and (inputs[name] is None or abs(float(value or 0) - float(inputs[name] or 0)) > 0.1 * abs(float(value or 0)))
    }


def _owner(case: Case, amount: Entity, names: list[Entity], amounts: list[Entity]) -> str | None:
    """The feature nearest to the amount in its clause; or the last one named, if that has no amount of its own."""
    near = [one for one in names if one.clause == amount.clause]
    if amount.value["relation"] == "none":
        near = [one for one in near if 0 <= one.start - amount.end <= 5 or 0 <= amount.start - one.end <= 8]
    elif not near:
        spoken_for = {one.clause for one in amounts}
        near = [one for one in names if one.clause < amount.clause and one.clause not in spoken_for][-1:]
    near = [one for one in near if not one.level and _takes_amounts(case.decider.explainer.space[one.value])]
    near.sort(key=lambda one: (not one.sure, not one.hidden, max(one.start - amount.end, amount.start - one.end)))
    return str(near[0].value) if near else None


def _takes_amounts(feature: Feature) -> bool:
    return not any(isinstance(level, str) and truth_of(level) is None for level in feature.levels)


def _apply(found: Edits, case: Case, name: str, amount: Entity, *, is_follow_up: bool = False) -> None:
    feature, own = case.decider.explainer.space[name], case.survey.inputs[name]
    number, unit, relation = amount.value["number"], amount.value["unit"], amount.value["relation"]
    if feature.kind == "category":
        level = next((one for one in feature.levels if one == number or (not number and truth_of(one) is False)), None)
        found.changes |= {} if level is None else {name: level}
        return
    own_unit = _unit(case, feature)
    number *= {("years", "months"): 12, ("months", "years"): 1 / 12, ("%", "share"): 0.01}.get((unit, own_unit), 1)
    # After "12k", a bare "15" is 15,000.
    if is_follow_up and not unit and 0 < 10 * number < feature.low and feature.low <= 1000 * number <= feature.high:
        number *= 1000
    if relation == "bound":
        return
    if relation in ("by", "times"):
        if own is None or (relation == "by" and not amount.direction):
            found.faults[name] = "gap" if own is None else "no_direction"
            return
        is_share_of_own = unit == "%" and own_unit not in ("%", "share")
        step = float(own) * number / 100 if is_share_of_own else number
        number = float(own) * number if relation == "times" else float(own) + amount.direction * step
        number = round(number) if feature.kind == "integer" and (is_share_of_own or relation == "times") else number
    number = float(f"{number:.12g}")
    if number < 0 <= feature.low:
        found.faults[name] = "negative"
    elif feature.kind == "integer" and number % 1 and feature.high <= 20 and not own_unit:
        found.faults[name] = "fraction"
    else:
        found.changes[name] = feature.read(number)


def _unit(case: Case, feature: Feature) -> str:
    described = case.decider.spec.features.get(feature.name)
    words = f"{described.unit if described and described.unit else ''} {case.decider.labels.feature(feature.name)}"
    if unit := re.search(r"%|\b(year|month)s\b", words):
        return unit[0]
    return "share" if feature.kind == "number" and 0 <= feature.low <= feature.high <= 1.5 else ""
