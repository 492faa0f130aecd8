"""Whether what a yes-or-no question asserts is so."""

from actions.explaining.case import Case
from actions.explaining.comparison import Comparison
from actions.explaining.facts import Verdict
from actions.explaining.groups.selection import GroupError, filters_of
from actions.explaining.groups.track_record import was_right
from actions.explaining.margins import closeness
from actions.explaining.reasons.findings import part_of
from actions.explaining.reasons.ranking import features_in, main_reasons, stand_ins
from actions.request import Claim, Request, Tests
from actions.versions.population import Cases
from ciu_core.conditions import COMPARISONS


def answer_to(
    case: Case, request: Request, *, supposed: Verdict | None = None, comparison: Comparison | None = None
) -> bool | None:
    """The bare yes or no to the request's claim. With none, the answer must state the fact.

    There is none where the facts do not settle the claim, where the question has a false premise, and for a negated
    claim: to "so nobody looked at it?", either word could be read both ways. `supposed` is the result of a what-if, and
    `comparison` what changed since an earlier decision.
    """
    claim = request.claim
    if claim is None or claim.negated or request.premise not in (None, case.outcome):
        return None
    match claim.that:
        case "outcome":
            return _has_outcome(case, request, supposed)
        case "value":
            return _has_value(case, request.features, claim.tests, supposed)
        case "person" | "machine":
            automatic = is_automatic(case)
            return None if automatic is None else automatic == (claim.that == "machine")
        case "close" | "clear":
            how_close = closeness(case)
            return None if how_close is None else (how_close == "clear") == (claim.that == "clear")
        case "changed":
            return _has_changed(case, claim, request.features, supposed, comparison)
        case "right":
            return was_right(case)
        case "outweighs":
            return _outweighs(case, request.features)
        case _:
            return _played_part(case, claim.that, request.features)


def is_not_alone(case: Case, request: Request) -> bool:
    """Whether the features that are said to be the only cause are a cause, beside other main reasons."""
    if request.claim is None or request.claim.that != "only":
        return False
    return bool(_played_part(case, "cause", request.features)) and _has_other_reasons(case, request.features)


def is_automatic(case: Case) -> bool | None:
    """None where the log does not say, and where a person came to it later, and so saw it but did not make it."""
    header = case.header
    if header["standing"] not in ("model", "rule"):
        return False if header["decided_by"] else None
    return None if header["replaced_by"] or (header["review"] and header["review"].closed_at) else True


def _has_outcome(case: Case, request: Request, supposed: Verdict | None) -> bool | None:
    claimed = request.outcome or case.wording.favourable
    # A decision that was replaced is spoken of as it stands now.
    outcome = (supposed or case.on_record["replaced_by"] or case).outcome
    return None if claimed is None or outcome is None else outcome == claimed


def _has_value(case: Case, names: list[str], tests: Tests | None, supposed: Verdict | None) -> bool | None:
    space = case.decider.explainer.space
    if tests is None or any(name not in space for name in names):
        return None
    if not names:
        estimate = _estimate(case, supposed)
        lines = [(COMPARISONS[test], line) for test, line in tests if test in COMPARISONS and line is not None]
        return all(holds(estimate, line) for holds, line in lines) if lines and estimate is not None else None
    if supposed:
        return None
    own = Cases.of(space, space, [case.decision.inputs], [])
    try:
        return _agreed({bool(len(own.fitting(filters_of(case, [{name: tests}])))) for name in names})
    except GroupError:
        return None


def _estimate(case: Case, supposed: Verdict | None) -> float | None:
    """As the asker is told it, or a run of such questions would give away its other digits."""
    told = case.allowance.as_told
    if case.outcome is not None or (supposed and told):
        return None
    return supposed.score if supposed else (told(case.decision) if told else case.decision).estimate


def _has_changed(
    case: Case, claim: Claim, names: list[str], supposed: Verdict | None, comparison: Comparison | None
) -> bool | None:
    if supposed and supposed.outcome is None:
        return supposed.score != case.survey.result.estimate
    if supposed:
        return supposed.outcome != case.survey.result.outcome
    if comparison is None:
        return None
    moved = {change.feature for change in comparison.changes}
    if names and claim.part in (None, "details"):
        return _agreed({bool(moved & set(some)) if (some := features_in(case, [name])) else None for name in names})
    changed = {"model": comparison.model_changed, "cutoff": comparison.cutoff_changed}
    changed |= {"rules": any(changed.values()) or comparison.rules_changed, "details": bool(moved)}
    return changed[claim.part] if claim.part else any(changed.values())


def _outweighs(case: Case, names: list[str]) -> bool | None:
    """Whether the first pushed harder than each of the rest, or, if it is alone, than any other feature."""
    if not names or not case.is_explainable:
        return None
    pushes = {one.name: abs(one.influence) for one in (*case.explanation.features, *case.explanation.concepts)}
    own = features_in(case, names[:1])
    rivals = names[1:] or [one.name for one in case.explanation.features if one.name not in own]
    return pushes.get(names[0], 0.0) > max((pushes.get(name, 0.0) for name in rivals), default=0.0)


def _played_part(case: Case, that: str, names: list[str]) -> bool | None:
    if not names:
        return None
    if not case.is_explainable:
        tested = case.not_by_model(case.header).tested
        is_clear = tested and that in ("cause", "mattered")
        return any(name in tested for name in features_in(case, names)) if is_clear else None
    answer = _agreed({_played(case, "cause" if that == "only" else that, name) for name in names})
    return None if answer and that == "only" and _has_other_reasons(case, names) else answer


def _played(case: Case, that: str, name: str) -> bool | None:
    part = part_of(case, name) if features_in(case, [name]) else "none"
    # A plain word would mislead where something else carried the same news to the model.
    if part == "none" and stand_ins(case, name):
        return None
    pushed = part not in ("none", "neutral")
    if that in ("mattered", "cause"):
        return part != "none" if that == "mattered" else pushed and part != "contrary"
    # Without a favourable outcome, there is no telling what counts as help.
    if not case.decider.favourable or (that == "adequate" and not features_in(case, [name])):
        return None
    hurt = pushed and case.explanation[name].influence < 0
    return {"hurt": hurt, "helped": pushed and not hurt, "adequate": not hurt}[that]


def _has_other_reasons(case: Case, names: list[str]) -> bool:
    return case.is_explainable and bool({one.feature for one in main_reasons(case)} - set(features_in(case, names)))


def _agreed(answers: set[bool | None]) -> bool | None:
    return answers.pop() if len(answers) == 1 else None
