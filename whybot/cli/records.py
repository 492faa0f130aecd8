"""Commands for what is in the log: amending, exporting, erasing and copying it."""

import os
import sys
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whybot.cli.subjects import noticed
from whybot.console import console, counted, printable, progress
from whybot.errors import WhybotError

if TYPE_CHECKING:
    from db import Decision, Log

Decider = Annotated[str, typer.Argument(help="The decider's name.")]
Subject = Annotated[str | None, typer.Option(help="A subject's id.")]
OfDecision = Annotated[str | None, typer.Option(help="A decision's id, for the subject of that decision.")]
_DAY = ["%Y-%m-%d"]


def amend(
    decider: Decider,
    decision: Annotated[str, typer.Argument(help="The id of the decision to replace.")],
    outcome: Annotated[str | None, typer.Option(help="What is decided now; by default what the model gives.")] = None,
    by: Annotated[str | None, typer.Option(help="Who decided, as the subject will be told.")] = None,
    set_: Annotated[list[str] | None, typer.Option("--set", help="FEATURE=VALUE, for each that was wrong.")] = None,
) -> None:
    """Override or correct a decision. The new one is logged beside the old, which is left as it is."""
    from whybot.casework import amendments
    from whybot.home import Home

    if outcome and not by:
        raise WhybotError('--outcome needs --by too: the subject is told who decided, as in --by "an underwriter"')
    if not (outcome or set_) or not all("=" in one for one in set_ or ()):
        raise WhybotError("expected --outcome and --by for an override, or --set FEATURE=VALUE for a correction")
    changes = {name.strip(): value.strip() for name, _, value in (one.partition("=") for one in set_ or ())}
    new, review = amendments.amend(Home.from_environment(), decider, decision, changes, outcome, by)
    print(f"Logged {new.decision_id}, which replaces {new.amends}: {new.label}.")
    if review:
        console.print(f"Review {review} is still open. To tell the subject: whybot close {review} changed --note TEXT")


def repair(
    decider: Decider,
    version: Annotated[
        int | None,
        typer.Option(help="Go by this version, for the others that have its model; by default each by itself."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Amend each decision whose outcome whybot computed, and would now compute otherwise."""
    from ciu_core import ModelError
    from whybot.home import Home
    from whybot.upkeep import repairing

    home = Home.from_environment()
    named = home.existing_log.versions.find(decider, version)
    by, versions = None, [one for one in home.log.versions.all() if one.decider == decider]
    if version is not None:
        by, versions = named, repairing.alike(named, versions)
    found = []
    for one in versions:
        try:
            found.append(repairing.examine(home, one, by))
        except ModelError as error:
            console.print(f"Version {one.number} could not be checked: {error}")
    wrong = [one for findings in found for one in findings.wrong]
    for decision in wrong:
        print(f"{printable(decision.decision_id)}: {decision.logged} is logged, and the model gives {decision.now}")
    if failed := sum(one.failed for one in found):
        console.print(f"The model fails on {counted(failed, 'decision')}, which could not be checked.")
    if wrong and not yes:
        warning = "Do this only if the model is as it was when they were made. Their subjects will see it."
        typer.confirm(f"{warning} Amend {counted(len(wrong), 'decision')}?", abort=True, err=True)
    for findings in found:
        repairing.repair(home, findings, by)
    checked = sum(one.examined - one.failed for one in found)
    print(f"Amended {counted(len(wrong), 'decision')}, of {checked:,} whose outcome whybot computed.")
    raise typer.Exit(len(found) < len(versions))


def reasons(decider: Decider) -> None:
    """Work out and store the reasons of each decision that has none, so that they outlive the model."""
    from whybot.home import Home
    from whybot.upkeep.stored_reasons import store_reasons

    home = Home.from_environment()
    home.log.versions.find(decider)
    total, stored, unreproduced, failed = home.log.reasons.count_lacking(decider), 0, 0, 0
    with progress() as show:
        for one in store_reasons(home, decider):
            stored, unreproduced, failed = stored + one.stored, unreproduced + one.unreproduced, failed + one.failed
            show("Explaining", (stored + unreproduced + failed) / max(total, 1))
    print(
        f"Stored the reasons of {counted(stored, 'decision')}." if total else "Every decision has its reasons stored."
    )
    if unreproduced:
        console.print(f"The model does not give the logged result of {unreproduced:,}, so there is nothing to store.")
    if failed:
        raise WhybotError(f"the model failed on {counted(failed, 'decision')}; `whybot doctor` says why")


class Format(StrEnum):
    json = "json"
    csv = "csv"


def export(
    decider: Decider,
    subject: Subject = None,
    decision: OfDecision = None,
    since: Annotated[datetime | None, typer.Option(formats=_DAY, help="The first day, in UTC.")] = None,
    until: Annotated[datetime | None, typer.Option(formats=_DAY, help="The last day, in UTC.")] = None,
    out: Annotated[Path | None, typer.Option(help="Where to write it; by default it is printed.")] = None,
    format_: Annotated[Format | None, typer.Option("--format", help="By default as --out ends, or else JSON.")] = None,
    compute: Annotated[bool, typer.Option(help="Work out the reasons that are not stored.")] = True,
) -> None:
    """Write out all on one subject, one period or the whole log, with the reasons and what was said."""
    from db import OPERATOR
    from db.dossiers import Selection
    from whybot.home import Home
    from whybot.reports.exporting import export as write

    home = Home.from_environment()
    home.existing_log.versions.find(decider)
    is_all = subject is None and decision is None
    scope = OPERATOR if is_all else noticed(home.subject(decider, subject, decision)).subject_scope
    if since and until and since > until:
        raise WhybotError("--since is later than --until")
    before = until.date() + timedelta(days=1) if until and until.year < 9999 else None
    selection = Selection(scope, decider, since.date() if since else None, before)
    if out and not format_ and out.suffix.lower() not in (".csv", ".json"):
        raise WhybotError("--out: expected a name that ends in .json or .csv")
    if out and out.exists():
        raise WhybotError(f"{out} is already there, and an export never replaces a file")
    as_csv = format_ is Format.csv if format_ else out is not None and out.suffix.lower() == ".csv"
    if out is None:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as file:
            write(home, selection, file, as_csv=as_csv, compute=compute)
        return
    # For its owner alone, as it holds people's details; and never in place of another file.
    with open(out, "x", encoding="utf-8", newline="", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        try:
            written = write(home, selection, file, as_csv=as_csv, compute=compute)
        except BaseException:
            out.unlink()
            raise
    console.print(f"Wrote {counted(written, 'decision')} to {out}.")


def erase(
    decider: Decider,
    subject: Subject = None,
    decision: OfDecision = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    compact: Annotated[bool, typer.Option(help="Rewrite the SQLite file, so that no trace is left in it.")] = True,
) -> None:
    """Remove a subject for good: their decisions, reasons, reviews and links, and all that was said of them."""
    from db import AwayError
    from whybot.home import Home

    home = Home.from_environment()
    log = home.existing_log
    if subject is not None and decision is None and log.subjects.forget_unused(decider, subject):
        print(f"No decision has the subject id {subject!r}. Erased what was said of its meaning.")
    else:
        _erase(log, noticed(home.subject(decider, subject, decision)), asks=not yes)
    for copy in log.storage.older_copies:
        console.print(f"The backup {copy}, made before an upgrade, may still hold them. Delete it when you can.")
    try:
        if compact:
            log.storage.compact()
    except AwayError as error:
        raise WhybotError(f"traces may be left in the file until `whybot compact` is run, as {error}") from None


def _erase(log: "Log", found: "Decision", *, asks: bool) -> None:
    from db.dossiers import Selection

    scope = found.subject_scope
    theirs = counted(log.dossiers.count(Selection(scope, found.decider)), "decision")
    who = f"subject {scope.subject_id}" if scope.subject_id else f"the subject of {found.decision_id}"
    if asks:
        typer.confirm(f"Erase {who} from {found.decider}, with {theirs}? This cannot be undone.", abort=True, err=True)
    removed = log.erasure.erase(found)
    print(f"Erased {counted(removed.decisions, 'decision')} and {counted(removed.turns, 'turn')} of conversation.")


def compact() -> None:
    """Rewrite the SQLite file, so that it is smaller and keeps no trace of what was removed."""
    from whybot.home import Home

    Home.from_environment().existing_log.storage.compact()


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the decision log, with its models, to one file. It is safe while whybot is serving."""
    from whybot.home import Home

    Home.from_environment().existing_log.storage.back_up(file)
    console.print(f"Wrote {file}. `whybot restore` reads it into a new home or database.")


def restore(file: Annotated[Path, typer.Argument(help="A file that `whybot backup` wrote.")]) -> None:
    """Fill an empty decision log from a backup. This also moves a log between SQLite and PostgreSQL."""
    from whybot.home import Home

    Home.from_environment().log.storage.restore(file)
    console.print(f"Restored {file}.")
