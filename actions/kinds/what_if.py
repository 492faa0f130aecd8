from dataclasses import replace
from typing import Any, ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.changes.advice import Way, carried, imagined, ways
from actions.explaining.changes.suppositions import DIRECTIONS, Supposed, WhichValue, nearest_turn, suppose
from actions.explaining.changes.usual_error import usual_error
from actions.explaining.claims import answer_to
from actions.explaining.facts import Decided, Facts, Verdict
from actions.explaining.groups.what_ifs import group_what_if
from actions.request import Request


class Bound(Facts):
    """A change that was given as a limit, and tried at that limit."""

    feature: str
    direction: int
    turn: Way | None
    """The nearest value beyond it at which the outcome is another."""
    is_met: bool = False
    """Whether the value on record is beyond it already."""


class WhatIf(Supposed):
    """`outcome` and `score` are those with the changes; the real ones are in `decision`."""

    kind: ClassVar[str] = "what_if"

    decision: Decided
    named: list[str]
    """The features that this question changed; the other `changes` carry over from the what-if before."""
    assumed: list[str]
    """Those of them that were not named in full."""
    unusual: list[str]
    threshold: Way | None
    """If the one feature changed did not bring the favourable outcome, its nearest value that does."""
    bounds: list[Bound] = []
    answer: bool | None
    error: float | None = None
    """How far a regressor's estimates are out, on average."""

    @property
    def is_on_record(self) -> bool:
        return all(value == self.before[name] for name, value in self.changes.items())

    def noted(self) -> dict[str, Any]:
        return {"features": self.named}

    @property
    def is_probe(self) -> bool:
        return True


class OtherCutoff(Verdict):
    """`outcome` is that under the cutoff `at_least`; the real one is in `decision`."""

    at_least: float
    decision: Decided


class OtherCutoffIf(OtherCutoff):
    supposed: Supposed

    @property
    def is_probe(self) -> bool:
        return True


class NoCutoff(Decided):
    """Another cutoff was asked about, and this decider has no single one."""


def what_if(case: Case, request: Request) -> Facts:
    if request.cutoff is not None and not request.changes:
        return _other_cutoff(case, request.cutoff, None)
    if not (request.changes or request.features or case.is_explainable):
        return case.not_by_model(case.header)
    way = suppose(case, request, request.features)
    if isinstance(way, WhichValue) and way.is_settled and _is_of_result(request) and len(request.changes) <= 1:
        return way.model_copy(update={"answer": answer_to(case, request, supposed=case.verdict(case.survey.result))})
    if not isinstance(way, Supposed):
        return way
    if request.cutoff is not None:
        return _other_cutoff(case, request.cutoff, way)
    changes, space = request.changes, case.decider.explainer.space
    bounds = [_bound(case, way, name, DIRECTIONS[changes[name].beyond]) for name in way.changes if changes[name].beyond]
    # Neither yes nor no is true of a range in which the outcome turns.
    turns = any(one.turn for one in bounds)
    threshold = None if turns else _threshold(case, way)
    own = {name: case.survey.inputs[name] for name in (threshold.changes if threshold else ())}
    return WhatIf(
        **dict(way.model_copy(update={"before": way.before | own})),
        decision=Decided(**case.header),
        named=[name for name in way.changes if name not in request.kept],
        assumed=request.assumed,
        unusual=[name for name, value in way.changes.items() if space[name].is_unusual(value)],
        threshold=threshold,
        bounds=bounds,
        answer=None if turns or not _is_of_result(request) else answer_to(case, request, supposed=way),
        error=usual_error(case),
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return group_what_if(setting, request)


def _is_of_result(request: Request) -> bool:
    return request.claim is not None and request.claim.that in ("outcome", "changed", "value")


def _threshold(case: Case, way: Supposed) -> Way | None:
    favourable, had = case.decider.favourable, (case.survey.result.outcome, case.line[-1].outcome)
    if len(way.changes) > 1 or way.caused or favourable in (None, way.outcome, *had):
        return None
    return next(iter(ways(case, favourable, only=way.changes, count=1).options), None)


def _bound(case: Case, way: Way, name: str, direction: int) -> Bound:
    explainer, turn = case.decider.explainer, None
    if way.outcome is not None and name not in explainer.derived and explainer.space[name].kind != "category":
        found = nearest_turn(case, {**case.survey.inputs, **way.changes, **way.follows}, name, direction)
        turn = carried(case, {**way.changes, name: found[name]})[0] if found else None
    own, limit = case.survey.inputs[name], way.changes[name]
    is_met = isinstance(own, int | float) and isinstance(limit, int | float) and (own - limit) * direction > 0
    turn = turn if turn and turn.outcome != way.outcome else None
    return Bound(
        feature=name, direction=direction, turn=turn, is_met=is_met and not explainer.space[name].is_special(own)
    )


def _other_cutoff(case: Case, at_least: float, supposed: Supposed | None) -> Facts:
    explainer = case.decider.explainer
    rule, cutoff = explainer.rule, explainer.rule.line(case.judged, probabilistic=explainer.model.probabilistic)
    if not cutoff:
        return NoCutoff(**case.header)
    survey, other = (imagined(case, supposed) if supposed else case).survey, replace(cutoff, at_least=at_least)
    (result,) = replace(rule, cutoff=other).results(
        survey.case.decider.space, survey.case.x[None], survey.curves.own[None]
    )
    found = {
        **dict(case.verdict(result)),
        "at_least": at_least,
        "decision": Decided(**{**case.header, "cutoff": cutoff}),
    }
    return OtherCutoffIf(**found, supposed=supposed) if supposed else OtherCutoff(**found)
