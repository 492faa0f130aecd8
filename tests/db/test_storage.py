import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from databases import behind_pgbouncer, engine_of, homes
from entries import add, entry

from db import OPERATOR, Log, LogError, storage
from db.errors import AwayError
from db.tables import FORMAT, metadata
from whybot.home import Home


def test_the_migrations_build_the_declared_schema(log, empty_home):
    with engine_of(empty_home).connect() as connection:
        context = MigrationContext.configure(connection)
        assert (compare_metadata(context, metadata), context.get_current_revision()) == ([], FORMAT)


def test_a_log_from_a_newer_release_is_refused(log, empty_home):
    with engine_of(empty_home).connect() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(LogError, match="newer whybot"):
        Log(empty_home.database_url or log.storage.file)


def test_replicas_that_start_together_on_a_new_database_both_open_it(empty_home, cli):
    with ThreadPoolExecutor(3) as pool:
        keys = list(pool.map(lambda _: cli(empty_home, "key", "--role", "staff").stdout.strip(), range(3)))
    assert [empty_home.log.credentials.scope(key).role for key in keys] == ["staff"] * 3


def test_a_log_is_backed_up_before_it_is_migrated(tmp_path, monkeypatch):
    Log(tmp_path / "log.db").close()
    later = shutil.copytree(storage.MIGRATIONS, tmp_path / "migrations")
    step = f"from alembic import op\nrevision, down_revision = 'next', '{FORMAT}'\n"
    (later / "versions/next.py").write_text(step + "def upgrade(): op.drop_table('outbox')\n")
    monkeypatch.setattr(storage, "MIGRATIONS", later)
    monkeypatch.setattr(storage, "FORMAT", "next")
    with closing(Log(tmp_path / "log.db")) as log:
        (backup,) = log.storage.older_copies
    assert ["CREATE TABLE outbox" in _schema(path) for path in (backup, tmp_path / "log.db")] == [True, False]


def _schema(path):
    with closing(sqlite3.connect(path)) as connection:
        return "".join(connection.iterdump())


def test_a_restored_log_goes_on_numbering_where_it_left_off(log, version, new_home, tmp_path):
    add(log, version, [entry(), entry("a", amends=None)])
    log.storage.back_up(tmp_path / "copy.db")
    with closing(new_home().log) as restored:
        restored.storage.restore(tmp_path / "copy.db")
        assert add(restored, version, [entry()]) == (["2"], 1)
        assert [one.decision_id for one in restored.decisions.latest(OPERATOR, "loans", 9)] == ["2", "a", "1"]


@pytest.mark.parametrize(("content", "message"), [(b"", "holds no decision log"), (b"a,b\n" * 99, "not a database")])
def test_what_is_no_backup_is_not_restored(log, tmp_path, content, message):
    (tmp_path / "copy.db").write_bytes(content)
    with pytest.raises(LogError, match=message):
        log.storage.restore(tmp_path / "copy.db")


@pytest.mark.parametrize("address", ["mysql://user:secret@host/db", "secret", "sqlite://"])
def test_an_address_that_cannot_be_used_is_refused_without_being_repeated(address):
    with pytest.raises(LogError, match="must be postgresql://") as raised:
        Log(address)
    assert "secret" not in str(raised.value)


def test_an_old_sqlite_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(LogError, match=r"needs SQLite 3\.35 or later"):
        Log(tmp_path / "log.db")


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_postgresql_database_that_is_not_utf_8_is_refused(tmp_path_factory, encoding):
    with (
        homes("postgresql", tmp_path_factory, f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0") as make,
        pytest.raises(LogError, match=f"encoded in {encoding}, and whybot needs UTF-8"),
    ):
        Log(make().database_url)


def test_postgresql_works_through_pgbouncer_and_leaves_nothing_in_its_sessions(tmp_path_factory, tmp_path):
    with ExitStack() as stack:
        home = stack.enter_context(homes("postgresql", tmp_path_factory))()
        address = stack.enter_context(behind_pgbouncer(home, tmp_path))
        others = [stack.enter_context(engine_of(Home(None, address)).connect()) for _ in range(3)]
        for statement in ("BEGIN", "COMMIT"):
            for other in others:
                other.exec_driver_sql(statement)
        log = stack.enter_context(closing(Log(address, patience=0.3)))
        version = log.versions.add("loans", {}, {"features": ["x"]}, b"model", b"data")[0]
        day = datetime(2026, 2, 1, tzinfo=UTC)
        for number in range(12):
            add(log, version, [entry(f"Zoë{number}/{n}", decided_at=day) for n in range(60)])
            assert log.decisions.get(OPERATOR, "loans", f"Zoë{number}/0").decided_at == day
        log.storage.back_up(tmp_path / "copy.db")
        with closing(Log(tmp_path / "copy.db")) as copy:
            assert len(copy.decisions.latest(OPERATOR, "loans", 999)) == 720
        left = "SELECT current_setting('lock_timeout'), (SELECT count(*) FROM pg_prepared_statements)"
        assert {tuple(others[0].exec_driver_sql(left).one()) for _ in range(4)} == {("0", 0)}

        # Were a wait not bounded, it would end when the server ends this transaction, and without an error.
        others[0].exec_driver_sql("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '20s'; LOCK decisions")
        for wait in (
            lambda: log.decisions.latest(OPERATOR, "loans", 1),
            lambda: add(log, version, [entry()]),
            lambda: log.storage.back_up(tmp_path / "other.db"),
        ):
            with pytest.raises(AwayError, match="lock timeout"):
                wait()
        others[0].exec_driver_sql("ROLLBACK")
        assert add(log, version, [entry()]) == (["1"], 1)


def test_a_log_in_use_or_a_damaged_copy_is_not_restored(log, tmp_path):
    with closing(Log(tmp_path / "live.db")) as live:
        add(live, live.versions.add("loans", {}, {"features": ["x"]}, b"", b"")[0], [entry() for _ in range(3000)])
        with pytest.raises(LogError, match="in use"):
            log.storage.restore(tmp_path / "live.db")
    content = (tmp_path / "live.db").read_bytes()
    (tmp_path / "live.db").write_bytes(content[:-200_000] + bytes(200_000))
    with pytest.raises(LogError, match="malformed"):
        log.storage.restore(tmp_path / "live.db")
    assert log.versions.all() == []
