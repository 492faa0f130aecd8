"""The conversation in a terminal."""

import asyncio
import sys
from contextlib import AsyncExitStack

from rich.console import Console
from rich.text import Text

from db import LogError, Scope
from whybot import service
from whybot.chat import Reply
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.marks import runs


def converse(home: Home, scope: Scope, decider: str | None, decision: str | None) -> None:
    screen = Console(highlight=False, markup=False, emoji=False, soft_wrap=not sys.stdout.isatty())
    stack = AsyncExitStack()
    # The loop runs only during a turn, which leaves the main thread free for input() and Ctrl-C.
    with asyncio.Runner() as runner:
        chat = runner.run(stack.enter_async_context(service.running(home)))
        try:
            reply = runner.run(chat.ask(scope, None, None, decider, decision))
            _show(screen, reply)
            while (text := _next_question()) is not None:
                try:
                    _show(screen, runner.run(chat.ask(scope, text, reply.conversation)))
                except (WhybotError, LogError) as error:
                    screen.print(f"Error: {error}\n")
        finally:
            runner.run(stack.aclose())


def _next_question() -> str | None:
    try:
        while not (text := input("> ").strip()):
            pass
    except (EOFError, KeyboardInterrupt):
        print()
        return None
    if not sys.stdin.isatty():
        print(text)
    return None if text in ("exit", "quit") else text


def _show(screen: Console, reply: Reply) -> None:
    screen.print(Text.assemble(*((run, "bold" if bold else "") for run, bold in runs(reply.text))))
    screen.print(" ".join(f"[{suggestion}]" for suggestion in reply.suggestions) + "\n", style="dim")
