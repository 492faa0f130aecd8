"""Commands that run the assistant."""

import asyncio
import socket
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whybot.console import step
from whybot.errors import WhybotError

if TYPE_CHECKING:
    from whybot.home import Home

DEFAULT_PORT = 8000

Host = Annotated[str, typer.Option(help="The address to listen on.")]


def serve(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = DEFAULT_PORT,
) -> None:
    """Serve the API, the widget, and Slack if it is set up."""
    from whybot.home import Home
    from whybot.http.server import address_of, listen

    listener = listen(host, port)
    ready = f"whybot is ready at {address_of(listener)}"
    _serve(Home.from_environment(), listener, lambda: print(ready, flush=True))


def demo(
    host: Host = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8000, or any free port.")] = None,
) -> None:
    """Serve an example loan decider with generated data, and print the chat's address."""
    from whybot.demo import FEATURED, NAME, TOUR, install
    from whybot.home import Home
    from whybot.http.server import listen

    try:
        listener = listen(host, DEFAULT_PORT if port is None else port)
    except WhybotError:
        if port is not None:
            raise
        listener = listen(host, 0)
    home = Home.from_environment()
    with step("Logging example decisions"):
        install(home)

    def announce() -> None:
        token = home.log.credentials.new_link(home.decision(NAME, FEATURED), timedelta(days=1))
        print(
            f"{TOUR}\nCtrl-C stops the demo. Ask as the declined applicant of {FEATURED}:\n{home.link(token)}",
            flush=True,
        )

    _serve(home, listener, announce)


def _serve(home: "Home", listener: socket.socket, announce: Callable[[], None]) -> None:
    from whybot import service
    from whybot.http import service_log
    from whybot.http.server import address_of

    service_log.start()
    home.note_address(address_of(listener))
    with service.runner() as runner:
        runner.run(service.serve(home, listener, announce))


def chat(
    decider: Annotated[str | None, typer.Argument(help="The decider's name.")] = None,
    decision: Annotated[str | None, typer.Argument(help="A decision's id.")] = None,
    subject: Annotated[bool, typer.Option("--subject", help="Ask as the decision's subject, not as staff.")] = False,
) -> None:
    """Hold the conversation in this terminal. Ctrl-D ends it."""
    from db import OPERATOR
    from whybot.cli.terminal import converse
    from whybot.home import Home

    home = Home.from_environment()
    if decider:
        home.log.versions.find(decider)
    found = home.decision(decider, decision) if decider and decision else None
    if subject and found is None:
        raise WhybotError("--subject needs a decider and a decision: whybot chat NAME ID --subject")
    converse(home, found.subject_scope if found and subject else OPERATOR, decider, decision)


def test(files: Annotated[list[Path], typer.Argument(help="YAML files of scripted conversations.")]) -> None:
    """Run scripted conversations against the logged decisions; exit with 1 if any fails."""
    from textwrap import indent

    from whybot import service
    from whybot.home import Home
    from whybot.upkeep import scripts

    conversations = [(path, conversation) for path in files for conversation in scripts.read_script(path)]
    home = Home.from_environment()

    async def count_failures() -> int:
        failed = 0
        async with service.running(home) as running:
            for path, conversation in conversations:
                report = await scripts.play(home, running, conversation)
                print(f"{'FAIL' if report else 'ok  '} {path}: {conversation.name}")
                if report:
                    failed += 1
                    print(indent(report, "       "))
        return failed

    failed = asyncio.run(count_failures())
    print(f"{len(conversations) - failed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)
