"""Connections and transactions, and what differs between SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    ARRAY,
    URL,
    ColumnElement,
    Connection,
    Table,
    any_,
    create_engine,
    event,
    exc,
    func,
    literal,
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

from db.errors import AwayError, LogError

PATIENCE_SECONDS = 10.0
OLDEST_SQLITE = (3, 35)
_ROWS_IN_A_STATEMENT = 50
_IS_POOLED = "is_pooled"


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def in_utc(moment: datetime | None) -> datetime | None:
    return moment and moment.replace(tzinfo=UTC)


def as_json(value: Any) -> str:
    return to_json(value, inf_nan_mode="null").decode()


def _url(address: str | Path) -> URL:
    try:
        url = URL.create("sqlite", database=str(address)) if isinstance(address, Path) else make_url(address)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise LogError("the database's address must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE")
    return url


class Database:
    """`patience` is how many seconds to wait for a lock or a connection."""

    def __init__(self, address: str | Path, patience: float = PATIENCE_SECONDS) -> None:
        url = _url(address)
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        if self.file and sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise LogError(
                f"whybot needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
                f"{sqlite3.sqlite_version}; use a Python that has a newer one, or PostgreSQL"
            )
        for_postgresql = {"connect_timeout": max(round(patience), 2), "client_encoding": "utf8"}
        try:
            self._engine = create_engine(
                url,
                # Parameters are people's details, which must not reach an error message.
                hide_parameters=True,
                json_serializer=as_json,
                json_deserializer=from_json,
                # Transactions are begun here, so that a lone read is one statement.
                isolation_level="AUTOCOMMIT",
                pool_size=10,
                max_overflow=-1 if self.file else 10,
                pool_timeout=patience,
                connect_args={"timeout": patience} if self.file else for_postgresql,
            )
        except ImportError:
            raise LogError("PostgreSQL needs its driver: pip install 'psycopg[binary]'") from None
        self._patience, self._writer = patience, Lock()
        self._lock_timeout = f"lock_timeout = {round(patience * 1000)}"
        event.listen(self._engine, "connect", self._configure_sqlite if self.file else self._configure_postgresql)

    def _configure_postgresql(self, connection: Any, record: Any) -> None:
        encoding, process = connection.execute("SELECT current_setting('server_encoding'), pg_backend_pid()").fetchone()
        if encoding != "UTF8":
            connection.close()
            raise LogError(
                f"the PostgreSQL database is encoded in {encoding}, and whybot needs UTF-8; make one with `createdb "
                "--encoding UTF8 --template template0 --locale C NAME`, and move any log to it with pg_dump"
            )
        # A pooler such as PgBouncer makes up the process id that it greets with. Behind one, each transaction may
        # get another session, so nothing is left in a session but DateStyle, which the pooler carries along.
        record.info[_IS_POOLED] = process != connection.info.backend_pid
        connection.execute("SET DateStyle = ISO")
        if record.info[_IS_POOLED]:
            connection.prepare_threshold = None
        else:
            connection.execute(f"SET {self._lock_timeout}")

    def _configure_sqlite(self, connection: Any, _: Any) -> None:
        settings = {
            "page_size": 2**14,
            "threads": 2,
            "journal_mode": "WAL",
            "synchronous": "FULL",
            "foreign_keys": "ON",
            "secure_delete": "ON",
        }
        for name, value in {**settings, "journal_size_limit": 2**26}.items():
            connection.execute(f"PRAGMA {name}={value}")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connected() as connection:
            if is_pooled := connection.info.get(_IS_POOLED):
                self._begin(connection, "BEGIN")
            yield connection
            if is_pooled:
                connection.commit()

    def _begin(self, connection: Connection, statement: str) -> None:
        is_pooled = connection.info.get(_IS_POOLED)
        connection.exec_driver_sql(f"{statement}; SET LOCAL {self._lock_timeout}" if is_pooled else statement)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.OperationalError as error:
            raise AwayError(f"the decision log is not available: {_first_line(error.orig)}") from None
        except exc.DatabaseError as error:
            # The plain class is SQLite's for a file that is damaged, or is no database.
            if type(error) is not exc.DatabaseError:
                raise
            raise AwayError(f"the decision log cannot be read: {_first_line(error.orig)}") from None
        except exc.TimeoutError:
            raise AwayError("the decision log is not available: every connection is in use") from None

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see the log as of one moment."""
        with self._connected() as connection:
            self._begin(connection, "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            try:
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def writing(self, alone_in: str | None = None, *, synced: bool = True) -> Iterator[Connection]:
        """One transaction: all of it is on disk, or none. Those that give the same `alone_in` never overlap.

        If it is not `synced`, it is safe from a power cut only once a later one is.
        """
        # SQLite has one writer at a time, and makes the others sleep and retry; a lock hands over at once.
        if self.file and not self._writer.acquire(timeout=self._patience):
            raise AwayError("the decision log is not available: database is locked")
        try:
            with self._connected() as connection:
                if self.file:
                    connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if synced else 'NORMAL'}")
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    self._begin(connection, "BEGIN" if synced else "BEGIN; SET LOCAL synchronous_commit = off")
                if alone_in and not self.file:
                    connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(f"whybot {alone_in}"))))
                yield connection
                connection.commit()
        finally:
            if self.file:
                self._writer.release()

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    def among(self, column: ColumnElement[Any], values: Collection[Any]) -> ColumnElement[bool]:
        """`IN`, for any number of values."""
        if self.file:
            return column.in_(select(func.json_each(as_json(list(values))).table_valued("value").c.value))
        return column == any_(literal(list(values), ARRAY(column.type)))

    def insert_new(
        self, connection: Connection, table: Table, columns: Mapping[str, Sequence[Any]], same: Mapping[str, Any]
    ) -> int:
        """Insert rows whose values are as the driver takes them, but for those that clash. Gives how many went in."""
        names, marks = ", ".join(f'"{name}"' for name in (*same, *columns)), "?" if self.file else "%s"
        row, width = f"({', '.join([marks] * (len(same) + len(columns)))})", len(same) + len(columns)
        size = len(next(iter(columns.values())))
        flat: list[Any] = [None] * (size * width)
        for place, values in enumerate([*([value] * size for value in same.values()), *columns.values()]):
            flat[place::width] = values
        added, whole = 0, size - size % _ROWS_IN_A_STATEMENT
        for start, end, rows in ((0, whole, _ROWS_IN_A_STATEMENT), (whole, size, 1)):
            if groups := [tuple(flat[at * width : (at + rows) * width]) for at in range(start, end, rows)]:
                statement = (
                    f"INSERT INTO {table.name} ({names}) VALUES {', '.join([row] * rows)} ON CONFLICT DO NOTHING"
                )
                added += connection.exec_driver_sql(statement, groups).rowcount
        return added

    def close(self) -> None:
        self._engine.dispose()


def _first_line(error: BaseException | None) -> str:
    return str(error).strip().partition("\n")[0]
