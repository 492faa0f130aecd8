"""All that is known of some decisions, as JSON or as CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any, Literal, TextIO

from pydantic import BaseModel
from pydantic_core import to_json

from actions.disclosure import disclose
from actions.explaining.facts import Grounds, ReviewState
from actions.explaining.reasons.stored import from_record, grounds
from ciu_core import ModelError, Value
from db import Scope
from db.dossiers import Dossier, Said, Selection
from whybot.console import progress
from whybot.home import Home
from whybot.marks import plain
from whybot.reports.logged_decision import LoggedDecision

# A spreadsheet runs a cell that starts with one of these. Set to another delimiter, it starts cells within the text.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*(?:[=+@\uff1d\uff0b\uff0d\uff20]|-(?! \w)))")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
LONGEST_CELL = 32_000


class Reason(BaseModel):
    feature: str
    value: Value
    importance: float
    utility: float | None
    influence: float
    contribution: float | None = None


class Exported(LoggedDecision):
    actual: str | None
    reasons_are: Literal["stored", "computed", "unavailable"]
    explanation: str | None
    reasons: list[Reason]
    reviews: list[ReviewState]
    said: list[Said]


def export(home: Home, selection: Selection, file: TextIO, *, as_csv: bool, compute: bool) -> int:
    """Gives how many decisions were written."""
    total, written = home.log.dossiers.count(selection), 0

    def shown() -> Iterator[Exported]:
        nonlocal written
        for written, one in enumerate(_all(home, selection, compute), 1):
            yield one
            show("Exporting", written / max(total, written))

    with progress(is_wanted=not file.isatty()) as show:
        if as_csv:
            versions = [one for one in home.log.versions.all() if one.decider == selection.decider]
            _write_csv(shown(), file, list({name: None for one in versions for name in one.outline["features"]}))
        else:
            _write_json(shown(), file)
    return written


def _all(home: Home, selection: Selection, compute: bool) -> Iterator[Exported]:
    broken: set[int] = set()
    for dossier in home.log.dossiers.read(selection):
        version_id, found = dossier.decision.version_id, Grounds.of(dossier.reasons)
        if compute and not found and version_id not in broken:
            try:
                found = grounds(home.as_subject(dossier.decision))
            except ModelError:
                broken |= set() if home.deciders.loads(version_id) else {version_id}
        yield _exported(home, selection.scope, dossier, found)


def _exported(home: Home, scope: Scope, dossier: Dossier, found: Grounds | None) -> Exported:
    case = home.as_subject(dossier.decision)
    words = None
    if found:
        # The words are the subject's in any export, but staff's has the exact figures.
        reader = replace(case, turn=replace(case.turn, scope=scope))
        facts = disclose(from_record(case, "why", None, found), reader, has_model=False)
        words, found = home.phraser.phrase(facts, case, case.turn).text, facts.stored
    return Exported(
        **dict(LoggedDecision.of(home, dossier.decision, scope)),
        actual=dossier.actual,
        reasons_are="stored" if dossier.reasons else "computed" if found else "unavailable",
        explanation=words and plain(words),
        reasons=[Reason(**dict(one)) for one in (found.reasons if found else ())],
        reviews=[ReviewState.model_validate(one, from_attributes=True) for one in dossier.reviews],
        said=[replace(one, answer=one.answer and plain(one.answer)) for one in dossier.said],
    )


def _write_json(decisions: Iterable[Exported], file: TextIO) -> None:
    file.write("[")
    for place, one in enumerate(decisions):
        file.write(("," if place else "") + "\n" + one.model_dump_json(indent=2))
    file.write("\n]\n")


def _write_csv(decisions: Iterable[Exported], file: TextIO, features: list[str]) -> None:
    """A row for each decision, and more where its conversations outgrow what a cell can hold."""
    details = [name for name in Exported.model_fields if name not in ("inputs", "said")]
    # The mark tells Excel that this is UTF-8.
    file.write("\ufeff")
    writer = csv.writer(file)
    writer.writerow(
        map(_cell, [*details, *(f"input {name}" if name in (*details, "said") else name for name in features), "said"])
    )
    for one in decisions:
        said = "\n\n".join(map(_exchange, one.said))
        first, *rest = [said[start : start + LONGEST_CELL] for start in range(0, len(said), LONGEST_CELL)] or [""]
        writer.writerow(map(_cell, [*(getattr(one, name) for name in details), *map(one.inputs.get, features), first]))
        key = [getattr(one, name) if name in ("decider", "decision_id") else None for name in details]
        writer.writerows(map(_cell, [*key, *[None] * len(features), part]) for part in rest)


def _exchange(said: Said) -> str:
    asker = "Subject" if said.by_subject else "Staff"
    lines = [said.question and f"{asker}: {said.question}", said.answer and f"Assistant: {said.answer}"]
    return "\n".join([f"{said.asked_at:%Y-%m-%d %H:%M} UTC", *filter(None, lines)])


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = to_json(value).decode() if value else None
    if isinstance(value, str) and not _NUMBER.fullmatch(value):
        return re.sub(r"^(?=\s*-)", "'", _FORMULA.sub(r"\1'", value))
    return value.isoformat() if isinstance(value, datetime) else value
