from entries import add, entry
from sqlalchemy import Engine, event

from db import OPERATOR, Search


def test_a_decision_is_found_and_added_without_reading_the_log(plain_home):
    log, steps = plain_home.log, []
    version, _ = log.versions.add("loans", {}, {"features": ["x"]}, b"model", b"data")
    add(log, version, [entry(f"Ab{n}", subject_id=f"s{n}" if n % 4 else "0") for n in range(10_000)])

    def count(connection, cursor, *_):
        cursor.connection.set_progress_handler(lambda: steps.append(1), 1)

    event.listen(Engine, "before_cursor_execute", count)
    try:
        (found,) = log.decisions.named(OPERATOR, ["loans"], "Ab7")
        assert log.decisions.named(OPERATOR, ["loans", "cards"], "Nowhere") == []
        assert log.decisions.of_subject(OPERATOR, "loans", "s7") == found
        history = log.decisions.history(OPERATOR, found)
        assert (history.first(), history.before(found).last(), history.after(found).count()) == (found, None, 0)
        assert log.decisions.replacement(OPERATOR, found) is None
        assert log.decisions.search(OPERATOR, "loans", Search(), 0, 1, current=True).count == 10_000
        assert log.decisions.named(found.subject_scope, ["loans"], "Ab7") == [found]
        add(log, version, [entry("new", subject_id="s7"), entry("newer", subject_id="0")])
        stranger = log.decisions.get(OPERATOR, "loans", "Ab8")
        assert log.decisions.latest(stranger.subject_scope, "loans", 3) == [stranger]
    finally:
        event.remove(Engine, "before_cursor_execute", count)
    # Reading a row takes SQLite several steps.
    assert 0 < len(steps) < 10_000
