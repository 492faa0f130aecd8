"""A request in the light of what came before it: the decision's amendments, and the case that was last supposed."""

from contextlib import suppress
from dataclasses import replace

from actions.explaining.case import Case
from actions.explaining.facts import Facts
from actions.request import Request
from actions.understanding.focus import OF_THE_PRESENT
from actions.understanding.memory import Memory
from actions.understanding.requests import Understood
from ciu_core import ModelError
from db import Decision

_GO_ON_WITH_REASONS = ("more", "brief", "factor", "confidence", "why_not")


class AsLogged(Facts):
    """Says that an answer has left the supposed case, where its words would not show that."""

    count: int


def followed(asked: Understood, memory: Memory, *, was_offered: bool) -> Understood:
    """A request that `was_offered` came from a suggestion or a list, and means just what that said."""
    case, request = asked.setting, asked.request
    if asked.doubt or not isinstance(case, Case) or request.decision is None:
        return asked
    if request.kind in OF_THE_PRESENT:
        return _about(asked, case.line[-1], request)
    if step := _step_meant(case, request):
        kind = "why" if request.kind == "timing" else request.kind
        return _about(asked, step, request.but(kind=kind, premise=None, outcome=None))
    last = memory.last if memory.last and memory.last.decision == request.decision else None
    if _is_of_the_models_result(case, request, last):
        foil = None if request.premise else request.outcome
        return replace(asked, request=request.but(by_model=True, premise=None, outcome=foil))
    if last and memory.supposed and memory.said_if and request.kind == "more":
        fixed = list(dict.fromkeys([*memory.said_if, *request.fixed]))
        return replace(asked, request=request.but(changes=memory.supposed, fixed=fixed))
    if last and memory.supposed and request.kind == "confidence" and not was_offered:
        return replace(asked, request=request.but(changes=memory.supposed))
    return asked


def left_supposition(request: Request, memory: Memory) -> AsLogged | None:
    is_same = memory.last is not None and memory.last.decision == request.decision is not None
    is_unclear = request.kind in ("factor", "why_not", "confidence", "more") and not request.changes
    return AsLogged(count=len(memory.supposed)) if is_same and is_unclear and memory.supposed else None


def _about(asked: Understood, decision: Decision, request: Request) -> Understood:
    if decision == asked.focus.decision and request == asked.request:
        return asked
    focus = asked.focus.on(decision)
    request = request.but(decision=decision.decision_id)
    return replace(asked, request=request, focus=focus, setting=focus.setting(request.context))


def _step_meant(case: Case, request: Request) -> Decision | None:
    """ "Why was I declined?" has no false premise if the decision was that once, or is that now."""
    others = [one for one in reversed(case.line) if one != case.decision]
    if request.premise is not None:
        fitting = (one for one in others if one.outcome != case.outcome and request.premise in ("", one.outcome))
        return next(fitting, None)
    # "Why was it declined before?" compares with no other application, where there is none.
    is_bare = request.kind == "timing" and not (request.claim or request.periods or request.other or request.features)
    once = [one for one in case.line[:-1] if is_bare and request.outcome and one.outcome == request.outcome]
    return once[0] if once and not case.history.before(case.line[0]).with_outcome(request.outcome).last() else None


def _is_of_the_models_result(case: Case, request: Request, last: Request | None) -> bool:
    goes_on = last is not None and last.by_model and request.kind in _GO_ON_WITH_REASONS
    with suppress(ModelError):
        if (request.premise or goes_on) and case.standing == "overridden" and not case.survey.result.rule:
            return request.premise in (None, case.survey.result.outcome)
    return False
