from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Facts, Reasoned
from actions.explaining.rationales import rationale
from actions.explaining.reasons import supporting
from actions.understanding.question import Question


class Brief(Reasoned):
    """Just the main reason."""


class Gist(Facts):
    gist: str
    told_of: list[str]

    def noted(self) -> dict[str, Any]:
        return {"gist": self.gist}


def brief(case: Case, question: Question) -> Facts:
    if question.memory.gist and question.memory.topic != "why" and not question.named("outcome"):
        return Gist(gist=question.memory.gist, told_of=question.memory.told_of)
    if not case.is_explainable:
        return case.not_by_model(case.header)
    if case.decider.spec.agent:
        return rationale(case, case.header, "focused")
    return Brief(**case.header, reasons=supporting(case)[:1])
