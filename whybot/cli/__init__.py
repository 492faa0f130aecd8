"""The `whybot` command. Each command imports what it needs, so that `--help` and the small ones start at once."""

import gc
import io
import logging
import sys
from collections.abc import Callable

import typer

from whybot.cli import access, deciders, records, subjects, talk, upkeep
from whybot.console import console
from whybot.errors import WhybotError

app = typer.Typer(
    help="Let people ask a model why it decided as it did. Start with `whybot demo`.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local variables would print people's details.
    pretty_exceptions_enable=False,
)
_PANELS: dict[str, list[Callable[..., None]]] = {
    "Start": [talk.demo, deciders.init, deciders.add, deciders.import_, talk.serve, talk.chat],
    "Access": [access.link, access.key, access.keys, access.revoke, subjects.subject, upkeep.slack_manifest],
    "Reviews": [upkeep.reviews, upkeep.close, records.amend],
    "The log": [deciders.actuals, records.reasons, records.export, records.erase],
    "The assistant": [talk.test, upkeep.unclear, upkeep.template, deciders.audit],
    "Upkeep": [upkeep.doctor, records.repair, upkeep.prepare, records.backup, records.restore, records.compact],
}
for panel, commands in _PANELS.items():
    for command in commands:
        # A placeholder such as -99 is an id, and no option.
        settings = {"ignore_unknown_options": command is subjects.subject}
        name = command.__name__.strip("_").replace("_", "-")
        app.command(name, rich_help_panel=panel, context_settings=settings)(command)


def main() -> None:
    # By default the collector runs after every 700 new objects, which takes a fifth of a start or an import.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    try:
        app(prog_name="whybot")
    except Exception as error:
        from ciu_core import ModelError
        from db import LogError

        if not isinstance(error, WhybotError | LogError | ModelError | OSError):
            raise
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
        console.print(f"Error: {named or error}")
        sys.exit(1)
