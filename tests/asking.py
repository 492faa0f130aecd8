"""Answers from requests, with no Rasa and no reading of words."""

from actions.answer import Answer
from actions.answering import Answerer
from actions.explaining.case import Case, Setting
from actions.request import Request
from db import OPERATOR


def answered(home, request, setting_of, scope, *, failure=None):
    """The facts and the words. `setting_of` is a decision, or a decider's name."""
    conversations = home.log.conversations
    turn = conversations.waiting(conversations.ask(scope, None, request.kind)[1])
    if isinstance(setting_of, str):
        setting = Setting(turn, home.log, home.deciders, home.log.versions.find(setting_of).id)
    else:
        setting = Case(turn, home.log, home.deciders, setting_of.version_id, setting_of)
    return Answerer(home.log, home.deciders, home.phraser, 100).answer(request, setting, turn, failure=failure)


def ask(home, decider, decision_id, kind, *, staff=False, failure=None, **fields):
    """As the decision's subject, unless as staff. With no decision, or with `is_of_many`, it is about a group."""
    decision = home.decision(decider, decision_id) if decision_id else None
    is_of_many = fields.pop("is_of_many", decision is None)
    request = Request(kind=kind, decision=None if is_of_many else decision_id, is_of_many=is_of_many, **fields)
    scope = OPERATOR if staff or decision is None else decision.subject_scope
    facts, said = answered(home, request, decision or decider, scope, failure=failure)
    return Answer(
        kind=facts.kind or kind,
        decider=decider,
        decision=decision_id,
        text=said.text,
        facts=facts.model_dump(mode="json") | ({"thinned": True} if said.is_thinned else {}),
        suggestions=said.suggestions,
        chart=said.chart,
    )
