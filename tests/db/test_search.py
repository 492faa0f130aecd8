import random
from datetime import UTC, date, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from databases import engine_of
from entries import add, entry

from db import OPERATOR, ConflictError, Either, Entries, Filter, Search, decisions, intake
from db.tables import metadata


def test_kept_counts_are_those_of_a_full_scan_as_decisions_come_and_go(log, version):
    draw = random.Random(0)
    rows = [
        entry(
            f"d{n}",
            x=draw.randrange(10),
            outcome=draw.choice(["yes", "no"]),
            decided_at=draw.choice([None, datetime(2026, 3, 1, tzinfo=UTC) + timedelta(hours=draw.randrange(200))]),
            decided_by=draw.choice([None, None, "a clerk"]),
            subject_id=f"s{n % 40}",
        )
        for n in range(300)
    ]
    for part in (rows[:100], rows[50:200], rows[200:]):
        add(log, version, part)
    log.erasure.erase(log.decisions.get(OPERATOR, "loans", "d7"))
    rows = [row for row in rows if row["subject_id"] != "s7"]
    third, sixth = date(2026, 3, 3), date(2026, 3, 6)
    tests = {
        Search(): lambda row, day: True,
        Search(("no",)): lambda row, day: row["outcome"] == "no",
        Search(before=sixth): lambda row, day: day and day < sixth,
        Search(("yes",), since=third, before=sixth): lambda row, day: (
            row["outcome"] == "yes" and day and third <= day < sixth
        ),
        Search(names_who_decided=True, since=sixth): lambda row, day: row["decided_by"] and day and day >= sixth,
        Search(("no",), (Filter("x", "above", 6),)): lambda row, day: row["outcome"] == "no" and row["x"] > 6,
        Search(("no",), names_nobody=True): lambda row, day: row["outcome"] == "no" and not row["decided_by"],
        Search((), (Either(((Filter("x", "below", 2),), (Filter("x", "above", 6), Filter("x", "is_not", 8)))),)): (
            lambda row, day: row["x"] in (0, 1, 7, 9)
        ),
        Search(spans=((date(2026, 3, 2), third), (sixth, date(2026, 3, 8)))): lambda row, day: (
            day and day.day in (2, 6, 7)
        ),
        Search(subject_id="s8"): lambda row, day: row["subject_id"] == "s8",
    }
    for search, fits in tests.items():
        ids = [
            row["decision_id"] for row in reversed(rows) if fits(row, row["decided_at"] and row["decided_at"].date())
        ]
        found = log.decisions.search(OPERATOR, "loans", search, 2, 5)
        assert (found.count, found.total, [one.decision_id for one in found.page]) == (len(ids), len(rows), ids[2:7])


def test_a_sample_is_spread_over_all_that_fit_and_is_always_the_same(log, version):
    add(log, version, [entry(f"d{n}", x=n) for n in range(300)])
    search = Search((), (Filter("x", "below", 200),))
    first, second = (log.decisions.search(OPERATOR, "loans", search, 0, 20, spread=True) for _ in range(2))
    assert (first.count, len(first.page), first.page) == (200, 20, second.page)
    quarters = [one.inputs["x"] // 50 for one in first.page]
    assert all(3 <= quarters.count(quarter) <= 7 for quarter in range(4))


def test_a_search_by_details_says_when_it_looked_at_only_the_latest(log, version, monkeypatch):
    monkeypatch.setattr(decisions, "MOST_EXAMINED", 10)
    add(log, version, [entry(x=n % 2, decided_at=datetime(2026, 3, 1 + n, tzinfo=UTC)) for n in range(30)])
    odd = (Filter("x", "is", 1),)
    whole, early = (
        log.decisions.search(OPERATOR, "loans", Search((), odd, before=end), 0, 0) for end in (None, date(2026, 3, 9))
    )
    assert [(one.count, one.examined, one.total) for one in (whole, early)] == [(5, 10, 30), (4, None, 30)]


def test_text_in_a_column_that_later_held_numbers_fits_no_comparison(log, version):
    add(log, version, [entry("old", x="high"), entry("new", x=7), entry("gap", x=None)])
    found = log.decisions.search(OPERATOR, "loans", Search((), (Filter("x", "above", 5),)), 0, 9)
    assert [one.decision_id for one in found.page] == ["new"]


def test_gaps_and_reviews_are_found_and_so_is_the_rest(log, version):
    add(log, version, [entry("given", x=7), entry("gap", x=None)])
    turn = log.conversations.waiting(log.conversations.ask(OPERATOR, None, "I object")[1])
    log.reviews.object(turn, log.decisions.get(OPERATOR, "loans", "gap"), {})
    searches = [Search((), (Filter("x", "is", None),)), Search(under_review=True)]
    searches += [Search((), (Filter("x", "missing", False),)), Search(not_under_review=True)]
    found = [log.decisions.search(OPERATOR, "loans", one, 0, 9) for one in searches]
    assert [(one.count, one.page[0].decision_id) for one in found] == [(1, "gap")] * 2 + [(1, "given")] * 2


def test_a_feature_is_found_wherever_each_version_has_it(log, version):
    wider = log.versions.add("loans", {}, {"features": ["y", "x"]}, b"another", b"data")[0]
    add(log, version, [entry("narrow", x=7)])
    part = Entries(version_id=wider.id, inputs={"x": [1, 8], "y": [9, 0]}, scores={"yes": [1, 1]}, details={})
    log.intake.add("loans", [part], len)
    found = log.decisions.search(OPERATOR, "loans", Search((), (Filter("x", "above", 5),)), 0, 9)
    assert [one.inputs for one in found.page] == [{"x": 8, "y": 0}, {"x": 7}]


def test_a_large_import_that_fails_leaves_the_log_and_its_indexes_as_they_were(log, version, empty_home, monkeypatch):
    monkeypatch.setattr(intake, "BULK", 2)
    add(log, version, [entry("a", subject_id="s"), entry("b", subject_id="s")])
    with pytest.raises(ConflictError):
        add(log, version, [entry("c", subject_id="s"), entry("a", x=2)])
    assert log.decisions.search(OPERATOR, "loans", Search(subject_id="s"), 0, 9).count == 2
    with engine_of(empty_home).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_an_amended_decision_counts_once_as_it_stands(log, version):
    add(log, version, [entry("a", outcome="no"), entry("b", outcome="no"), entry("c", outcome="no")])
    add(log, version, [entry("a2", x=2, outcome="no", amends="a")])
    add(log, version, [entry("a3", x=3, outcome="yes", amends="a2")])

    def standing(search, scope=OPERATOR):
        found = log.decisions.search(scope, "loans", search, 0, 9, current=True)
        return found.count, found.total, [one.decision_id for one in found.page]

    assert standing(Search(("no",))) == (2, 3, ["c", "b"])
    assert standing(Search(filters=(Filter("x", "above", 1),))) == (1, 3, ["a3"])
    assert standing(Search(), log.decisions.get(OPERATOR, "loans", "a").subject_scope) == (1, 1, ["a3"])
