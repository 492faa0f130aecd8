"""A bare "why?" after an answer: from reasons to the strongest, into a concept, or behind a what-if."""

from typing import Any, ClassVar

from actions.explaining.advice import Way, carried, imagined
from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts, Reason
from actions.explaining.reasons import main_reasons
from actions.kinds.factor import factor
from actions.kinds.why import why
from actions.understanding.question import Entity, Question


class WhyIf(Way):
    decision: Decided
    before: dict[str, Any]
    judged: str | None
    reasons: list[Reason]

    def noted(self) -> dict[str, Any]:
        return {"topic": None, "changes": self.changes, "features": list(self.changes)}


class Bedrock(Decided):
    """Below a single feature there is only what the model learned."""

    kind: ClassVar[str] = "factor"

    feature: str

    def noted(self) -> dict[str, Any]:
        return {"features": [self.feature], "topic": None}


def deeper(case: Case, question: Question) -> Facts:
    memory = question.memory
    if memory.topic == "what_if" and memory.changes:
        return _why_if(case, memory.changes)
    if not memory.features or not case.is_explainable or memory.topic == "what_if":
        return why(case, question)
    name = memory.features[0]
    if memory.topic == "factor":
        members = case.explanation[name].members
        if not members:
            return Bedrock(**case.header, feature=name)
        name = max(members, key=lambda member: abs(case.explanation[member].influence))
    return factor(case, question.model_copy(update={"entities": [Entity(entity="feature", value=name)], "cues": []}))


def _why_if(case: Case, changes: dict[str, Any]) -> WhyIf:
    way, _ = carried(case, changes)
    changed = imagined(case, way)
    return WhyIf(
        **dict(way),
        decision=Decided(**case.header),
        before={name: case.survey.inputs[name] for name in way.changes},
        judged=changed.judged,
        reasons=[] if way.rule else main_reasons(changed),
    )
