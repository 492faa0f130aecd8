from typing import ClassVar

from actions.explaining.case import Case
from actions.explaining.facts import Decided
from actions.understanding import mentions
from actions.understanding.question import Question
from ciu_core import Value


class Outcome(Decided):
    kind: ClassVar[str] = "outcome"

    inputs: dict[str, Value]
    asked_for: list[str]
    lists_inputs: bool
    answer: bool | None
    asks_real: bool
    actual: str | None
    """What really happened, if that was asked and is on record."""


def outcome(case: Case, question: Question) -> Outcome:
    named = mentions.outcomes(case, question)
    answer = None
    if (stance := question.stance("person", "machine")) and case.header["standing"] in ("model", "rule"):
        answer = stance == "machine"
    elif question.stance("any") and (asked := named.affirmed or named.denied):
        answer = case.outcome in asked
    elif question.stance("got_it") and case.decider.favourable:
        answer = case.outcome == case.decider.favourable
    inputs = case.survey.inputs if case.runs_model else case.decision.inputs
    asked_for = [name for name in mentions.features(case, question, sure=True) if name in inputs]
    # "Did anyone actually read it?" asks who decided.
    asks_real = bool(question.stance("really")) and not stance and not case.decider.spec.agent
    return Outcome(
        **case.header,
        inputs=inputs,
        asked_for=asked_for,
        lists_inputs="details" in question.cues,
        answer=None if asks_real else answer,
        asks_real=asks_real,
        actual=case.log.actuals.of(case.decision) if asks_real else None,
    )
