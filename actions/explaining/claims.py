"""Whether what a yes-or-no question asserts is so.

A claim and its opposite never get the same word. Where both are false, as "above 5" and "at most 5" are of a gap, a
bare no to one would be heard as a yes to the other, and the answer states the fact instead.
"""

from actions.explaining.case import Case
from actions.explaining.comparison import Comparison
from actions.explaining.facts import Verdict
from actions.explaining.groups.selection import GroupError, filters_of
from actions.explaining.groups.track_record import was_right
from actions.explaining.margins import closeness
from actions.explaining.reasons.findings import part_of
from actions.explaining.reasons.ranking import features_in, floor, main_reasons, stand_ins
from actions.request import CLAIMS_OF, Claim, Request, Tests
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
    claim = claim_of(request)
    if claim is None or claim.negated or request.premise not in (None, case.outcome):
        return None
    is_so = _is_so(case, request, claim, supposed, comparison)
    if is_so is None or not claim.inverse:
        return is_so
    # "Too high" and "too low" both deny that it was good enough, and only one of them can be true.
    return None if claim.that == "adequate" and not is_so else not is_so


def claim_of(request: Request) -> Claim | None:
    """One that the request's kind of answer does not speak of would get a word with nothing to bear it out."""
    return request.claim if request.claim and request.claim.that in CLAIMS_OF.get(request.kind, ()) else None


def _is_so(
    case: Case, request: Request, claim: Claim, supposed: Verdict | None, comparison: Comparison | None
) -> bool | None:
    match claim.that:
        case "outcome":
            return _has_outcome(case, request, supposed)
        case "value" if request.features:
            return None if supposed else _agreed({_has_value(case, name, claim.tests) for name in request.features})
        case "value":
            return _passes(_score(case, supposed), claim.tests)
        case "machine" if request.by_model and is_automatic(case):
            return case.standing == "model"
        case "person" | "machine":
            automatic = is_automatic(case)
            return None if automatic is None else automatic == (claim.that == "machine")
        case "overridden":
            return _was_overridden(case)
        case "close" | "clear":
            how_close = closeness(case)
            return None if how_close is None else (how_close == "clear") == (claim.that == "clear")
        case "changed" if supposed:
            return _would_change(case, supposed)
        case "changed":
            return _has_changed(case, claim, request.features, comparison)
        case "right":
            return was_right(case)
        case "outweighs":
            return _outweighs(case, request.features)
        case _:
            return _played_part(case, request, claim.that)


def is_not_alone(case: Case, request: Request) -> bool:
    """Whether the features that are said to be the only cause are a cause, beside other main reasons."""
    if request.claim is None or request.claim.that != "only":
        return False
    return bool(_played_part(case, request, "cause")) and _has_other_reasons(case, request.features)


def is_automatic(case: Case) -> bool | None:
    """None where the log does not say, and where a person reviewed or corrected it, but did not decide."""
    header = case.header
    if _is_unlogged(case) or header["decided_by"] or header["standing"] == "overridden":
        return False
    if header["standing"] not in ("model", "rule"):
        return None
    was_handled = case.decision.amends or any(one.closed_at for one in case.reviews)
    return None if was_handled and not case.is_replaced else True


def _is_unlogged(case: Case) -> bool:
    return case.is_past and not case.is_replaced


def _was_overridden(case: Case) -> bool | None:
    standing, course = case.header["standing"], case.course
    if standing == "overridden" or (course and (course.unlogged or course.current.is_override)):
        return True
    return None if course or standing in ("unreproduced", "unchecked") else False


def _has_outcome(case: Case, request: Request, supposed: Verdict | None) -> bool | None:
    claimed, outcome = request.outcome or case.wording.favourable, case.outcome
    if supposed:
        # What the model would make of it says nothing of what a person, who has had the last word, would.
        outcome = supposed.outcome if case.is_reproduced and not case.is_past else None
    elif request.by_model:
        outcome = case.survey.result.outcome_by_score
    elif _is_unlogged(case):
        outcome = None
    return None if claimed is None or outcome is None else outcome == claimed


def _has_value(case: Case, name: str, tests: Tests | None) -> bool | None:
    space = case.decider.explainer.space
    if tests is None or name not in space:
        return None
    own = Cases.of(space, space, [case.decision.inputs], [])
    try:
        fits, is_gap = (len(own.fitting(filters_of(case, [{name: one}]))) > 0 for one in (tests, Tests(missing=True)))
    except GroupError:
        return None
    return None if is_gap and tests.missing is None else fits


def _passes(score: float | None, tests: Tests | None) -> bool | None:
    lines = [(COMPARISONS[test], line) for test, line in tests or () if test in COMPARISONS and line is not None]
    return all(holds(score, line) for holds, line in lines) if lines and score is not None else None


def _score(case: Case, supposed: Verdict | None) -> float | None:
    """As the asker is told it, or a run of such questions would give away its other digits."""
    told, header = case.allowance.as_told, case.header
    if supposed:
        quoted = supposed.quoted_beside(header["cutoff"])
        return None if told else supposed.scores[quoted] if quoted else supposed.score
    decision = told(case.decision) if told else case.decision
    if case.outcome is None:
        return None if _is_unlogged(case) else decision.estimate
    is_scored = case.runs_model and case.decider.explainer.model.graded and case.standing != "unreproduced"
    return decision.scores.get(str(Verdict(**header).quoted_beside(header["cutoff"]))) if is_scored else None


def _would_change(case: Case, supposed: Verdict) -> bool | None:
    if not case.is_reproduced or case.is_past:
        return None
    if supposed.outcome is None:
        return supposed.score != case.survey.result.estimate
    return supposed.outcome != case.survey.result.outcome


def _has_changed(case: Case, claim: Claim, names: list[str], comparison: Comparison | None) -> bool | None:
    if not (names or claim.part):
        # With no amendment, it may be the decision that is meant, or anything since the one before.
        return True if case.course and not case.is_past else None
    if comparison is None:
        return None
    moved = {change.feature for change in comparison.changes}
    if names and claim.part in (None, "details"):
        return _agreed({bool(moved & set(some)) if (some := features_in(case, [name])) else None for name in names})
    changed = {"model": comparison.model_changed, "cutoff": comparison.cutoff_changed}
    changed |= {"rules": any(changed.values()) or comparison.rules_changed, "details": bool(moved)}
    return changed[str(claim.part)]


def _outweighs(case: Case, names: list[str]) -> bool | None:
    """Whether the first pushed harder than each of the rest, or, if it is alone, is the main reason."""
    if not names or not case.is_explainable:
        return None
    pushes = {one.name: abs(one.push) for one in (*case.explanation.features, *case.explanation.concepts)}
    own = features_in(case, names[:1])
    if own == names and part_of(case, names[0]) == "main":
        return True
    rivals = names[1:] or [one.name for one in case.explanation.features if one.name not in own]
    push, strongest = pushes.get(names[0], 0.0), max((pushes.get(name, 0.0) for name in rivals), default=0.0)
    is_against = len(names) == 1 and own and part_of(case, names[0]) == "contrary"
    is_tied = max(push, strongest) < floor(case) or abs(push - strongest) < 1e-9
    return None if is_tied or (is_against and push > strongest) else push > strongest


def _played_part(case: Case, request: Request, that: str) -> bool | None:
    names = request.features
    if that == "cause" and request.aspect in ("higher", "lower"):
        that = request.aspect
    if not names or not (case.is_explainable or case.standing == "rule"):
        return None
    played = _played if case.is_explainable else _played_in_rule
    answer = _agreed({played(case, "cause" if that == "only" else that, name) for name in names})
    return None if answer and that == "only" and _has_other_reasons(case, names) else answer


def _played(case: Case, that: str, name: str) -> bool | None:
    part = part_of(case, name) if features_in(case, [name]) else "none"
    # A plain word would mislead where something else carried the same news to the model.
    if part == "none" and stand_ins(case, name):
        return None
    push = 0.0 if part in ("none", "neutral") else case.explanation[name].push
    if that in ("mattered", "cause"):
        return part != "none" if that == "mattered" else bool(push) and part != "contrary"
    if that in ("higher", "lower"):
        return (push > 0) == (that == "higher") if push and case.outcome is None else None
    if that == "adequate" and (not features_in(case, [name]) or case.outcome == case.decider.favourable):
        # Whichever way it pushed, a value with which the case passed was good enough.
        return True if features_in(case, [name]) and case.outcome else None
    return _is_on_side(case, that, push)


def _played_in_rule(case: Case, that: str, name: str) -> bool | None:
    rule, derived = case.survey.result.rule, case.decider.explainer.derived
    tested = _tested(case)
    is_tested = bool(tested & set(features_in(case, [name])))
    # Through the model's result, or a figure that is worked out from it, any feature may have reached the rule.
    if rule is None or (not is_tested and (rule.model_says or any(one in derived for one in tested))):
        return None
    if that in ("mattered", "cause"):
        return is_tested
    if that in ("higher", "lower") or (that == "adequate" and not is_tested):
        return None
    return _is_on_side(case, that, is_tested * (1 if case.outcome == case.decider.favourable else -1))


def _is_on_side(case: Case, that: str, push: float) -> bool | None:
    """What did not push did no harm, but to say that it did not help would suggest that it did."""
    if not case.decider.favourable:
        return None
    return {"hurt": push < 0, "helped": push > 0 if push else None, "adequate": push >= 0}[that]


def _tested(case: Case) -> set[str]:
    rule = case.survey.result.rule
    return {one.feature for one in rule.conditions} if rule else set()


def _has_other_reasons(case: Case, names: list[str]) -> bool:
    reasons = {one.feature for one in main_reasons(case)} if case.is_explainable else _tested(case)
    return bool(reasons - set(features_in(case, names)))


def _agreed(answers: set[bool | None]) -> bool | None:
    return answers.pop() if len(answers) == 1 else None
