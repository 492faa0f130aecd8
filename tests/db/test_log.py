from datetime import timedelta

import pytest
from databases import everything_in
from entries import add, entry

from db import OPERATOR, ConflictError, LogError, NotFoundError, Scope


def test_a_change_makes_a_new_version_and_leaves_the_old_one(log, version):
    assert log.versions.add("loans", {}, {"features": ["x"]}, b"model", b"data") == (version, False)
    assert log.versions.add("loans", {}, {"features": ["x"]}, b"other", b"data")[0].number == 2
    assert log.versions.blob(log.versions.find("loans", 1).model_digest) == b"model"


def test_a_repeated_decision_is_stored_once_and_a_different_one_stores_nothing(log, version):
    assert add(log, version, [entry("a"), entry("a")]) == (["a", "a"], 1)
    with pytest.raises(ConflictError, match="'a' is already logged, and differs in inputs"):
        add(log, version, [entry("b"), entry("a", x=2)])
    assert [(one.decision_id, one.inputs) for one in log.decisions.latest(OPERATOR, "loans", 9)] == [("a", {"x": 1})]


def test_decisions_without_an_id_get_free_numbers(log, version):
    add(log, version, [entry("2")])
    assert add(log, version, [entry(), entry(), entry("3"), entry("5"), entry()])[0] == [
        "1",
        "4",
        "3",
        "5",
        "6",
    ]


@pytest.mark.parametrize(("opened", "reached"), [("a", {"a", "b"}), ("lone", {"lone"})])
def test_a_link_reaches_one_subject_of_one_decider(log, version, opened, reached):
    own = [
        entry("a", subject_id="s"),
        entry("b", subject_id="s"),
        entry("c", subject_id="t"),
        entry("lone"),
        entry("too"),
    ]
    add(log, version, own)
    add(log, log.versions.add("cards", {}, {"features": ["x"]}, b"", b"")[0], [entry("card", subject_id="s")])
    scope = log.credentials.scope(log.credentials.new_link(log.decisions.get(OPERATOR, "loans", opened), timedelta(1)))
    assert {one.decision_id for one in log.decisions.latest(scope, None, 99)} == reached
    assert list(log.versions.newest_ids(scope)) == ["loans"]


def test_an_ingest_key_reads_nothing(log, version):
    add(log, version, [entry("a")])
    with pytest.raises(NotFoundError):
        log.decisions.get(Scope("ingest"), "loans", "a")
    with pytest.raises(LogError):
        log.conversations.ask(Scope("ingest"), None, "why")


def test_secrets_are_not_stored(log, empty_home):
    secret = log.credentials.new_key("staff")
    assert log.credentials.scope(secret).role == "staff"
    assert secret[-32:].encode() not in everything_in(empty_home)


def test_a_turns_id_is_worthless_once_it_is_answered(log):
    conversation, turn = log.conversations.ask(OPERATOR, None, "why")
    assert log.conversations.waiting(turn).scope == OPERATOR
    log.conversations.answer(conversation, turn, {"text": "because"}, {})
    with pytest.raises(NotFoundError):
        log.conversations.waiting(turn)
