"""Subjects with very many decisions: real ones, and crowds."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from examples import EXAM, EXAM_SPEC, add, exam_model, log, marks

from actions.kinds.compare import compare
from actions.kinds.timing import timing
from actions.request import Request
from actions.respond import Responder, Slots
from actions.understanding.parts import Ask, Figure, Link, Mention, Parts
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


def respond(home, kind, slots, *mentions, periods=(), links=()):
    """As staff. Each mention is its words, its role, and any sense."""
    text, found = kind, []
    for words, role, sense in mentions:
        found.append(
            Mention(start=len(text) + 1, end=len(text := f"{text} {words}"), role=role, sense=sense, links=links)
        )
    figures = [Figure(start=one.start, end=one.end, periods=periods) for one in found if one.role == "when"]
    parts = Parts(text=text, asks=[Ask(start=0, end=len(text), readings=[(kind, 1)])], mentions=found, figures=figures)
    turn = home.log.conversations.ask(OPERATOR, None, text)[1]
    return Responder(home.log, home.deciders, home.phraser, 100).respond(kind, turn, parts, slots)[0]


def said(home, decision_id):
    case = home.as_subject(home.decision("exam", decision_id))
    return home.phraser.phrase(facts := timing(case, Request(kind="timing")), case, case.turn).text, facts


JANUARY = [{"year": 2020, "month": 1}]


@pytest.mark.parametrize(
    ("mention", "picked"),
    [
        (("first", "place", "first"), "d1"),
        (("previous", "place", "previous"), "d599"),
        (("next", "place", "next"), "d601"),
        (("latest", "place", "last"), "d1200"),
        (("January", "when", None), "d31"),
    ],
)
def test_any_part_of_a_long_history_is_found(busy, mention, picked):
    assert respond(busy, "outcome", Slots("exam", "d600"), mention, periods=JANUARY).decision == picked


@pytest.mark.parametrize(
    ("fields", "compared"),
    [
        ({}, "d599"),
        ({"other": "d1"}, "d1"),
        ({"periods": JANUARY}, "d31"),
        ({"other": "D2"}, "d2"),
        ({"outcome": "1"}, "d40"),
    ],
)
def test_any_part_of_a_long_history_can_be_compared_with(busy, fields, compared):
    case = busy.as_subject(busy.decision("exam", "d600"))
    assert timing(case, Request(kind="timing", **fields)).earlier.decision_id == compared


@pytest.mark.parametrize(("places", "picked"), [([], "d1200"), ([("first", "place", "first")], "d1")])
def test_staff_who_name_a_subject_get_their_decisions_by_date(busy, places, picked):
    assert respond(busy, "outcome", Slots("exam"), ("firm", "id", None), *places).decision == picked


def test_an_agents_step_is_found_by_its_action_however_long_ago(busy, tmp_path):
    add(busy, tmp_path, "exam", exam_model(), EXAM, EXAM_SPEC % 0.5 + "agent: true\n")
    admitted = [Link(name="1", chance=1)]
    assert respond(busy, "why", Slots("exam", "d600"), ("admitted", "outcome", None), links=admitted).decision == "d40"


def test_all_later_decisions_are_counted(busy):
    text, facts = said(busy, "d1")
    assert "There are also 1199 later ones; the last is d1200." in text
    assert (facts.earlier, facts.later[0], facts.later[-1]) == (None, "d2", "d1200")
    assert said(busy, "d900")[1].later == [f"d{n}" for n in range(901, 1201)]
    assert compare(busy.as_subject(busy.decision("exam", "d1")), Request(kind="compare")).other.decision_id == "d2"


def test_commands_take_a_crowds_decision_alone_until_told_otherwise(busy, cli):
    assert said(busy, "s5")[0].startswith("The record does not show whether any earlier case was yours")
    assert "whybot subject exam -99 --is one" in cli(busy, "link", "exam", "s5").stderr
    assert len(json.loads(cli(busy, "export", "exam", "--decision", "s5", "--no-compute").stdout)) == 1
    assert "may stand for strangers" in cli(busy, "erase", "exam", "--subject", "-99", "--yes", check=False).stderr
    assert "Erased 1 decision " in cli(busy, "erase", "exam", "--decision", "s19", "--yes").stdout
    assert "is one real subject" in cli(busy, "subject", "exam", "-99", "--is", "one").stdout
    assert said(busy, "s5")[1].later_count == 13
