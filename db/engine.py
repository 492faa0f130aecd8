"""Connections, transactions and migrations."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from db.errors import LogError

BUSY_SECONDS = 30


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def in_utc(moment: datetime | None) -> datetime | None:
    return moment and moment.replace(tzinfo=UTC)


class Database:
    def __init__(self, address: str | Path) -> None:
        url = URL.create("sqlite", database=str(address)) if isinstance(address, Path) else address
        try:
            # Parameters are people's details, which must not reach an error message.
            self._engine = create_engine(
                url, hide_parameters=True, json_serializer=partial(json.dumps, allow_nan=False)
            )
        except (ArgumentError, ImportError) as error:
            raise LogError(f"the database address cannot be used: {error}") from error
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        self._writer = Lock()
        if self._is_sqlite:
            event.listen(self._engine, "connect", _configure_sqlite)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except OperationalError as error:
            raise LogError(f"the decision log is not available: {error.orig}") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none."""
        # SQLite has one writer at a time, and makes the others sleep and retry; a lock hands over at once.
        with self._writer, self.reading() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self._is_sqlite else postgresql.insert(table)

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        try:
            with self.reading() as connection:
                revision = MigrationContext.configure(connection).get_current_revision()
            scripts = ScriptDirectory.from_config(config)
            if revision == scripts.get_current_head():
                return
            if revision and scripts.get_revision(revision) and self._is_sqlite:
                self.back_up(Path(f"{self._engine.url.database}.{revision}-{now():%Y%m%dT%H%M%S%f}.backup"))
            with self.writing() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError as error:
            raise LogError(f"the decision log was written by a newer whybot; upgrade to open it ({error})") from error
        except DatabaseError as error:
            raise LogError(f"the decision log cannot be opened: {error.orig}") from error

    def back_up(self, path: Path) -> None:
        """A whole copy as of one moment, while others read and write. It has its name only once it is complete."""
        if not self._is_sqlite:
            raise LogError("this backs up SQLite only; for PostgreSQL, use pg_dump")
        if path.exists():
            raise LogError(f"{path} is already there, and a backup never replaces a file")
        # Made for its owner alone, as it holds people's details.
        descriptor, partial_copy = tempfile.mkstemp(".partial", path.name, path.parent)
        try:
            with self.reading() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (partial_copy,))
            os.fsync(descriptor)
        except BaseException:
            Path(partial_copy).unlink()
            raise
        finally:
            os.close(descriptor)
        Path(partial_copy).rename(path)

    def close(self) -> None:
        self._engine.dispose()


def _configure_sqlite(connection: Any, _: Any) -> None:
    # `writing` begins transactions itself, so that a read within one sees what the write will.
    connection.isolation_level = None
    for pragma in (f"busy_timeout={BUSY_SECONDS * 1000}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
