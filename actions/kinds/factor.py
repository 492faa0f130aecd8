from typing import Any, ClassVar, Literal

from actions.explaining.case import Case
from actions.explaining.context_outputs import by_output
from actions.explaining.facts import Decided, Facts, Probing, Reason, StandIn, Verdict
from actions.explaining.reasons import (
    MOST_REASONS,
    as_reason,
    floor,
    is_shareable,
    main_reasons,
    most_telling,
    stand_ins,
    support,
)
from actions.kinds.fairness import fairness
from actions.kinds.outcome import outcome
from actions.understanding import mentions
from actions.understanding.new_values import misstated
from actions.understanding.question import Question
from ciu_core import Value

Part = Literal["main", "leading", "minor", "contrary", "neutral", "none"]
"""The main reason; one of the main reasons; a lesser one; a push the other way; no push; no importance at all."""


class Point(Verdict):
    value: Value


class Finding(Reason):
    part: Part
    curve: list[Point]
    can_tip: bool
    """Whether another value of this feature alone changes the outcome."""
    parts: list[Reason]
    """For a concept, its members, hardest push first."""


class Factor(Decided):
    rests_on: ClassVar[Probing] = "survey"
    kind: ClassVar[str] = "factor"

    findings: list[Finding]
    unused: list[str]
    """Columns that were asked about, and that the model is not given."""
    stand_ins: dict[str, list[StandIn]]
    """For each of those, the features that go with it and played a part."""
    rationales: dict[str, str]
    """Why the model has these features at all, for someone who asked why and where the spec says."""
    next_feature: str | None
    assumed: list[str]
    """Features of which the question gave only part of the name."""
    answer: bool | None
    not_only: bool

    def noted(self) -> dict[str, Any]:
        names = [finding.feature for finding in self.findings]
        return {"said": names, "features": names}


class WhichFeature(Decided):
    candidates: list[str]
    features: list[str]
    to_change: bool


def factor(case: Case, question: Question) -> Facts:
    stance = question.stance("cause", "against", "helped", "adequate", "mattered", "any")
    header = mentions.with_premise(case, question) if stance == "cause" else case.header
    names = mentions.in_view(case, question)[:MOST_REASONS]
    if names and case.context in case.decider.outputs:
        return by_output(case, header, names)
    if not case.is_explainable:
        tested = case.not_by_model(header).tested
        is_clear = bool(tested and names and stance in ("cause", "mattered", "any") and header["false_premise"] is None)
        return case.not_by_model(header, any(name in tested for name in names) if is_clear else None)
    if not names and question.named("trait"):
        return fairness(case, question)
    if not names and question.stance("person", "machine"):
        return outcome(case, question)
    if not names:
        return which_feature(case, question, header)
    header = {**header, "misstated": misstated(case, question)}
    ranked = [one.name for one in (*case.explanation.features, *case.explanation.concepts)]
    findings = sorted((finding(case, name) for name in names if name in ranked), key=lambda one: -abs(one.influence))
    answers = {_answer(case, one, stance) for one in findings} or {False if stance else None}
    answer = answers.pop() if len(answers) == 1 and header["false_premise"] is None else None
    unused = {name: stand_ins(case, name) for name in names if name not in ranked}
    # A plain "no" would mislead where something else carried the same news to the model.
    answer = None if not answer and (any(unused.values()) or any(one.stand_ins for one in findings)) else answer
    # "Is it just because of that?" is no plain yes while there are other main reasons.
    not_only = bool(answer and "only" in question.cues and {r.feature for r in main_reasons(case)} - set(names))
    whole = {mention.value for mention in question.named("feature") if not mention.partial}
    return Factor(
        **header,
        findings=findings,
        unused=list(unused),
        stand_ins=unused,
        rationales={
            name: one.rationale
            for name, one in case.decider.spec.features.items()
            if one.rationale and name in names and "cause" in question.cues and not stance
        },
        next_feature=most_telling(case, [*question.memory.said, *names]),
        assumed=[name for name in names if name not in whole and question.named("feature")],
        answer=None if not_only else answer,
        not_only=not_only,
    )


def which_feature(case: Case, question: Question, header: dict[str, Any], *, to_change: bool = False) -> WhichFeature:
    features = [one.name for one in case.explanation.features]
    meant = mentions.features(case, question, sure=False)
    for name in mentions.features(case, question, sure=True):
        if concept := case.decider.explainer.concepts.get(name):
            meant += [case.decider.explainer.space.names[position] for position in concept.positions]
    candidates = [name for name in features if name in meant][:3]
    return WhichFeature(**header, candidates=candidates, features=features, to_change=to_change)


def finding(case: Case, name: str) -> Finding:
    attribution = case.explanation[name]
    parts = sorted((case.explanation[member] for member in attribution.members), key=lambda one: -abs(one.influence))
    curve = [] if parts else case.survey.curve(name)
    return Finding(
        **dict(as_reason(case, attribution)),
        part=_part(case, name),
        curve=[Point(value=v, **dict(case.verdict(result))) for v, result in curve if is_shareable(case, name, v)],
        can_tip=name in case.survey.tipping_features,
        parts=[as_reason(case, one) for one in parts],
    )


def _part(case: Case, name: str) -> Part:
    attribution = case.explanation[name]
    if not attribution.importance:
        return "none"
    if abs(attribution.influence) < floor(case):
        return "neutral"
    if support(case, attribution) < 0:
        return "contrary"
    leading = [reason.feature for reason in main_reasons(case)]
    if attribution.members:
        below = case.decider.explainer.concepts[name].positions
        return "leading" if {case.decider.explainer.space.names[p] for p in below} & set(leading) else "minor"
    return "main" if name == leading[0] else "leading" if name in leading else "minor"


def _answer(case: Case, finding: Finding, stance: str | None) -> bool | None:
    pushed = finding.part not in ("none", "neutral")
    if stance == "mattered":
        return finding.part != "none"
    if stance == "adequate":
        return not (pushed and finding.influence < 0) if case.decider.favourable else None
    if stance in ("against", "helped"):
        # Without a favourable outcome, there is no telling what counts as help.
        return (pushed and (finding.influence > 0) == (stance == "helped")) if case.decider.favourable else None
    return (pushed and finding.part != "contrary") if stance else None
