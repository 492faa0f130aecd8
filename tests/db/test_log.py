import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine

from db import OPERATOR, ConflictError, Entry, Log, LogError, NotFoundError, Scope, engine
from db.tables import metadata


@pytest.fixture
def log(tmp_path):
    with closing(Log(tmp_path / "log.db")) as log:
        yield log


@pytest.fixture
def version(log):
    return log.versions.add("loans", {}, b"model", b"data")[0]


def entry(decision_id=None, x=1, **details):
    return Entry(decision_id=decision_id, inputs={"x": x}, scores={"yes": 1.0}, outcome="yes", **details)


def test_the_migrations_build_the_declared_schema(log, tmp_path):
    with create_engine(f"sqlite:///{tmp_path}/log.db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_log_from_a_newer_release_is_refused(log, tmp_path):
    with closing(sqlite3.connect(tmp_path / "log.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(LogError, match="newer whybot"):
        Log(tmp_path / "log.db")


def test_a_change_makes_a_new_version_and_leaves_the_old_one(log, version):
    assert log.versions.add("loans", {}, b"model", b"data") == (version, False)
    assert log.versions.add("loans", {}, b"other", b"data")[0].number == 2
    assert log.versions.blob(log.versions.find("loans", 1).model_digest) == b"model"


def test_a_repeated_decision_is_stored_once_and_a_different_one_stores_nothing(log, version):
    assert log.decisions.add(version, [entry("a"), entry("a")]) == (["a", "a"], 1)
    with pytest.raises(ConflictError, match="'a' is already logged, and differs in inputs"):
        log.decisions.add(version, [entry("b"), entry("a", x=2)])
    assert [(one.decision_id, one.inputs) for one in log.decisions.latest(OPERATOR, "loans", 9)] == [("a", {"x": 1})]


def test_decisions_without_an_id_get_free_numbers(log, version):
    log.decisions.add(version, [entry("2")])
    assert log.decisions.add(version, [entry(), entry(), entry("3"), entry("5"), entry()])[0] == [
        "1",
        "4",
        "3",
        "5",
        "6",
    ]


def test_history_goes_by_date_and_keeps_the_local_day(log, version):
    evening = datetime(2026, 5, 12, 22, tzinfo=timezone(timedelta(hours=-7)))
    dates = {"may": evening, "january": datetime(2026, 1, 8, tzinfo=UTC), "undated": None}
    log.decisions.add(version, [entry(name, subject_id="s", decided_at=day) for name, day in dates.items()])
    history = log.decisions.history(OPERATOR, log.decisions.get(OPERATOR, "loans", "may"))
    assert [one.decision_id for one in history] == ["january", "may", "undated"]
    assert history[1].decided_at.isoformat() == "2026-05-12T22:00:00-07:00"


@pytest.mark.parametrize(("opened", "reached"), [("a", {"a", "b"}), ("lone", {"lone"})])
def test_a_link_reaches_one_subject_of_one_decider(log, version, opened, reached):
    own = [
        entry("a", subject_id="s"),
        entry("b", subject_id="s"),
        entry("c", subject_id="t"),
        entry("lone"),
        entry("too"),
    ]
    log.decisions.add(version, own)
    log.decisions.add(log.versions.add("cards", {}, b"", b"")[0], [entry("card", subject_id="s")])
    scope = log.credentials.scope(log.credentials.new_link(log.decisions.get(OPERATOR, "loans", opened), timedelta(1)))
    assert {one.decision_id for one in log.decisions.latest(scope, None, 99)} == reached
    assert list(log.versions.newest_ids(scope)) == ["loans"]


def test_an_ingest_key_reads_nothing(log, version):
    log.decisions.add(version, [entry("a")])
    with pytest.raises(NotFoundError):
        log.decisions.get(Scope("ingest"), "loans", "a")
    with pytest.raises(LogError):
        log.conversations.ask(Scope("ingest"), None, "why")


def test_secrets_are_not_stored(log, tmp_path):
    secret = log.credentials.new_key("staff")
    assert log.credentials.scope(secret).role == "staff"
    assert not any(secret[-32:].encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_a_turns_id_is_worthless_once_it_is_answered(log):
    conversation, turn = log.conversations.ask(OPERATOR, None, "why")
    assert log.conversations.waiting(turn).scope == OPERATOR
    log.conversations.answer(conversation, turn, {"text": "because"}, {})
    with pytest.raises(NotFoundError):
        log.conversations.waiting(turn)


def test_a_log_is_backed_up_before_it_is_migrated(tmp_path, monkeypatch):
    Log(tmp_path / "log.db").close()
    later = shutil.copytree(Path(engine.__file__).with_name("migrations"), tmp_path / "migrations")
    step = "from alembic import op\nrevision, down_revision = 'next', '0001'\n"
    (later / "versions/next.py").write_text(step + "def upgrade(): op.drop_table('outbox')\n")
    monkeypatch.setattr(engine, "__file__", str(tmp_path / "engine.py"))
    Log(tmp_path / "log.db").close()
    (backup,) = tmp_path.glob("log.db.0001-*.backup")
    assert ["CREATE TABLE outbox" in _schema(path) for path in (backup, tmp_path / "log.db")] == [True, False]


def _schema(path):
    with closing(sqlite3.connect(path)) as connection:
        return "".join(connection.iterdump())
