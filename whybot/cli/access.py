"""Commands that give out credentials."""

from datetime import timedelta
from enum import StrEnum
from typing import Annotated

import typer

from whybot.console import console

LINK_DAYS = 30


class KeyRole(StrEnum):
    staff = "staff"
    ingest = "ingest"


def key(role: Annotated[KeyRole, typer.Option(help="staff reads every decision; ingest only writes them.")]) -> None:
    """Print a new key. It is shown only this once."""
    from whybot.home import Home

    home = Home.from_environment()
    print(home.log.credentials.new_key("staff" if role is KeyRole.staff else "ingest"))
    if role is KeyRole.staff and console.is_terminal:
        console.print(f"To use it on the chat page, open {home.link('KEY')}")


def link(
    decider: Annotated[str, typer.Argument(help="The decider's name.")],
    decision: Annotated[str, typer.Argument(help="The id of the decision that the link opens on.")],
    days: Annotated[float, typer.Option(min=0, max=3650, help="How long the link works.")] = LINK_DAYS,
) -> None:
    """Print a link with which a subject can ask about their own decisions."""
    from whybot.home import Home

    home = Home.from_environment()
    print(home.link(home.log.credentials.new_link(home.decision(decider, decision), timedelta(days=days))))
