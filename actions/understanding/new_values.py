"""What the amounts and levels in a question mean as values of a case's features."""

from dataclasses import dataclass, field
from typing import Literal

from actions.explaining.case import Case
from actions.spec.figures import decimals_of
from actions.spec.labels import truth_of
from actions.understanding import mentions
from actions.understanding.feature_matching import owners, state_of
from actions.understanding.memory import Memory
from actions.understanding.question import Entity, Question
from actions.understanding.units import convert, has_currency, in_own_unit, period_of, unit_of
from ciu_core import Value

Fault = Literal["negative", "fraction", "gap", "implausible", "no_gaps", "special", "undefined"]


@dataclass
class Edits:
    changes: dict[str, Value] = field(default_factory=dict)
    without_value: list[str] = field(default_factory=list)
    """Features that were named with no value."""
    unused: list[str] = field(default_factory=list)
    """Columns that were given a value, and that the model does not take."""
    bounds: dict[str, int] = field(default_factory=dict)
    """For a change given as a bound, such as "under 8,000": whether the rest lies above it (1) or below (-1)."""
    faults: dict[str, Fault] = field(default_factory=dict)
    has_stray_amount: bool = False
    """An amount belongs to no feature that is known, or is a second one for the same feature."""
    goes_on: bool = False
    """It is only another value for the feature that was last spoken of."""


def edits(case: Case, question: Question) -> Edits:
    space, inputs, found = case.decider.explainer.space, case.survey.inputs, Edits()
    amounts = [one for one in question.named("amount") if one.value["relation"] in ("to", "by", "times")]
    ids = {one.start for one in question.named("decision") if one.value == case.decision.decision_id}
    is_named = any(one.start in ids and one.hidden for one in question.named("decision"))
    amounts = [one for one in amounts if one.start not in ids] or ([] if is_named else amounts)
    states = question.named("state")
    if len(amounts) == 1 and not states and _goes_on(case, question, amounts[0]):
        _apply(found, case, question.memory.features[0], amounts[0], is_follow_up=True)
        found.goes_on = True
        return found
    described = []
    for change, name in zip([*amounts, *states], owners(case, question, [*amounts, *states]), strict=True):
        if name and name not in space:
            found.unused.append(name)
        elif name and change.entity == "amount":
            _apply(found, case, name, change)
        elif name:
            found.changes[name] = state_of(case, question, change, name)[1]
            described.append(change)
        found.has_stray_amount |= not name and change.entity == "amount"
    names = mentions.for_values(case, question)
    for one in names:
        is_open = one.level and found.changes.get(one.value, inputs[one.value]) == inputs[one.value]
        # "A man" may fit several levels, and then none is picked.
        is_one_of_many = sum(other.start == one.start and other.value == one.value for other in names) > 1
        if one.level and not one.negated and is_open and not is_one_of_many and not _is_within(one, described):
            found.changes[one.value] = case.decider.level(one.value, one.level)
    # A name inside a description, as "debt" in "for debt consolidation", asks for nothing of its own.
    plain = [
        one.value for one in names if one.sure and not _is_within(one, described) and not (one.level and one.negated)
    ]
    for name in dict.fromkeys(plain if names or found.changes else mentions.in_view(case, question)):
        if name in space and name not in found.changes and name not in found.faults:
            _without_amount(found, case, question, name, amounts)
    # What the question says is so already, beside a real change, is only its setting.
    found.changes = {name: value for name, value in found.changes.items() if value != inputs[name]} or found.changes
    return found


def _is_within(name: Entity, states: list[Entity]) -> bool:
    return any(one.start < name.end and name.start < one.end for one in states)


def _without_amount(found: Edits, case: Case, question: Question, name: str, amounts: list[Entity]) -> None:
    feature = case.decider.explainer.space[name]
    is_negated = any(one.negated for one in question.named("feature") if one.value == name)
    flags = {truth_of(level): level for level in feature.levels}
    if "missing" in question.cues and feature.has_gaps:
        found.changes[name] = None
    elif "missing" in question.cues and len(feature.special_seen) == 1:
        found.changes[name] = feature.decode(feature.special_seen[0])
    elif "missing" in question.cues:
        found.faults[name] = "no_gaps"
    elif set(flags) == {True, False}:
        found.changes[name] = flags[not is_negated]
    elif "both" in question.cues and len(amounts) == 1 and not feature.levels:
        _apply(found, case, name, amounts[0])
    else:
        found.without_value.append(name)


def _goes_on(case: Case, question: Question, amount: Entity) -> bool:
    """Whether the question just gives another value for the last what-if's feature."""
    is_bare = question.intent in ("name_value", "name_decision") or "it" in question.cues
    return (
        is_bare
        and not any(one.hidden or one.clause <= amount.clause for one in question.named("feature"))
        and len(question.memory.features) == 1
        and question.memory.features[0] in case.decider.explainer.space
    )


def misstated(case: Case, question: Question, *, exactly: bool = False) -> dict[str, Value]:
    """The features of which a question gives a figure that is not the one on record, with that figure.

    People round what they quote, so a near figure passes. In a correction, which is read `exactly`, none does.
    """
    inputs, names = case.survey.inputs, question.named("feature")

    def read(*relations: str) -> dict[str, Value]:
        figures = [one for one in question.named("amount") if one.value["relation"] in relations]
        stated = [one.model_copy(update={"value": {**one.value, "relation": "to"}}) for one in figures]
        entities = [*stated, *names, *(question.named("state") if exactly else ())]
        found = edits(case, question.model_copy(update={"entities": entities, "memory": Memory()})).changes
        return {name: value for name, value in found.items() if value != inputs[name]}

    if exactly:
        # In "it is 52,000, not 42,000", the old figure is the one on record.
        stated = {**read("from"), **read("to")}
        # A figure goes on record only for a feature that was named, and never for one that was guessed.
        return {name: value for name, value in stated.items() if any(one.value == name for one in names)}
    return {
        name: value
        for name, value in read("to", "from").items()
        if case.decider.explainer.space[name].kind != "category"
        and any(one.value == name and one.sure for one in names)
        and (inputs[name] is None or abs(float(value or 0) - float(inputs[name] or 0)) > 0.1 * abs(float(value or 0)))
    }


def _apply(found: Edits, case: Case, name: str, amount: Entity, *, is_follow_up: bool = False) -> None:
    feature, own = case.decider.explainer.space[name], case.survey.inputs[name]
    number, unit, relation = amount.value["number"], amount.value["unit"], amount.value["relation"]
    if feature.kind == "category":
        level = next((one for one in feature.levels if one == number or (not number and truth_of(one) is False)), None)
        found.changes |= {} if level is None else {name: level}
        return
    if relation == "to" and not unit and feature.is_special(number):
        found.changes[name] = feature.read(number)
        return
    own_unit = unit_of(case, name)
    number = convert(number, unit, own_unit) if unit else in_own_unit(case, name, number, amount.next_word)
    if (per := amount.value.get("per")) and (period := period_of(case, name)):
        # A year's pay is 52 weeks', whatever the calendar has over.
        number *= 52 if (period, per) == ("year", "week") else convert(1, period, per)
    if relation in ("by", "times"):
        if own is None or feature.is_special(own):
            found.faults[name] = "gap"
            return
        share = number if unit == "part" else number / 100 if unit == "%" and own_unit not in ("%", "share") else None
        step = number if share is None else float(own) * share
        number = float(own) * number if relation == "times" else float(own) + amount.direction * step
        is_count = feature.kind == "integer" and not own_unit
        number = round(number) if is_count and (share is not None or relation == "times") else number
    elif not unit and 0 < 10 * number < feature.low and relation == "to":
        # After "12k", a bare "15" is 15,000; and 0.3 of a percentage is 30.
        scale = 100 if own_unit == "%" else 1000 if is_follow_up else 1
        number *= scale if feature.low <= scale * number <= feature.high else 1
    if number != amount.value["number"] and abs(number) >= 1 and has_currency(case, name):
        # What is worked out, as "13% more", has no more digits than a person would write.
        number = round(number, 2)
    elif relation == "times" or (relation == "by" and share is not None):
        number = round(number, decimals_of(number) + 2)
    number = float(f"{number:.12g}")
    if number < 0 <= feature.low:
        found.faults[name] = "negative"
    elif feature.is_special(number):
        found.faults[name] = "special"
    elif 0 < 10 * number < feature.low or (own_unit == "%" and number > max(3 * feature.high, 100)):
        # More likely misread than meant.
        found.faults[name] = "implausible"
    elif feature.kind == "integer" and number % 1 and feature.high <= 20 and not own_unit:
        found.faults[name] = "fraction"
    else:
        found.changes[name] = feature.read(number)
        if amount.value.get("limit") == "bound":
            side = 1 if amount.value["test"] in ("above", "at_least") else -1
            # To fall by more than 5,000 is to end up below.
            found.bounds[name] = side * (amount.direction if relation == "by" else 1)
