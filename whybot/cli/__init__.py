"""The `whybot` command. Each command imports what it needs, so that `--help` and the small ones start at once."""

import io
import logging
import sys

import typer

from whybot.cli import access, deciders, talk, upkeep
from whybot.console import console
from whybot.errors import WhybotError

app = typer.Typer(
    help="Let people ask a model why it decided as it did. Start with `whybot demo`.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local variables would print people's details.
    pretty_exceptions_enable=False,
)
app.command()(talk.demo)
app.command()(deciders.init)
app.command()(deciders.add)
app.command("import")(deciders.import_)
app.command()(deciders.actuals)
app.command()(deciders.audit)
app.command()(talk.serve)
app.command()(talk.chat)
app.command()(access.key)
app.command()(access.link)
app.command()(access.keys)
app.command()(access.revoke)
app.command()(talk.test)
app.command()(upkeep.unclear)
app.command()(upkeep.reviews)
app.command()(upkeep.close)
app.command()(upkeep.backup)
app.command()(upkeep.template)
app.command()(upkeep.slack_manifest)


def main() -> None:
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
