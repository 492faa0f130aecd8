"""Putting the parts together: the actions, Rasa, and on top of them the API."""

import asyncio
import contextlib
import logging
import secrets
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable

from actions.spec import inflection
from actions.understanding.columns import units
from actions.versions.processes.deadlines import in_background
from ciu_core import ModelError
from db import OPERATOR, Version
from whybot.chat import Chat
from whybot.console import step
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.http.action_server import action_app
from whybot.http.api import public_app
from whybot.http.server import address_of, listen, serving
from whybot.rasa.assistant import trained_assistant
from whybot.rasa.process import Rasa
from whybot.upkeep.chores import doing_chores

logger = logging.getLogger(__name__)

MOST_WARMED = 3


def runner() -> asyncio.Runner:
    # A thread that is computing keeps Python's lock this long from one that only has to pass a message on.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        return asyncio.Runner()
    import uvloop

    return asyncio.Runner(loop_factory=uvloop.new_event_loop)


@contextlib.asynccontextmanager
async def _unstarted(home: Home) -> AsyncIterator[tuple[Chat, Rasa]]:
    secret, listener = secrets.token_hex(32), listen("127.0.0.1", 0)
    rasa = Rasa(home.private_file("rasa.log"), f"{address_of(listener)}/webhook", secret, home.settings.timeout)
    async with serving(action_app(home, secret), listener), contextlib.aclosing(rasa):
        yield Chat(home, rasa), rasa


async def _start(home: Home, chat: Chat, rasa: Rasa) -> None:
    assistant = await asyncio.wrap_future(in_background(lambda: trained_assistant(home.examples)))
    with step("Starting the assistant"):
        # There is time to spare while Rasa starts.
        in_background(inflection.engine)
        await rasa.start(assistant)
        if not await chat.is_ready():
            raise WhybotError("Rasa started but does not answer; `whybot doctor` may say why")


@contextlib.asynccontextmanager
async def running(home: Home) -> AsyncIterator[Chat]:
    """The actions and Rasa, for as long as the block lasts."""
    async with _unstarted(home) as (chat, rasa):
        await _start(home, chat, rasa)
        yield chat


def _in_use(home: Home) -> list[Version]:
    """The versions that made the last few decisions."""
    latest = home.log.decisions.latest(OPERATOR, None, 50)
    return [home.deciders.version(one) for one in dict.fromkeys(one.version_id for one in latest)][:MOST_WARMED]


def _load_ahead(home: Home) -> None:
    """While Rasa starts, do what the first questions would otherwise wait for. A failure is theirs to report."""
    home.phraser.compile_all()
    for version in _in_use(home):
        with contextlib.suppress(ModelError):
            home.deciders.study(version.id)
            home.deciders.get(version.id).try_out()
    units.registry()


async def _teach_ahead(home: Home, chat: Chat) -> None:
    for decider in dict.fromkeys(one.decider for one in await asyncio.to_thread(_in_use, home)):
        await chat.warm_up(decider)


async def serve(home: Home, listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, and then finish what is under way. Decisions are taken in before Rasa is up."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with contextlib.AsyncExitStack() as stack:
        chat, rasa = await stack.enter_async_context(_unstarted(home))
        app = public_app(home, chat)
        if home.settings.has_slack:
            # Imported late: it brings in Slack's libraries and matplotlib.
            from whybot.slack.app import connected

            await stack.enter_async_context(connected(home, chat, app))
        # Long enough for a turn that waits on its model to the last.
        await stack.enter_async_context(serving(app, listener, grace=home.settings.timeout + 5))
        stack.enter_context(doing_chores(home))
        in_background(lambda: _load_ahead(home))
        starting, stopping = asyncio.create_task(_start(home, chat, rasa)), asyncio.create_task(stop.wait())
        stack.callback(starting.cancel)
        await asyncio.wait([starting, stopping], return_when=asyncio.FIRST_COMPLETED)
        if starting.done():
            starting.result()
            announce()
            stack.callback(asyncio.create_task(_teach_ahead(home, chat)).cancel)
        await stopping
        logger.info("Stopping")
