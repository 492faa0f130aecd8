"""Logging what really happened after decisions, from the API or from a table."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from actions.spec.checks import expected_one_of
from actions.spec.wording import Wording
from ciu_core import InputError, Value
from ciu_core.values import name_of
from db import ConflictError, NotFoundError, Version
from whybot.console import progress
from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.numbers import Numbers
from whybot.files.table import read_table
from whybot.home import Home
from whybot.ingest.records import Actual, RecordError, checked_column, each_distinct


def record_actuals(home: Home, version: Version, given: Sequence[Actual]) -> int:
    """Log all of them or none. Gives how many were not already there."""
    real = each_distinct(partial(_real, home.deciders.wording(version.id)), [one.actual for one in given], "actual")
    return home.log.actuals.add(version.decider, [list(zip([one.decision_id for one in given], real, strict=True))])


def import_actuals(home: Home, name: str, path: Path) -> int:
    wording = home.deciders.wording(home.log.versions.find(name).id)
    target, classes = wording.spec.target, wording.classes
    table = read_table(path, ["decision_id", "actual", *filter(None, [target])])
    column = next((one for one in ("actual", target) if one and one in table), "actual")
    if missing := [one for one in ("decision_id", column) if one not in table]:
        raise WhybotError(f"{path}: expected the columns decision_id and actual, and it lacks {' and '.join(missing)}")
    numbers, texts = Numbers(table, [column]), cells.Texts(table)

    def parts() -> Iterator[list[tuple[str, str | None]]]:
        for chunk in table.chunks():
            values = cells.categories(chunk, column, classes) if classes else numbers.read(chunk, column).to_pylist()
            try:
                ids = checked_column("decision_id", texts.read(chunk, "decision_id"))
                real = each_distinct(partial(_real, wording), values, column)
            except RecordError as error:
                raise chunk.error(error.position, error.column, error) from None
            yield [(id_ or "", one) for id_, one in zip(ids, real, strict=True)]
            show("Logging", chunk.share)

    try:
        with progress() as show:
            return home.log.actuals.add(name, parts())
    except (ConflictError, NotFoundError) as error:
        raise table.error(error.position or 0, error) from None


def _real(wording: Wording, actual: Value) -> str:
    real = name_of(actual) if name_of(actual) in wording.spec.failures else wording.real(actual)
    if real is None:
        known = [*wording.classes, *wording.spec.failures]
        raise InputError(expected_one_of(name_of(actual)[:60], "a class", known) if known else "expected a number")
    return str(real)
