from actions import mentions
from actions.case import Case
from actions.facts import Decided
from actions.question import Question
from ciu_core import Value


class Outcome(Decided):
    inputs: dict[str, Value]
    lists_inputs: bool
    answer: bool | None


def outcome(case: Case, question: Question) -> Outcome:
    named = mentions.outcomes(case, question)
    answer = None
    if (stance := question.stance("person", "machine")) and case.standing == "model":
        answer = stance == "machine"
    elif question.stance("any") and (asked := named.affirmed or named.denied):
        answer = case.outcome in asked
    return Outcome(**case.header, inputs=case.survey.inputs, lists_inputs="details" in question.cues, answer=answer)
