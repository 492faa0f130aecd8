from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts
from actions.kinds.why import why
from actions.understanding.question import Question


class WhichContext(Decided):
    contexts: list[str]

    def noted(self) -> dict[str, list[str]]:
        return {"answered": []}


def context(case: Case, question: Question) -> Facts:
    if not question.named("context") or case.context is None:
        return WhichContext(**case.header, contexts=list(case.decider.spec.contexts))
    return why(case, question.model_copy(update={"cues": []}))
