import asyncio
import itertools
import os
import subprocess
import sys
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import forked
import httpx
import pytest
from databases import homes, variables_of
from examples import install_examples
from hypothesis import settings

from actions.versions.processes import pool
from whybot import demo, service
from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.rasa.assistant import trained_assistant
from whybot.settings import Settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# No test may touch the database, the address or the Slack of whoever runs it.
for name in ("WHYBOT_HOME", "WHYBOT_DATABASE_URL", "WHYBOT_URL", *map(Settings.variable, Settings.model_fields)):
    os.environ.pop(name, None)

# The suite leaves a hundred models idle.
pool.SHARE_OF_MEMORY = 1 / 10

WHYBOT = [sys.executable, "-m", "whybot"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each database's tests share a process, and so a server. Whichever process is free takes the others."""

    def database(item):
        return getattr(item, "callspec", None) and item.callspec.params.get("database")

    items[:] = [one for one in items if database(one) != "postgresql" or not one.get_closest_marker("any_database")]
    for item in items:
        item.add_marker(pytest.mark.xdist_group(database(item) or item.path.stem))


@pytest.fixture(scope="session")
def assistant():
    return trained_assistant()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def database(request):
    """A test that has a log runs on both, unless it is marked `any_database`."""
    return request.param


@pytest.fixture(scope="session")
def new_home(database, tmp_path_factory):
    with homes(database, tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="session")
def examples_backup(new_home, tmp_path_factory):
    """The demo and the example deciders."""
    home, folder = new_home(), tmp_path_factory.mktemp("examples")
    demo.install(home)
    install_examples(home, folder)
    home.log.storage.back_up(folder / "backup.db")
    home.log.close()
    return folder / "backup.db"


@pytest.fixture(scope="session")
def copy_home(new_home, examples_backup):
    def copy():
        home = new_home()
        home.log.storage.restore(examples_backup)
        return home

    return copy


@pytest.fixture(scope="session")
def home(copy_home):
    return copy_home()


@pytest.fixture
def empty_home(new_home):
    home = new_home()
    yield home
    home.log.close()


@pytest.fixture
def log(empty_home):
    return empty_home.log


@pytest.fixture
def version(log):
    return log.versions.add("loans", {}, {"features": ["x"]}, b"model", b"data")[0]


@pytest.fixture
def plain_home(tmp_path):
    """For a test of something that comes before the log, and is the same on any database."""
    home = Home(tmp_path / "home")
    yield home
    home.log.close()


@pytest.fixture(scope="session")
def with_chat(home, assistant):
    """Runs an async function of the `Chat`, over real Rasa and real actions."""
    stack = AsyncExitStack()
    with asyncio.Runner() as runner:
        chat = runner.run(stack.enter_async_context(service.running(home)))
        yield lambda function: runner.run(function(chat))
        runner.run(stack.aclose())


@pytest.fixture(scope="session")
def cli(assistant, tmp_path_factory):
    def run(home, *arguments, check=True, variables=(), input="", cwd=None):
        streams = tmp_path_factory.mktemp("command")
        (streams / "0").write_text(input)
        process = forked.start({**variables_of(home), **dict(variables)}, *arguments, cwd=cwd, streams=streams)
        process.join()
        done = subprocess.CompletedProcess(arguments, process.exitcode, *((streams / one).read_text() for one in "12"))
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@dataclass
class Server:
    home: Home
    process: subprocess.Popen
    printed: str

    def client(self, secret=None):
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        return httpx.Client(base_url=self.home.address, headers=headers, timeout=90, trust_env=False)

    def key(self, role):
        return self.client(self.home.log.credentials.new_key(role))

    def token(self, decider, decision, days=1):
        return self.home.log.credentials.new_link(self.home.decision(decider, decision), timedelta(days=days))

    def talk(self, decider, decision, *questions, staff=False):
        """The answers, in one conversation."""
        client = self.key("staff") if staff else self.subject(decider, decision)
        about, answers = {"decider": decider, "decision": decision}, []
        for text in questions:
            answers.append(client.post("/api/chat", json={"text": text, **about}).raise_for_status().json())
            about = {"conversation": answers[-1]["conversation"]}
        return answers

    def subject(self, decider, decision):
        return self.client(self.token(decider, decision))


@pytest.fixture(scope="session")
def start_server(assistant):
    @contextmanager
    def start(home, command=(*WHYBOT, "serve"), variables=(), port=0, **options):
        environment = {**os.environ, **variables_of(home), **dict(variables)}
        with subprocess.Popen(
            [*command, "--port", str(port)], env=environment, stdout=subprocess.PIPE, text=True, **options
        ) as process:
            try:
                printed = next((line for line in process.stdout if "http://" in line), None)
                assert printed, "the server ended without printing its address"
                yield Server(home, process, printed.strip())
            finally:
                process.terminate()

    return start


@pytest.fixture(scope="session")
def shop():
    """An operator's own site, of another origin. It serves whatever a test puts in `page`, under a strict policy."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_style = self.path.endswith(".css")
            self.send_response(200)
            self.send_header("Content-Type", "text/css" if is_style else "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", site.policy)
            self.end_headers()
            self.wfile.write((site.style if is_style else site.page).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.origin = f"http://localhost:{site.server_port}"
        Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="session")
def server(copy_home, start_server, shop):
    with start_server(copy_home(), variables={"WHYBOT_ORIGINS": f"https://example.com, {shop.origin}/"}) as server:
        yield server


@pytest.fixture(scope="session")
def new_applicant():
    """Logs a declined application of a subject of its own, whose review and conversations no other test meets."""
    numbers = itertools.count(9000)

    def log(home):
        number = str(next(numbers))
        inputs = home.decision(demo.NAME, demo.FEATURED).inputs
        record(home, demo.NAME, [Record(inputs=inputs, decision_id=number)])
        return demo.NAME, number

    return log
