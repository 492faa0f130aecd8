from dataclasses import replace
from typing import Any, ClassVar

from actions.explaining.advice import Way, carried, imagined, tried, ways
from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts, StandIn, Verdict
from actions.explaining.reasons import is_shareable, stand_ins
from actions.kinds.confidence import confidence
from actions.kinds.factor import which_feature
from actions.kinds.timing import timing
from actions.understanding import mentions
from actions.understanding.new_values import Fault, edits
from actions.understanding.question import Question
from actions.understanding.unreadable import WhichFigure, which_figure
from ciu_core import Cutoff, InputError, Value

MOST_LEVELS = 6


class Bound(Facts):
    """A change that was given as a limit, and tried at that limit."""

    feature: str
    direction: int
    turn: Way | None
    """The nearest value beyond it at which the outcome is another."""


class WhatIf(Way):
    """`outcome` and `score` are those with the changes; the real ones are in `decision`."""

    kind: ClassVar[str] = "what_if"

    decision: Decided
    named: list[str]
    """The features that this question changed; the other `changes` carry over from the what-if before."""
    assumed: list[str]
    """Those of them that were given a figure and no name, and so were guessed."""
    before: dict[str, Value]
    caused: dict[str, Value]
    """What else moved, by the causal links that the spec declares."""
    unused: list[str]
    """Columns that were given a value too, and that the model does not take."""
    unusual: list[str]
    left_out: list[str]
    """Features that were named with no value, and so were left as they are."""
    threshold: Way | None
    """If the one feature changed did not bring the favourable outcome, its nearest value that does."""
    bounds: list[Bound] = []
    answer: bool | None

    def noted(self) -> dict[str, Any]:
        return {"features": self.named, "changes": self.changes}

    @property
    def is_probe(self) -> bool:
        return True


class WhichValue(Decided):
    feature: str
    value: Value
    fault: Fault | None
    threshold: Way | None
    """The feature's nearest value that changes the outcome, in the direction asked about."""
    direction: int
    levels: list[Way]
    """For a category, the result with each of its other levels."""

    def noted(self) -> dict[str, Any]:
        return {"features": [self.feature]}


class NotUsed(Decided):
    features: list[str]
    stand_ins: dict[str, list[StandIn]]


class OtherCutoff(Verdict):
    """`outcome` is that under the cutoff `at_least`; the real one is in `decision`."""

    at_least: float
    decision: Decided


def what_if(case: Case, question: Question) -> Facts:
    if unread := which_figure(question, case.decision.decision_id, case.decision.subject_id):
        return unread
    is_about_inputs = any(one.hidden or one.level for one in question.named("feature"))
    if not is_about_inputs and any(one.value == "cutoff" for one in question.named("term")):
        return _other_cutoff(case, question)
    for one in question.named("amount"):
        if one.phrase and one.value.get("limit") == "range" and one.value["relation"] in ("to", "by", "times"):
            return WhichFigure(written=question.text[slice(*one.phrase)], is_range=True)
    found, space = edits(case, question), case.decider.explainer.space
    # In "my rent was 9000", "rent" looks like a level of housing, but the figure is for no category.
    open_ = [name for name in found.without_value if not (found.has_stray_amount and space[name].levels)]
    if found.faults or (open_ and not found.changes):
        name = next(iter([*found.faults, *open_]))
        return _which_value(case, question, name, found.faults.get(name))
    if not found.changes or found.has_stray_amount:
        named = mentions.features(case, question, sure=True)
        if unused := {name: stand_ins(case, name) for name in (*found.unused, *named) if name in case.decider.unused}:
            return NotUsed(**case.header, features=list(unused), stand_ins=unused)
        if "model" in question.cues and not case.is_explainable and not found.has_stray_amount:
            return case.not_by_model(case.header)
        return which_feature(case, question, case.header, to_change=True)
    carries_over = (
        "also" in question.cues or found.goes_on or (question.intent == "name_value" and not question.named("feature"))
    )
    try:
        way, caused = carried(case, {**(question.memory.changes if carries_over else {}), **found.changes})
    except InputError:
        return _which_value(case, question, next(iter(found.changes)), "undefined")
    favourable, named_outcomes = case.decider.favourable, mentions.outcomes(case, question)
    threshold = None
    if found.without_value and "how_much" in question.cues and favourable not in (None, way.outcome):
        # "If I earned 60k, how much could I borrow?"
        threshold = next(iter(ways(imagined(case, way), favourable, only=found.without_value[:1], count=1)[0]), None)
    elif len(way.changes) == 1 and not caused and favourable not in (None, way.outcome, case.survey.result.outcome):
        threshold = next(iter(ways(case, favourable, only=way.changes, count=1)[0]), None)
    answer = None
    if "would" in question.cues and "either" not in question.cues:
        answer = way.outcome in named_outcomes.affirmed if named_outcomes.affirmed else None
    bounds = [_bound(case, way, name, side) for name, side in found.bounds.items() if name in found.changes]
    threshold = (
        None if threshold and any(one.turn and one.feature in threshold.changes for one in bounds) else threshold
    )
    # Neither yes nor no is true of a range in which the outcome turns.
    answer = None if any(one.turn for one in bounds) else answer
    return WhatIf(
        **dict(way),
        decision=Decided(**case.header),
        named=list(found.changes),
        assumed=[
            name
            for name in found.changes
            if not found.goes_on
            and not space[name].levels
            and all(one.value != name for one in question.named("feature"))
        ],
        before={
            name: case.survey.inputs[name]
            for name in (*way.changes, *way.follows, *caused, *(threshold.changes if threshold else ()))
        },
        caused=caused,
        unused=found.unused,
        unusual=[name for name, value in way.changes.items() if space[name].is_unusual(value)],
        left_out=[name for name in found.without_value if not threshold or name not in threshold.changes],
        threshold=threshold,
        bounds=bounds,
        answer=answer,
    )


def _bound(case: Case, way: Way, name: str, direction: int) -> Bound:
    turn = None
    if way.outcome is not None and name not in case.decider.explainer.derived:
        limit = replace(case.decider.limits[name], change="up" if direction > 0 else "down")
        inputs = {**case.survey.inputs, **way.changes, **way.follows}
        for option in case.decider.explainer.counterfactuals(inputs, only=[name], limits={name: limit}, count=1):
            turn = carried(case, {**way.changes, name: option.changes[name]})[0]
    return Bound(feature=name, direction=direction, turn=turn if turn and turn.outcome != way.outcome else None)


def _other_cutoff(case: Case, question: Question) -> Facts:
    survey, rule = case.survey, case.decider.explainer.rule
    figures = [one.value for one in question.named("amount") if one.value["relation"] not in ("by", "times")]
    figures = [one for one in figures if one["relation"] != "from"] or figures
    is_chance, cutoff = case.decider.explainer.model.probabilistic, rule.cutoff
    if not cutoff and not rule.bands and is_chance and len(rule.classes) == 2:
        # With two classes, the likelier one wins, which is a cutoff of a half.
        cutoff = Cutoff(case.judged or rule.classes[-1], 0.5)
    if not figures or not cutoff:
        has_moved = bool(case.earlier) and case.earlier[-1].decider.explainer.rule.cutoff != rule.cutoff
        return (timing if has_moved else confidence)(case, question.model_copy(update={"cues": [], "entities": []}))
    number = figures[-1]["number"]
    at_least = number / 100 if is_chance and (number > 1 or figures[-1]["unit"] == "%") else number
    other = replace(rule, cutoff=replace(cutoff, at_least=at_least))
    (result,) = other.results(survey.case.decider.space, survey.case.x[None], survey.curves.own[None])
    return OtherCutoff(
        **dict(case.verdict(result)), at_least=at_least, decision=Decided(**{**case.header, "cutoff": cutoff})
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
