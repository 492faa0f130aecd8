from typing import Any, ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.changes.advice import Advised, Ways, imagined, improvements, usable_ways, ways
from actions.explaining.changes.spans import holding
from actions.explaining.changes.suppositions import Supposed, for_search, suppose
from actions.explaining.changes.usual_error import usual_error
from actions.explaining.facts import Awaited, Decided, Facts, StandIn
from actions.explaining.groups.advice import group_how_to
from actions.explaining.premises import header_for
from actions.explaining.reasons.ranking import features_in, stand_ins
from actions.request import Request
from ciu_core import Value

OPTIONS, MOST_OPTIONS, IMPROVEMENTS = 3, 6, 2


class HowTo(Decided):
    wanted: str | None
    wanted_estimate: float | None
    options: list[Advised]
    before: dict[str, Value]
    impossible: bool
    """Nothing that can be changed would do it, as against nothing having been found."""
    thinned: bool
    only: list[str]
    """The features that the question asked about, if the options are confined to them."""
    not_enough: list[str]
    """Features that the question asked about, and that do not do it; the options are then the general ones."""
    unchangeable: list[str]
    unused: dict[str, list[StandIn]]
    """Columns that the question asked about and that the model is not given, each with its stand-ins."""
    was_asked_for: bool
    """Whether the question named the outcome that is wanted."""
    excluded: list[str]
    offered_before: list[str]
    supposed: Supposed | None
    """The changes from which the search started."""
    is_reached: bool
    """Those alone give the outcome that is wanted."""
    raises: bool
    """The estimate that is wanted is a higher one."""
    error: float | None = None
    """How far a regressor's estimates are out, on average."""

    def noted(self) -> dict[str, Any]:
        offered = [*self.offered_before, *(name for option in self.options for name in option.changes)]
        changed = list(self.options[0].changes) if self.options else []
        return {"features": changed, "offered": offered, "aim": self.wanted_estimate}

    def picks(self) -> list[Request]:
        return [option.as_request(self.decision_id, self.supposed) for option in self.options]

    @property
    def is_probe(self) -> bool:
        return self.wanted_estimate is not None or self.supposed is not None


class HowToImprove(HowTo):
    """For a case that has the favourable outcome, when no other was asked for. `options` show how much room it has."""

    kind: ClassVar[str] = "how_to"

    improvements: list[Advised]

    def noted(self) -> dict[str, Any]:
        names = [name for one in self.improvements for name in one.changes]
        return {"features": names[:1], "offered": [*self.offered_before, *names]} if names else super().noted()

    def picks(self) -> list[Request]:
        return [one.as_request(self.decision_id) for one in self.improvements or self.options]


class WhichEstimate(Decided):
    """A regressor has no other outcome, so it needs a figure to aim for."""

    awaits: ClassVar[Awaited] = "value"

    def noted(self) -> dict[str, Any]:
        return {"topic": "estimate"}


def how_to(case: Case, request: Request) -> Facts:
    request = for_search(request)
    supposed = suppose(case, request) if request.changes else None
    if supposed is not None and not isinstance(supposed, Supposed):
        return supposed
    start = imagined(case, supposed) if supposed else case
    current, only = start.survey.result.outcome, [name for name in request.features if features_in(case, [name])]
    has_it = current is not None and current == (request.outcome or case.decider.favourable)
    if has_it and only:
        # "The largest loan that passes", of a case that passes, is how far the loan can go.
        return holding(case, request, supposed)
    if current is None and request.estimate is None:
        return WhichEstimate(**case.header)
    is_reached = has_it and supposed is not None
    wanted = current if is_reached else _wanted(start, request)
    found, confined = (Ways([], False, False), False) if is_reached else _search(start, request, wanted, only)
    unchangeable = [
        name for name in only if name in case.decider.limits and case.decider.limits[name].change == "never"
    ]
    own = {**case.survey.inputs, **(supposed.changes if supposed else {})}
    facts = HowTo(
        **header_for(case, request),
        wanted=wanted or next((option.outcome for option in found.options), None),
        wanted_estimate=request.estimate if current is None else None,
        options=found.options,
        before={name: own[name] for option in found.options for name in (*option.changes, *option.follows)},
        impossible=found.impossible,
        thinned=found.thinned,
        only=only if confined else [],
        not_enough=[] if confined else [name for name in only if name not in unchangeable],
        unchangeable=unchangeable,
        unused={name: stand_ins(case, name) for name in request.features if name not in only},
        was_asked_for=wanted is not None and wanted == request.outcome,
        excluded=request.fixed,
        offered_before=request.fixed if "how_to" in request.heard.kinds else [],
        supposed=supposed,
        is_reached=is_reached,
        raises=current is None and _is_higher(start, request),
        error=usual_error(case) if current is None else None,
    )
    if current is None or not has_it or is_reached or request.outcome not in (None, current) or current != case.outcome:
        return facts
    better = improvements(case, current, _held(case, request, only), request.count or IMPROVEMENTS)
    before = facts.before | {name: own[name] for one in better for name in (*one.changes, *one.follows)}
    return HowToImprove(
        **dict(facts.model_copy(update={"before": before, "was_asked_for": request.outcome == current})),
        improvements=better,
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return group_how_to(setting, request)


def _wanted(case: Case, request: Request) -> str | None:
    current = case.survey.result.outcome
    by_default = case.runner_up if case.outcome == current else case.decider.favourable
    return next(
        (one for one in (request.outcome, by_default) if current is not None and one not in (None, current)), None
    )


def _is_higher(case: Case, request: Request) -> bool:
    return (request.estimate or 0.0) > (case.survey.result.estimate or 0.0)


def _held(case: Case, request: Request, only: list[str]) -> list[str]:
    # What was supposed stays as it was supposed.
    return [name for name in (*request.fixed, *request.changes) if features_in(case, [name]) and name not in only]


def _search(case: Case, request: Request, wanted: str | None, only: list[str]) -> tuple[Ways, bool]:
    """The options, and whether they keep to the features that were asked about."""
    current = case.survey.result.outcome
    settings: dict[str, Any] = {
        "fixed": _held(case, request, only),
        "count": min(request.count or OPTIONS, MOST_OPTIONS),
    }
    if current is None:
        settings["at_least" if _is_higher(case, request) else "at_most"] = request.estimate
    # Nobody needs a gentle way to a worse result.
    search = ways if current is not None and current == case.decider.favourable else usable_ways
    if only and (found := search(case, wanted, only=only, **settings)).options:
        return found, True
    return search(case, wanted, **settings), False
