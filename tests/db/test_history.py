from datetime import UTC, datetime, timedelta, timezone

import pytest
from entries import add, entry

from actions.request import Period
from db import OPERATOR


def history_of(log, decision_id):
    return log.decisions.history(OPERATOR, log.decisions.get(OPERATOR, "loans", decision_id))


@pytest.mark.parametrize(
    ("logged", "ordered"),
    [("a b c", "a b c"), ("3 1 2", "1 2 3"), ("5 a 1 b c 4 2", "1 a 2 b c 4 5"), ("a 2 1 b", "a 1 2 b")],
)
def test_the_dated_go_by_date_and_the_undated_keep_their_places(log, version, logged, ordered):
    days = {id_: datetime(2026, 1, int(id_), tzinfo=UTC) if id_.isdigit() else None for id_ in logged.split()}
    add(log, version, [entry(id_, subject_id="s", decided_at=day) for id_, day in days.items()] + [entry("other")])
    ordered = ordered.split()
    history = history_of(log, ordered[0])
    assert [history.first().decision_id, history.last().decision_id] == [ordered[0], ordered[-1]]
    assert log.decisions.of_subject(OPERATOR, "loans", "s").decision_id == ordered[-1]
    for place, decision in enumerate(history):
        before, after = history.before(decision), history.after(decision)
        assert before.ids(3, backwards=True) == ordered[:place][::-1][:3]
        assert (after.ids(3), after.count()) == (ordered[place + 1 :][:3], len(ordered) - place - 1)


def test_a_period_goes_by_the_day_where_it_was_decided(log, version):
    evening = datetime(2025, 12, 31, 23, 59, 59, 999999, tzinfo=timezone(timedelta(hours=-7)))
    dates = {"eve": evening, "may": datetime(2026, 5, 31, tzinfo=UTC), "undated": None}
    add(log, version, [entry(name, subject_id="s", decided_at=day) for name, day in dates.items()])
    history = history_of(log, "may")
    periods = [Period(year=2025, month=12, day=31), Period(month=1), Period(day=31), Period(year=2026)]
    assert [history.during(one).ids(9) for one in periods] == [["eve"], [], ["eve", "may"], ["may"]]
    assert history.first().decided_at.isoformat() == "2025-12-31T23:59:59.999999-07:00"
