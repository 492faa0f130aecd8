from dataclasses import replace
from typing import Any

from actions import mentions
from actions.advice import Way, tried, ways
from actions.case import Case
from actions.edits import Fault, edits
from actions.facts import Decided, Facts
from actions.kinds.factor import which_feature
from actions.question import Question
from actions.reasons import is_shareable
from ciu_core import Value

MOST_LEVELS = 6


class WhatIf(Way):
    """`outcome` and `score` are those with the changes; the real ones are in `decision`."""

    decision: Decided
    before: dict[str, Value]
    unusual: list[str]
    left_out: list[str]
    """Features that were named with no value, and so were left as they are."""
    threshold: Way | None
    """If the one feature changed did not bring the favourable outcome, its nearest value that does."""
    answer: bool | None

    def slots(self) -> dict[str, Any]:
        return {"tried": list(self.changes)}


class WhichValue(Decided):
    feature: str
    value: Value
    fault: Fault | None
    threshold: Way | None
    """The feature's nearest value that changes the outcome, in the direction asked about."""
    direction: int
    levels: list[Way]
    """For a category, the result with each of its other levels."""

    def slots(self) -> dict[str, Any]:
        return {"tried": [self.feature]}


class NotUsed(Decided):
    features: list[str]


def what_if(case: Case, question: Question) -> Facts:
    found, space = edits(case, question), case.decider.explainer.space
    if found.faults or (found.without_value and not found.changes):
        name = next(iter([*found.faults, *found.without_value]))
        return _which_value(case, question, name, found.faults.get(name))
    if not found.changes or found.has_stray_amount:
        named = mentions.features(case, question, sure=True)
        if unused := [name for name in named if name not in space and name not in case.decider.spec.concepts]:
            return NotUsed(**case.header, features=unused)
        return which_feature(case, question, case.header, to_change=True)
    (way,) = tried(case, found.changes)
    favourable, named_outcomes = case.decider.favourable, mentions.outcomes(case, question)
    threshold = None
    if len(way.changes) == 1 and favourable not in (None, way.outcome, case.survey.result.outcome):
        threshold = next(iter(ways(case, favourable, only=way.changes, count=1)[0]), None)
    answer = None
    if "would" in question.cues and "either" not in question.cues:
        answer = way.outcome in named_outcomes.affirmed if named_outcomes.affirmed else None
    return WhatIf(
        **dict(way),
        decision=Decided(**case.header),
        before={name: case.survey.inputs[name] for name in (*way.changes, *way.follows)},
        unusual=[name for name, value in way.changes.items() if space[name].is_unusual(value)],
        left_out=found.without_value,
        threshold=threshold,
        answer=answer,
    )


def _which_value(case: Case, question: Question, name: str, fault: Fault | None) -> WhichValue:
    explainer, own = case.decider.explainer, case.survey.inputs[name]
    feature = explainer.space[name]
    direction = next((one.direction for one in question.named("feature") if one.value == name), 0)
    others = [level for level in feature.levels if level != own and is_shareable(case, name, level)]
    others.sort(key=lambda level: -explainer.reference.count(name, level))
    threshold = None
    if feature.kind != "category" and case.outcome is not None and not fault:
        # The person asked, so this is a fact about the model and not advice; it may go any way.
        limit = replace(case.decider.limits[name], change="up" if direction > 0 else "down" if direction else "any")
        for option in explainer.counterfactuals(case.survey.inputs, only=[name], limits={name: limit}, count=1):
            threshold = tried(case, option.changes)[0]
    return WhichValue(
        **case.header,
        feature=name,
        value=own,
        fault=fault,
        threshold=threshold,
        direction=direction,
        levels=tried(case, *({name: level} for level in others[:MOST_LEVELS])),
    )
