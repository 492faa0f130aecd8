"""Commands that bring in a model and its decisions."""

from pathlib import Path
from typing import Annotated

import typer

from whybot.console import console, counted
from whybot.errors import WhybotError


def init(
    model: Annotated[str, typer.Argument(help="A saved model, FILE.py:FUNCTION, or a served model's address.")],
    data: Annotated[Path, typer.Argument(help="A table of typical cases, such as the training data.")],
    name: Annotated[str | None, typer.Option(help="The decider's name; by default that of the model's file.")] = None,
    target: Annotated[str | None, typer.Option(help="The column that the model predicts.")] = None,
    out: Annotated[Path | None, typer.Option(help="Where to write the spec; by default NAME.yaml.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it is there.")] = False,
    python: Annotated[str | None, typer.Option(help="The Python that can load the model, if not whybot's own.")] = None,
    module: Annotated[list[Path] | None, typer.Option(help="A file or package of your own that it needs.")] = None,
    trust: Annotated[list[str] | None, typer.Option(help="A type that its .skops file may hold.")] = None,
    levels: Annotated[list[str] | None, typer.Option(help="COLUMN=A,B,C: a category's levels, in order.")] = None,
) -> None:
    """Write a commented spec for your model, inferred from the data."""
    from whybot.onboarding.first_trial import Told
    from whybot.onboarding.starter import starter_spec

    name = name or Path(model).stem
    out = out or Path(f"{name}.yaml")
    if out.exists() and not force:
        raise WhybotError(f"{out} is already there, and may hold your edits; choose another --out, or add --force")
    spec = starter_spec(model, data, name, target, out, Told(python, module or [], trust or [], levels or []))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(spec, encoding="utf-8")
    console.print(f"Wrote {out}. It works as it is, and its comments show what to add. Next: whybot add {out}")


def add(spec: Annotated[Path, typer.Argument(help="The spec, as `init` wrote it or as you edited it.")]) -> None:
    """Register a spec, with its model and reference data, as a new version of a decider."""
    from whybot.home import Home
    from whybot.onboarding import registry

    version, is_new = registry.add(Home.from_environment().log, spec)
    if is_new:
        print(f"Added {version.decider}, version {version.number}. Next: whybot import {version.decider} FILE")
    else:
        print(f"Nothing has changed: {version.decider} is still at version {version.number}.")


def import_(
    decider: Annotated[str, typer.Argument(help="The decider's name.")],
    file: Annotated[Path, typer.Argument(help="CSV, TSV, Excel, Parquet or JSON Lines, with a row for each decision.")],
    version: Annotated[int | None, typer.Option(help="The version that decided; by default the newest.")] = None,
) -> None:
    """Log decisions from a table: all of them, or none."""
    from whybot.home import Home
    from whybot.ingest.table_import import import_table, warnings

    home = Home.from_environment()
    imported = import_table(home, decider, file, version)
    for warning in warnings(home, decider, imported):
        console.print(warning)
    repeated = imported.count - imported.added
    note = f"; {repeated:,} were already there" if repeated else ""
    print(f"Logged {counted(imported.added, 'decision')}{note}. Try: whybot chat {decider} {imported.first_id}")


def actuals(
    decider: Annotated[str, typer.Argument(help="The decider's name.")],
    file: Annotated[Path, typer.Argument(help="A table with the columns decision_id and actual.")],
) -> None:
    """Log what really happened after decisions, so that the assistant can say how accurate they were."""
    from whybot.home import Home
    from whybot.ingest.actuals import import_actuals

    print(f"Real outcomes logged: {import_actuals(Home.from_environment(), decider, file):,}")


def audit(
    decider: Annotated[str, typer.Argument(help="The decider's name.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the facts, and not sentences.")] = False,
) -> None:
    """Report on protected features, their stand-ins, outcome rates, effects that run the wrong way, and drift."""
    from whybot.home import Home
    from whybot.reports.audit import report

    print(report(Home.from_environment(), decider, as_json=as_json))
