"""Getting decisions into the log, from the API or from a table."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

from actions.decider import Decider
from actions.spec.checks import expected_one_of
from ciu_core import InputError, ModelError, Result, Value
from ciu_core.features import as_number, find_name, name_of
from db import Entry, Version
from whybot.files.cells import NUMBER_GAPS
from whybot.home import Home

BATCH = 5000
LONGEST_VALUE = 1000

_PLACEHOLDERS = NUMBER_GAPS | {"unknown", "anonymous", "anon", "guest", "missing", "undefined", "nil", "tbd", "-1"}


def as_text(value: Any) -> Any:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return name_of(value)
    return (value.strip() or None) if isinstance(value, str) else value


def printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("expected text on one line, without control characters")
    return text


def _unless_placeholder(subject_id: str | None) -> str | None:
    """People who share a placeholder are not one subject, and must not see each other's decisions."""
    return None if (subject_id or "").casefold() in _PLACEHOLDERS else subject_id


def _with_zone(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 2999:
        raise ValueError("expected a date from 1900 to 2999")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


Id = Annotated[
    Annotated[str, StringConstraints(max_length=200), AfterValidator(printable)] | None, BeforeValidator(as_text)
]
Note = Annotated[Annotated[str, StringConstraints(max_length=LONGEST_VALUE)] | None, BeforeValidator(as_text)]


class Record(BaseModel):
    """A decision as its maker reports it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    inputs: dict[str, Any]
    decision_id: Id = None
    subject_id: Annotated[Id, AfterValidator(_unless_placeholder)] = None
    decided_at: Annotated[datetime, AfterValidator(_with_zone)] | None = None
    decision: bool | int | float | str | None = None
    decided_by: Note = None
    goal: Note = None
    trigger: Note = None


class RecordError(ValueError):
    def __init__(self, position: int, problem: object) -> None:
        super().__init__(str(problem))
        self.position = position


def record(home: Home, version: Version, records: Iterable[Record]) -> tuple[list[str], int]:
    """Log all the records or none. Gives their ids, and how many were not already there."""
    # The model runs before the transaction starts, so that conversations do not wait on it.
    return home.log.decisions.add(version, list(_entries(home.deciders.get(version.id), iter(records))))


class Actual(BaseModel):
    """What really happened after a decision."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    decision_id: Annotated[str, StringConstraints(max_length=200), AfterValidator(printable), BeforeValidator(as_text)]
    actual: bool | int | float | Annotated[str, StringConstraints(max_length=LONGEST_VALUE)]


def record_actuals(home: Home, version: Version, given: Iterable[Actual]) -> int:
    """Log all of them or none. Gives how many were not already there."""
    decider, pairs = home.deciders.get(version.id), []
    for position, one in enumerate(given):
        real = name_of(one.actual) if name_of(one.actual) in decider.spec.failures else decider.real(one.actual)
        if real is None:
            known = [*decider.explainer.rule.classes, *decider.spec.failures]
            problem = expected_one_of(name_of(one.actual)[:60], "a class", known) if known else "expected a number"
            raise RecordError(position, f"actual: {problem}")
        pairs.append((one.decision_id, str(real)))
    return home.log.actuals.add(version.decider, pairs)


def _entries(decider: Decider, records: Iterator[Record]) -> Iterator[Entry]:
    start = 0
    while batch := list(islice(records, BATCH)):
        read = []
        for position, one in enumerate(batch, start):
            try:
                read.append((_inputs(decider, one), _stated(decider, one.decision)))
            except InputError as error:
                raise RecordError(position, error) from None
        results = _decide(decider, [inputs for inputs, _ in read], start)
        yield from (_entry(one, *given, result) for one, given, result in zip(batch, read, results, strict=True))
        start += len(batch)


def _inputs(decider: Decider, one: Record) -> dict[str, Value]:
    inputs = decider.explainer.space.read(one.inputs)
    for name, value in inputs.items():
        if isinstance(value, str) and (len(value) > LONGEST_VALUE or value.encode(errors="replace").decode() != value):
            raise InputError(f"{name}: expected valid text of at most {LONGEST_VALUE} characters")
    return inputs


def _stated(decider: Decider, decision: Value) -> str | float | None:
    """What was really decided: an outcome, by its class, label or synonym, or a regressor's number."""
    if decision is None or decision == "":
        return None
    if not decider.outcomes:
        return as_number("decision", decision)
    names = list(decider.outcomes)
    if (position := find_name(decision, names)) is not None:
        return names[position]
    labels = decider.labels
    spelled = {
        name: [labels.outcome(name), *labels.outcome_names(name), *one.synonyms]
        for name, one in decider.outcomes.items()
    }
    fitting = [
        name for name, words in spelled.items() if name_of(decision).strip().casefold() in map(str.casefold, words)
    ]
    if len(fitting) != 1:
        known = dict.fromkeys([*names, *map(labels.outcome, names)])
        raise InputError("decision: " + expected_one_of(name_of(decision)[:60], "an outcome", known))
    return fitting[0]


def _decide(decider: Decider, rows: Sequence[dict[str, Value]], start: int) -> list[Result]:
    try:
        return decider.explainer.decide(rows)
    except ModelError as error:
        if len(rows) == 1:
            raise RecordError(start, error) from error
    # Halve the rows until the one that the model cannot take is found.
    half = len(rows) // 2
    return _decide(decider, rows[:half], start) + _decide(decider, rows[half:], start + half)


def _entry(one: Record, inputs: dict[str, Value], stated: str | float | None, result: Result) -> Entry:
    return Entry(
        inputs=inputs,
        scores=result.scores or {"estimate": result.estimate or 0.0},
        decision_id=one.decision_id,
        subject_id=one.subject_id,
        decided_at=one.decided_at,
        outcome=stated if isinstance(stated, str) else result.outcome,
        estimate=stated if isinstance(stated, float) else result.estimate,
        decided_by=one.decided_by,
        goal=one.goal,
        trigger=one.trigger,
        computed=stated is None,
    )
