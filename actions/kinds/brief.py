from actions.case import Case
from actions.facts import Reasoned
from actions.question import Question
from actions.reasons import supporting


class Brief(Reasoned):
    """Just the main reason."""


def brief(case: Case, question: Question) -> Reasoned:
    if not case.is_explainable:
        return case.not_by_model(case.header)
    return Brief(**case.header, reasons=supporting(case)[:1])
