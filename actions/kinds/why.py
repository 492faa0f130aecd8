from typing import Any, ClassVar, Literal

from actions.explaining.case import Case, Setting
from actions.explaining.changes.advice import imagined
from actions.explaining.changes.suppositions import Supposed, suppose
from actions.explaining.changes.usual_error import usual_error
from actions.explaining.facts import Decided, Facts, Reason, Reasoned
from actions.explaining.goals import Aim, ladder
from actions.explaining.groups.reasons import reasons_in_log
from actions.explaining.premises import header_for
from actions.explaining.reasons.context_outputs import by_output
from actions.explaining.reasons.ranking import (
    MOST_REASONS,
    as_asked,
    as_reason,
    floor,
    how_many,
    main_reasons,
    opposing,
    supporting,
)
from actions.explaining.reasons.rationales import rationale
from actions.request import Request

MOST_CONCEPTS, MOST_LISTED = 3, 8


class Why(Reasoned):
    counter_reasons: list[Reason]
    concepts: list[Reason]
    clear_cut: bool
    combination: list[str]
    """For a clear-cut decision, features that change it together."""
    each_enough: list[str] = []
    """Reasons of which each would have been enough without the others."""
    has_more: bool
    algorithm: str | None = None
    """For someone who asked for the path through a tree: the kind of model, or "" if that is not known."""
    context: str | None
    goal: Aim | None
    """The context's goal, where the conversation has switched to one."""
    error: float | None = None
    """An estimate's usual error, if that is known."""
    apart_from: list[str] = []
    is_short: bool = False
    """There are fewer reasons than were asked for."""

    @property
    def once_corrected(self) -> "Why":
        return self.model_copy(update={"false_premise": None, "misstated": {}})

    @property
    def brief_counter_reasons(self) -> list[Reason]:
        """Those for which a short answer has room. "What else" brings the others."""
        is_full = len(self.reasons) >= MOST_REASONS or any(one.unmasked for one in self.reasons)
        return [
            one for one in self.counter_reasons[:1] if not (is_full or one.unmasked or one.influence * one.push <= 0)
        ]

    def noted(self) -> dict[str, Any]:
        said = [reason.feature for reason in (*self.reasons, *self.brief_counter_reasons)]
        strongest = [reason.feature for reason in (*self.concepts, *self.reasons)][:1]
        return {"said": said, "features": strongest, "gist": None}

    def picks(self) -> list[Request]:
        listed = (*(self.concepts[:MOST_CONCEPTS] if self.context else ()), *self.reasons)
        return self.factors(one.feature for one in listed)


class InFavour(Reasoned):
    """One side, for someone who asked just that: the side that lost, or either side of an estimate."""

    side: Literal["for", "against"] = "for"
    apart_from: list[str] = []


class EachDetail(Reasoned):
    """`reasons` are all the features that pushed, either way, the hardest first."""

    kind: ClassVar[str] = "why"

    negligible: list[str]
    has_more: bool


class Least(Reasoned):
    """`reasons` are the features that pushed least, the weakest first."""

    side: Literal["for", "against"] | None


class WhyIf(Supposed):
    decision: Decided
    judged: str | None
    reasons: list[Reason]
    side: Literal["for", "against"] | None
    least_first: bool

    def noted(self) -> dict[str, Any]:
        return {"topic": None, "features": list(self.changes)}

    def picks(self) -> list[Request]:
        return self.decision.factors(one.feature for one in self.reasons)

    @property
    def is_probe(self) -> bool:
        return True


def why(case: Case, request: Request) -> Facts:
    if request.changes:
        return _why_if(case, request)
    header, is_plain = header_for(case, request), _is_plain(request)
    if case.context in case.decider.outputs:
        return by_output(case, header, [])
    if not case.is_explainable:
        return case.not_by_model(header)
    if case.decider.spec.agent and is_plain:
        return rationale(case, header, "usual")
    reasons = _reasons(case, request)
    if request.aspect == "details" and is_plain:
        return _each_detail(case, header)
    if request.aspect == "least":
        return Least(**header, reasons=reasons, side=request.side)
    if request.side and (case.outcome is None or (request.side == "for") != (case.judged == case.outcome)):
        return InFavour(**header, reasons=reasons, side=request.side, apart_from=request.fixed)
    contexts, counter_reasons = case.decider.spec.contexts, opposing(case)
    context = contexts[case.context] if case.context else next(iter(contexts.values()), None)
    concepts = [one for one in case.explanation.concepts if context and one.name in context.concepts]
    # A list of the top few would mislead without a push the other way that was harder than one of them.
    is_telling = not (request.side or request.fixed) and len(reasons) > 1
    against = [one for one in counter_reasons[:1] if is_plain or (is_telling and abs(one.push) > abs(reasons[-1].push))]
    return Why(
        **header,
        reasons=reasons,
        counter_reasons=against,
        concepts=supporting(case, concepts) if is_plain else [],
        clear_cut=case.is_clear_cut,
        combination=case.survey.combination if case.is_clear_cut else [],
        each_enough=case.survey.sufficient if is_plain else [],
        has_more=len(as_asked(case, request, supporting(case))) > len(reasons) or len(counter_reasons) > len(against),
        context=case.context,
        algorithm=(case.decider.explainer.model.algorithm or "") if request.aspect == "rules" else None,
        error=usual_error(case),
        goal=next(iter(ladder(case)), None) if case.context else None,
        apart_from=request.fixed,
        is_short=len(reasons) < how_many(request, 0),
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return reasons_in_log(setting, request)


def _is_plain(request: Request) -> bool:
    return not (request.side or request.count or request.fixed or request.aspect == "least")


def _reasons(case: Case, request: Request) -> list[Reason]:
    if _is_plain(request):
        return main_reasons(case)
    pool = [*supporting(case), *(opposing(case) if request.side else ())]
    if request.aspect == "least":
        pool = pool if request.side else [as_reason(case, one) for one in case.explanation.features]
        pool.sort(key=lambda one: (abs(one.push), one.importance))
    return as_asked(case, request, pool)[: how_many(request, MOST_REASONS)]


def _each_detail(case: Case, header: dict[str, Any]) -> EachDetail:
    pushed = [one for one in case.explanation.features if abs(one.push) >= floor(case)]
    return EachDetail(
        **header,
        reasons=[as_reason(case, one) for one in pushed[:MOST_LISTED]],
        negligible=[one.name for one in case.explanation.features[len(pushed) :]],
        has_more=len(pushed) > MOST_LISTED,
    )


def _why_if(case: Case, request: Request) -> Facts:
    supposed = suppose(case, request)
    if not isinstance(supposed, Supposed):
        return supposed
    changed = imagined(case, supposed)
    return WhyIf(
        **dict(supposed),
        decision=Decided(**case.header),
        judged=changed.judged,
        reasons=[] if supposed.rule else _reasons(changed, request),
        side=request.side,
        least_first=request.aspect == "least",
    )
