"""The command by which the operator says what a subject id means."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from whybot.console import console, counted, printable
from whybot.errors import WhybotError

if TYPE_CHECKING:
    from db import Decision


class Meaning(StrEnum):
    one = "one"
    nobody = "nobody"


_TOLD = {
    "one": "one real subject, whose links open all of its decisions",
    "nobody": "nobody in particular, so each of its decisions stands alone",
    None: "on far more decisions than other ids, so each stands alone until you say what it means",
}


def subject(
    decider: Annotated[str, typer.Argument(help="The decider's name.")],
    ids: Annotated[list[str] | None, typer.Argument(help="Subject ids; with none, those in doubt are listed.")] = None,
    meaning: Annotated[
        Meaning | None, typer.Option("--is", help="one real subject, or nobody in particular: a placeholder.")
    ] = None,
) -> None:
    """Say whether a subject id is one real subject or a placeholder, for what is logged and what is to come."""
    from whybot.home import Home

    log, wanted = Home.from_environment().existing_log, [one.strip() for one in ids or ()]
    log.versions.find(decider)
    if bool(wanted) != bool(meaning):
        raise WhybotError("expected an id with --is one or --is nobody; or neither, for a list")
    if not all(one and one.isprintable() for one in wanted):
        raise WhybotError("expected each id as text on one line")
    if meaning:
        for subject_id in wanted:
            log.subjects.declare(decider, subject_id, meaning.value)
    noted = [one for one in log.subjects.noted(decider) if not wanted or one.subject_id in wanted]
    for one in noted:
        print(f"{printable(one.subject_id)} ({counted(one.size, 'decision')} so far) is {_TOLD[one.meaning]}.")
    if not noted:
        console.print("No subject id is in doubt.")


def noticed(decision: "Decision") -> "Decision":
    """Tell the operator if what they are doing will reach this decision alone."""
    from whybot.home import crowd_notice

    if decision.in_crowd:
        console.print(crowd_notice(decision))
    return decision
