"""Subjects with very many decisions: real ones, and crowds."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from examples import EXAM, EXAM_SPEC, add, exam_model, log, marks

from actions.kinds.compare import compare
from actions.kinds.timing import timing
from actions.respond import Responder, Slots
from actions.understanding import focus
from actions.understanding.question import Entity, Question
from db import OPERATOR
from whybot.home import Home


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """One real subject has a decision each day from 1 January 2020, logged newest first. Only day 40 is admitted."""
    folder, start = tmp_path_factory.mktemp("busy"), datetime(2020, 1, 1, tzinfo=UTC)
    home = Home(folder / "home")
    days = [
        marks(f"d{n}", 9 if n == 40 else 1, 1, subject_id="firm", decided_at=start + timedelta(days=n - 1))
        for n in range(1200, 0, -1)
    ]
    strangers = [marks(f"s{n}", 1, 1, subject_id="-99") for n in range(20)]
    log(home, add(home, folder, "exam", exam_model(), EXAM, EXAM_SPEC % 0.5), *days, *strangers)
    home.log.subjects.declare("exam", "firm", "one")
    yield home
    home.log.close()


def asking(**entities):
    return Question(intent="timing", entities=[Entity(entity=name, value=value) for name, value in entities.items()])


def said(home, decision_id):
    case = home.as_subject(home.decision("exam", decision_id))
    return home.phraser.phrase(facts := timing(case, asking()), case, case.turn).text, facts


@pytest.mark.parametrize(
    ("entities", "picked", "compared"),
    [
        ({"place": "first"}, "d1", "d1"),
        ({"place": "previous"}, "d599", "d599"),
        ({"place": "next"}, "d601", "d599"),
        ({"place": "latest"}, "d1200", "d599"),
        ({"date": {"year": 2020, "month": 1}}, "d31", "d31"),
        ({"decision": "D2"}, None, "d2"),
        ({"outcome": "1"}, "d40", "d40"),
    ],
)
def test_any_part_of_a_long_history_is_found(busy, entities, picked, compared):
    decision, question = busy.decision("exam", "d600"), asking(**entities)
    found = focus.described(busy.log, OPERATOR, decision, question)
    found = found or focus.by_action(busy.log, OPERATOR, decision, ["exam"], question)
    assert [one.decision_id for one in found] == ([picked] if picked else [])
    assert timing(busy.as_subject(decision), question).earlier.decision_id == compared


@pytest.mark.parametrize(("entities", "picked"), [({}, "d1200"), ({"place": "first"}, "d1")])
def test_staff_who_name_a_subject_get_their_decisions_by_date(busy, entities, picked):
    turn = busy.log.conversations.ask(OPERATOR, None, "what of firm?")[1]
    responder = Responder(busy.log, busy.deciders, busy.phraser, 100)
    assert responder.respond("outcome", turn, asking(decision="firm", **entities), Slots("exam"))[0].decision == picked


def test_all_later_decisions_are_counted(busy):
    text, facts = said(busy, "d1")
    assert "There are also 1199 later ones; the last is d1200." in text
    assert (facts.earlier, facts.later[0], facts.later[-1]) == (None, "d2", "d1200")
    assert said(busy, "d900")[1].later == [f"d{n}" for n in range(901, 1201)]
    assert compare(busy.as_subject(busy.decision("exam", "d1")), asking()).other.decision_id == "d2"


def test_commands_take_a_crowds_decision_alone_until_told_otherwise(busy, cli):
    assert said(busy, "s5")[0].startswith("The record does not show whether any earlier case was yours")
    assert "whybot subject exam -99 --is one" in cli(busy, "link", "exam", "s5").stderr
    assert len(json.loads(cli(busy, "export", "exam", "--decision", "s5", "--no-compute").stdout)) == 1
    assert "may stand for strangers" in cli(busy, "erase", "exam", "--subject", "-99", "--yes", check=False).stderr
    assert "Erased 1 decision " in cli(busy, "erase", "exam", "--decision", "s19", "--yes").stdout
    assert "is one real subject" in cli(busy, "subject", "exam", "-99", "--is", "one").stdout
    assert said(busy, "s5")[1].later_count == 13
