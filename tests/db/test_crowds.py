"""A subject id that may stand for strangers ties no decisions together."""

from datetime import UTC, datetime, timedelta

import pytest
from databases import everything_in
from entries import add, entry

from db import OPERATOR, ConflictError
from db.crowds import crowds
from db.dossiers import Selection


def few(count, most=3, start=100):
    return {str(start + n): 1 + n % most for n in range(count)}


@pytest.mark.parametrize(
    ("placeholders", "others"),
    [
        ({"0": 100}, few(150)),
        ({"0": 3}, few(9, most=1, start=1)),
        ({"walk-in": 4}, few(12, most=1)),
        ({"A1": 10}, few(15)),
        ({"0": 250, "999999": 240, "walk-in": 30}, few(300)),
        ({"0": 400}, {}),
        ({"X1": 400}, few(1)),
        ({"0": 200, "walk-in": 200}, {}),
        ({"0": 500}, {f"c{n}": 100 // n for n in range(1, 101)}),
        ({"X4711": 60}, few(50_000, most=12)),
        ({"0": 12}, few(500, start=1)),
        ({"0": 2, "999999": 2}, {f"c{n}": 3 for n in range(30)}),
        ({"C-0000": 400}, {}),
        ({}, {"c-17": 400}),
        ({}, few(100, most=5, start=0)),
        ({}, {"0": 5, "1": 5, "2": 5}),
        ({}, {"ann": 4, "bob": 1, "cy": 1}),
        ({}, {"c1": 6, **few(20, most=1)}),
        ({}, {str(n): 300 // (n + 1) for n in range(300)}),
        ({}, {str(n): 512 >> n for n in range(10)}),
        ({}, {"a1": 300, "a2": 250, "a3": 280, "a4": 1}),
    ],
)
def test_a_crowd_is_far_above_the_other_ids_and_a_long_tail_has_none(placeholders, others):
    sizes = placeholders | others
    assert crowds(sizes, sum(sizes.values())) == set(placeholders)


def rows(subject_id, count, start=0, **details):
    return [entry(f"{subject_id}.{n}", subject_id=subject_id, **details) for n in range(start, start + count)]


REGULARS = [row for n in range(60) for row in rows(f"c{n}", 2)]


def link(log, decision_id):
    return log.credentials.new_link(log.decisions.get(OPERATOR, "loans", decision_id), timedelta(1))


def reach(log, token):
    return {one.decision_id for one in log.decisions.latest(log.credentials.scope(token), None, 999)}


def test_an_import_is_refused_until_the_operator_says_what_each_crowd_means(log, version):
    table = [*REGULARS, *rows("0", 40), *rows("big firm", 30)]
    for subject_id, meaning, position, message in (
        ("0", "nobody", 120, r"'0' is on 40 decisions.*whybot subject loans 0 --is nobody.*'big firm' \(30\)"),
        ("big firm", "one", 160, "whybot subject loans 'big firm' --is one"),
    ):
        with pytest.raises(ConflictError, match=message) as refusal:
            add(log, version, table, refuse_crowds=True)
        assert (refusal.value.position, log.decisions.latest(OPERATOR, None, 1)) == (position, [])
        log.subjects.declare("loans", subject_id, meaning)
    assert add(log, version, table, refuse_crowds=True)[1] == 190
    assert [len(reach(log, link(log, id_))) for id_ in ("0.7", "big firm.7", "c7.0")] == [1, 30, 2]
    # The same decision, sent again without its placeholder.
    assert add(log, version, [entry("0.7")])[1] == 0


def test_an_agents_long_episode_is_no_crowd(plain_home):
    log = plain_home.log
    version, _ = log.versions.add("loans", {"agent": True}, {"features": ["x"]}, b"", b"")
    add(log, version, [*REGULARS, *rows("0", 40)], refuse_crowds=True)
    assert len(reach(log, link(log, "0.0"))) == 40


def test_amendments_make_no_crowd_and_the_first_of_many_regulars_does_not_stay_one(plain_home):
    log = plain_home.log
    version, _ = log.versions.add("loans", {}, {"features": ["x"]}, b"", b"")
    add(log, version, rows("a1", 2))
    add(log, version, rows("a1", 10, start=2, amends="a1.0"))
    assert log.subjects.noted("loans") == []
    add(log, version, rows("a1", 10, start=12))
    assert reach(log, token := link(log, "a1.1")) == {"a1.1"}
    add(log, version, rows("a2", 9))
    assert len(reach(log, token)) == 22


def test_a_link_narrows_when_its_id_grows_into_a_crowd_and_keeps_nothing_of_strangers(log, version):
    add(log, version, [*REGULARS, *rows("77", 2)])
    mine, theirs = link(log, "77.0"), link(log, "77.1")
    own, strangers = (log.decisions.get(OPERATOR, "loans", id_) for id_ in ("77.0", "77.1"))
    talk, scope = log.conversations, log.credentials.scope(mine)
    conversation, turn = talk.ask(scope, None, "why", focus=own)
    talk.answer(conversation, turn, {"text": "mine"}, {})
    _, turn = talk.ask(scope, talk.get(scope, conversation), "that is not me", focus=strangers)
    log.reviews.object(talk.waiting(turn), strangers, {})
    talk.answer(conversation, turn, {"text": "theirs"}, {"decision": "77.1"})
    assert reach(log, mine) == {"77.0", "77.1"}

    for row in [*rows("77", 10, start=2), entry("amended", subject_id="77", amends="77.0")]:
        add(log, version, [row])
    assert reach(log, mine) == {"77.0", "amended"}
    scope, other = map(log.credentials.scope, (mine, theirs))
    assert [one.question for one in talk.transcript(scope, conversation)] == ["why"]
    assert (talk.get(scope, conversation).slots, talk.transcript(other, conversation)) == ({}, [])
    (review,) = log.reviews.queue(other, closed=False)
    assert (log.reviews.objections(other, review), log.reviews.queue(scope, closed=False)) == ([], [])
    assert [one.said for one in log.dossiers.read(Selection(other, "loans"))] == [[]]
    own = log.decisions.get(OPERATOR, "loans", "77.0")
    assert log.decisions.history(OPERATOR, own).ids(99) == ["77.0", "amended"]

    log.subjects.declare("loans", "77", "one")
    assert len(reach(log, mine)) == 13


def test_revoking_erasing_and_expiring_leave_a_crowds_strangers_apart(log, version):
    old = rows("77", 10, decided_at=datetime(2020, 1, 1, tzinfo=UTC))
    add(log, version, [*REGULARS, *old, *rows("77", 4, start=10)])
    expired, revoked, erased, kept = (link(log, f"77.{n}") for n in (9, 10, 11, 12))
    assert log.credentials.revoke_links(log.decisions.get(OPERATOR, "loans", "77.10")) == 1
    assert log.erasure.erase(log.decisions.get(OPERATOR, "loans", "77.11")).decisions == 1
    assert log.erasure.expire("loans", datetime(2021, 1, 1)).decisions == 10
    add(log, version, rows("c99", 1))
    assert [log.credentials.scope(one) for one in (expired, revoked, erased)] == [None] * 3
    assert reach(log, kept) == {"77.12"}


def test_the_operators_word_is_backed_up_and_erased_with_its_subject(log, version, new_home, tmp_path):
    add(log, version, [*REGULARS, *rows("zanzibar", 30)])
    log.subjects.declare("loans", "zanzibar", "one")
    log.subjects.declare("loans", "quokka", "one")
    log.storage.back_up(tmp_path / "copy.db")
    (copy := new_home()).log.storage.restore(tmp_path / "copy.db")
    assert copy.log.erasure.erase(copy.subject("loans", "zanzibar", None)).decisions == 30
    assert [copy.log.subjects.forget_unused("loans", one) for one in ("quokka", "c1")] == [True, False]
    copy.log.storage.compact()
    assert [word for word in (b"zanzibar", b"quokka") if word in everything_in(copy)] == []
    copy.log.close()
