"""Putting the parts together: the actions, Rasa, and on top of them the API."""

import asyncio
import contextlib
import secrets
import signal
import socket
from collections.abc import AsyncIterator, Callable

from whybot.chat import Chat
from whybot.console import step
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.http.action_server import action_app
from whybot.http.api import public_app
from whybot.http.server import address_of, listen, serving
from whybot.rasa.assistant import Assistant
from whybot.rasa.process import Rasa


@contextlib.asynccontextmanager
async def running(home: Home, assistant: Assistant) -> AsyncIterator[Chat]:
    """The actions and Rasa, for as long as the block lasts."""
    secret = secrets.token_hex(32)
    listener = listen("127.0.0.1", 0)
    rasa_log = home.private_file("rasa.log")
    rasa = Rasa(assistant, rasa_log, f"{address_of(listener)}/webhook", secret)
    chat = Chat(home, rasa)
    async with contextlib.AsyncExitStack() as stack:
        await stack.enter_async_context(serving(action_app(home, secret), listener))
        with step("Starting the assistant"):
            await stack.enter_async_context(rasa.running())
            if not await chat.is_ready():
                raise WhybotError(f"Rasa started but does not answer; {rasa_log} may say why")
        yield chat


async def serve(home: Home, assistant: Assistant, listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, and then finish the turns that are under way."""
    async with contextlib.AsyncExitStack() as stack:
        chat = await stack.enter_async_context(running(home, assistant))
        app = public_app(home, chat)
        if home.settings.has_slack:
            # Imported late: it brings in Slack's libraries and matplotlib.
            from whybot.slack.app import connected

            await stack.enter_async_context(connected(home, chat, app))
        await stack.enter_async_context(serving(app, listener))
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        announce()
        await stop.wait()
