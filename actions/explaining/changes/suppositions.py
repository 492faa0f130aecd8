"""A case with the changes that a question supposes, or else what must be asked or said first."""

from dataclasses import replace
from typing import Any, ClassVar

from actions.explaining.case import Case
from actions.explaining.changes.advice import Way, carried, tried
from actions.explaining.changes.new_values import Fault, applied
from actions.explaining.facts import Awaited, Decided, StandIn, Verdict
from actions.explaining.reasons.ranking import features_in, is_shareable, stand_ins
from actions.request import Request
from ciu_core import InputError, Value

MOST_LEVELS = 6
DIRECTIONS = {"up": 1, "down": -1, None: 0}


class Supposed(Way):
    before: dict[str, Value]
    caused: dict[str, Value]
    """What else moved, by the causal links that the spec declares."""
    unused: list[str]
    """Columns that were given a value too, and that the model does not take."""
    left_out: list[str]
    """Features that were named with no value, and so were left as they are."""


class WhichValue(Decided):
    awaits: ClassVar[Awaited] = "value"

    feature: str
    value: Value
    fault: Fault | None
    threshold: Way | None
    """The feature's nearest value that changes the outcome, in the direction asked about."""
    direction: int
    levels: list[Way]
    """For a category, the result with each of its other levels."""
    has_more_levels: bool = False
    extremes: list[Verdict] = []
    """The lowest and the highest score among the amounts that were probed in that direction."""
    answer: bool | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the outcome is the same at every value that could be meant."""
        if self.fault or self.threshold or self.model_outcome is None or self.has_more_levels:
            return False
        tried = [*self.levels, *self.extremes]
        return bool(tried) and all(one.outcome == self.model_outcome for one in tried)

    def noted(self) -> dict[str, Any]:
        return {"features": [self.feature]}

    def picks(self) -> list[Request]:
        listed = [] if self.fault else self.levels or filter(None, [self.threshold])
        return [way.as_request(self.decision_id) for way in listed]


class NotUsed(Decided):
    features: list[str]
    stand_ins: dict[str, list[StandIn]]


def suppose(case: Case, request: Request, named: list[str] | None = None) -> Supposed | WhichValue | NotUsed:
    """`named` are features that are to change too, and were given no value."""
    inputs, named = case.survey.inputs, [name for name in named or () if name not in request.changes]
    found = applied(case.decider, inputs, request.changes)
    unused = [*found.unused, *(name for name in named if not features_in(case, [name]))]
    open_ = [*found.without_value, *(name for name in named if name not in unused)]
    if found.faults:
        return _which_value(case, request, *next(iter(found.faults.items())))
    if not found.values.keys() - set(request.kept) and (open_ or unused or not found.values):
        if unused and not open_:
            return not_used(case, unused)
        return _which_value(case, request, _strongest(case, open_[:1]), None)
    # What the question says is so already, beside a real change, is only its setting.
    values = {name: value for name, value in found.values.items() if value != inputs[name]} or found.values
    try:
        way, caused = carried(case, values)
    except InputError:
        return _which_value(case, request, min(values, key=lambda name: values[name] != 0), "undefined")
    before = {name: inputs[name] for name in (*way.changes, *way.follows)}
    return Supposed(**dict(way), before=before, caused=caused, unused=unused, left_out=open_)


def not_used(case: Case, names: list[str]) -> NotUsed:
    return NotUsed(**case.header, features=names, stand_ins={name: stand_ins(case, name) for name in names})


def for_search(request: Request) -> Request:
    """In advice, a change with only a direction supposes nothing: it names a feature, whose value is to be found."""
    open_ = [name for name, change in request.changes.items() if change.towards]
    changes = {name: change for name, change in request.changes.items() if name not in open_}
    return request.but(changes=changes, features=list(dict.fromkeys([*request.features, *open_])))


def _strongest(case: Case, among: list[str]) -> str:
    """Of a concept's features, or of them all, the one most worth asking about."""
    names, limits = features_in(case, among) or case.decider.explainer.space.names, case.decider.limits
    return max(names, key=lambda name: (limits[name].change != "never", abs(case.explanation[name].push)))


def nearest_turn(case: Case, inputs: dict[str, Value], name: str, direction: int) -> dict[str, Value] | None:
    """The person asked, so this is a fact about the model and not advice; it may go any way."""
    limit = replace(case.decider.limits[name], change="up" if direction > 0 else "down" if direction else "any")
    options = case.decider.explainer.counterfactuals(inputs, only=[name], limits={name: limit}, count=1)
    return options[0].changes if options else None


def _which_value(case: Case, request: Request, name: str, fault: Fault | None) -> WhichValue:
    explainer, own = case.decider.explainer, case.survey.inputs[name]
    feature = explainer.space[name]
    direction = DIRECTIONS[request.changes[name].towards] if name in request.changes else 0
    levels = [one for one in feature.levels or ((0, 1) if case.decider.labels.is_flag(name) else ()) if one != own]
    others = [level for level in levels if not feature.levels or is_shareable(case, name, level)]
    others.sort(key=lambda level: -explainer.reference.count(name, level))
    can_turn = not levels and feature.kind != "category" and case.outcome is not None and not fault
    turn = nearest_turn(case, case.survey.inputs, name, direction) if can_turn else None
    return WhichValue(
        **case.header,
        feature=name,
        value=own,
        fault=fault,
        threshold=tried(case, turn)[0] if turn else None,
        direction=direction,
        levels=tried(case, *({name: level} for level in others[:MOST_LEVELS])),
        has_more_levels=len(levels) > len(others[:MOST_LEVELS]),
        extremes=[] if levels or fault else _extremes(case, name, direction),
    )


def _extremes(case: Case, name: str, direction: int) -> list[Verdict]:
    labels, own = case.decider.labels, case.survey.inputs[name]
    start = float(own or 0) if labels.is_amount(name, own) else None
    found = [
        case.verdict(result)
        for value, result in case.survey.curve(name)
        if labels.is_amount(name, value) and (start is None or (float(value or 0) - start) * direction >= 0)
    ]
    found.sort(key=lambda one: one.score)
    return [found[0], found[-1]] if len(found) > 1 else []
