"""Empty logs for the tests: a file, or a database of its own on the PostgreSQL server that is named."""

import os
import re
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from db.tables import metadata
from whybot.home import Home

SERVER = os.environ.get("WHYBOT_TEST_POSTGRESQL")


def engine_of(home):
    """For looking behind whybot's back."""
    url = home.database_url or f"sqlite:///{home.folder}/whybot.db"
    return create_engine(
        url.replace("postgresql://", "postgresql+psycopg://"), isolation_level="AUTOCOMMIT", poolclass=NullPool
    )


def lacking(message):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


@contextmanager
def homes(kind, folders, options=""):
    """Gives a function that makes a home with an empty log."""
    if kind == "sqlite":
        yield lambda: Home(folders.mktemp("home") / "home")
        return
    if not SERVER:
        lacking("set WHYBOT_TEST_POSTGRESQL to a PostgreSQL server's URL")
    names = []

    def make():
        names.append(f"whybot_test_{secrets.token_hex(6)}")
        server.exec_driver_sql(f"CREATE DATABASE {names[-1]} {options}")
        url = make_url(SERVER).set(database=names[-1]).render_as_string(hide_password=False)
        return Home(folders.mktemp("home") / "home", url)

    with engine_of(Home(None, SERVER)).connect() as server:
        yield make
        for name in names:
            server.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def behind_pgbouncer(home, folder):
    """The address of the home's log through a PgBouncer in transaction mode, which keeps no prepared statements."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        lacking("install PgBouncer")
    url = make_url(home.database_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    version = re.search(r"(\d+)\.(\d+)", subprocess.check_output([program, "--version"], text=True)).groups()
    target = {"host": url.host, "port": url.port, "user": url.username, "password": url.password}
    settings = {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_type": "any"}
    # Taking turns among its sessions shows at once whatever was left in one.
    settings |= {"pool_mode": "transaction", "server_round_robin": 1}
    settings |= {"max_prepared_statements": 0} if tuple(map(int, version)) >= (1, 21) else {}
    settings |= {"user": "nobody"} if os.geteuid() == 0 else {}
    lines = ["[databases]", "* = " + " ".join(f"{name}={value}" for name, value in target.items() if value)]
    lines += ["[pgbouncer]", *(f"{name} = {value}" for name, value in settings.items())]
    (folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
    with subprocess.Popen([program, folder / "pgbouncer.ini"], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            process.kill()


def variables_of(home):
    return {"WHYBOT_HOME": str(home.folder), "WHYBOT_DATABASE_URL": home.database_url or ""}


def everything_in(home):
    """Every byte of the home's files, and every row of its log."""
    with engine_of(home).connect() as connection:
        rows = [connection.execute(table.select()).all() for table in metadata.sorted_tables]
    files = [path.read_bytes() for path in home.folder.rglob("*") if path.is_file()]
    return b"".join([*files, repr([list(map(tuple, one)) for one in rows]).encode()])
