"""Commands that give out credentials, and take them back."""

from datetime import timedelta
from enum import StrEnum
from typing import Annotated

import typer

from whybot.cli.subjects import noticed
from whybot.console import console, printable
from whybot.errors import WhybotError
from whybot.settings import LINK_DAYS, LONGEST_LINK_DAYS


class KeyRole(StrEnum):
    staff = "staff"
    ingest = "ingest"
    metrics = "metrics"


def key(
    role: Annotated[
        KeyRole, typer.Option(help="staff reads every decision; ingest only writes them; metrics reads /metrics.")
    ],
    label: Annotated[str | None, typer.Option(help="Who or what it is for, as `whybot keys` will show.")] = None,
) -> None:
    """Print a new key. It is shown only this once."""
    from whybot.home import Home

    home = Home.from_environment()
    print(home.log.credentials.new_key(role.value, label))
    if role is KeyRole.staff and console.is_terminal:
        console.print(f"To use it on the chat page, open {home.link('KEY')}")


def link(
    decider: Annotated[str, typer.Argument(help="The decider's name.")],
    decision: Annotated[str, typer.Argument(help="The id of the decision that the link opens on.")],
    days: Annotated[float, typer.Option(min=0, max=LONGEST_LINK_DAYS, help="How long the link works.")] = LINK_DAYS,
) -> None:
    """Print a link with which a subject can ask about their own decisions."""
    from whybot.home import Home

    home = Home.from_environment()
    print(home.link(home.log.credentials.new_link(noticed(home.decision(decider, decision)), timedelta(days=days))))
    if not home.known_address:
        console.print("This home has not been served yet, so that is the default address. WHYBOT_URL sets another.")


def keys(links: Annotated[bool, typer.Option("--links", help="List subjects' links instead.")] = False) -> None:
    """List the keys that still work, by number. The keys themselves are not stored."""
    from whybot.home import Home

    credentials = Home.from_environment().log.credentials
    found = credentials.live("subject") if links else credentials.live("staff", "ingest", "metrics")
    for one in found:
        about = f"{one.decider} {one.decision_id}, until {one.expires_at:%Y-%m-%d %H:%M} UTC" if links else one.label
        print(f"{one.id:>5}  {one.role:<7}  made {one.created_at:%Y-%m-%d}  {printable(about or '')}".rstrip())
    if not found:
        console.print("There are none.")


def revoke(
    what: Annotated[str, typer.Argument(help="A number from `whybot keys`; a key or link itself; or a decider.")],
    decision: Annotated[str | None, typer.Argument(help="After a decider, ends all of its subject's links.")] = None,
) -> None:
    """End a key or a link at once."""
    from whybot.home import Home

    home = Home.from_environment()
    credentials = home.log.credentials
    if decision is not None:
        console.print(f"Links revoked: {credentials.revoke_links(noticed(home.decision(what, decision)))}")
        return
    scope = credentials.scope(what.rpartition("token=")[2])
    number = scope.credential if scope else int(what) if what.isdecimal() and len(what) < 10 else None
    if number is None:
        raise WhybotError(
            "expected a number from `whybot keys`, a key or link that still works, or a decider and an id"
        )
    credentials.revoke(number)
    console.print(f"Revoked number {number}.")
