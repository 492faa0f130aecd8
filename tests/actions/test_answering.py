from dataclasses import replace
from datetime import timedelta

import pytest
from asking import answered, ask

from actions.answer import Answer
from actions.answering import Answerer
from actions.request import Request
from ciu_core import ModelError
from db import OPERATOR

pytestmark = pytest.mark.any_database


@pytest.fixture(scope="module")
def own_home(copy_home):
    home = copy_home()
    yield home
    home.log.close()


def objections(home, decision_id):
    review = home.log.reviews.latest(OPERATOR, home.decision("exam", decision_id))
    return [one.corrections for one in home.log.reviews.objections(OPERATOR, review)] if review else []


@pytest.mark.parametrize(("decision", "failure"), [("low", None), ("other", ModelError("it broke"))])
def test_only_an_objection_or_its_withdrawal_reaches_staff_with_or_without_the_model(own_home, decision, failure):
    def contest(**fields):
        return ask(own_home, "exam", decision, "contest", failure=failure, **fields)

    assert [contest(aspect=one).text[:9] for one in ("status", "withdraw")] == ["No review"] * 2
    assert objections(own_home, decision) == []
    opening = contest(stated={"maths": 9})
    assert (opening.facts["opened"], opening.facts["review"]["closed_at"]) == (True, None)
    assert "I have changed nothing" in contest(aspect="status").text
    assert objections(own_home, decision) == [{"maths": 9}]
    assert contest(aspect="withdraw").text.startswith("I have told staff")
    assert objections(own_home, decision) == [{"maths": 9}, {}]


def test_without_the_model_the_log_still_answers(own_home):
    failure = ModelError("it broke")
    assert ask(own_home, "exam", "J1", "outcome", failure=failure, claim={"that": "outcome"}).facts["inputs"]
    assert ask(own_home, "pay", None, "find", failure=failure).facts["count"] == 4
    assert ask(own_home, "exam", "J1", "why", failure=failure).facts["problem"] == "failed"
    assert ask(own_home, "exam", None, "overall", failure=failure).facts == {"problem": "failed"}


@pytest.mark.parametrize("kind", ["what_if", "why", "how_to", "how_to_keep"])
def test_whatever_runs_the_model_on_a_subjects_figures_is_rationed(own_home, kind):
    log, decision = own_home.log, own_home.decision("exam", "J2")
    scope = log.credentials.scope(log.credentials.new_link(decision, timedelta(days=1)))
    turn = log.conversations.waiting(log.conversations.ask(scope, None, kind)[1])
    case, request = replace(own_home.as_subject(decision), turn=turn), Request(kind=kind, decision="J2")
    answerer = Answerer(log, own_home.deciders, own_home.phraser, 0)
    changed = Request(kind=kind, decision="J2", changes={"maths": {"to": 2}})
    assert [hasattr(answerer.answer(one, case, turn)[0], "daily") for one in (request, changed)] == [False, True]


def test_a_concept_is_followed_into_its_strongest_member(own_home):
    request = Request(kind="factor", decision="1042", features=["affordability"])
    facts, _ = answered(own_home, request, own_home.decision("demo-loans", "1042"), OPERATOR)
    assert facts.noted()["deeper"] == "debt_to_income"


def test_a_stored_answer_loads_without_requests_or_with_those_of_a_later_release():
    stored = {"kind": "why", "decider": "d", "decision": "1", "text": "", "facts": {}, "suggestions": []}
    later = {"kind": "why", "count": 2, "mood": "calm", "aspect": "novel", "other": "7"}
    assert Answer(**stored).understood == []
    answer = Answer(**stored, understood=[later])
    assert (answer.understood, answer.other_decisions()) == ([Request(kind="why", count=2, other="7")], {("d", "7")})
