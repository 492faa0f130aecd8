"""What callers report, and the checks on it: the same for one record from the API and for a column of a table."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import filterfalse
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from ciu_core import InputError, Value
from ciu_core.values import name_of
from db.placeholders import is_placeholder
from whybot.files.gaps import NUMBER_GAPS

LONGEST_ID, LONGEST_VALUE = 200, 1000

_CODED_GAPS = {"-1", "-1.0", "#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!", *NUMBER_GAPS}
_DIGIT = re.compile(r"\d")

Read = TypeVar("Read")


class RecordError(ValueError):
    def __init__(self, position: int, problem: object, column: str | None = None) -> None:
        super().__init__(str(problem))
        self.position, self.column = position, column

    def within(self, key: str) -> str:
        """As the API names it."""
        return f"{key}.{self.position}: {f'{self.column}: ' if self.column else ''}{self}"


def as_text(value: Any) -> Any:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return name_of(value)
    return (value.strip() or None) if isinstance(value, str) else value


def printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("expected text on one line, without control characters")
    return text


def without_nul(text: str) -> str:
    """PostgreSQL cannot store that character."""
    if "\0" in text:
        raise ValueError("expected text without the character NUL")
    return text


def _unless_placeholder(subject_id: str | None) -> str | None:
    """People who share a placeholder are not one subject, and must not see each other's decisions."""
    if not subject_id or subject_id.casefold() in _CODED_GAPS:
        return None
    return None if is_placeholder(subject_id) else subject_id


def _as_score(score: Any) -> Any:
    """Checked here, as a union's own message would name only its first member."""
    for one in score.values() if isinstance(score, dict) else [] if score is None else [score]:
        if not isinstance(one, int | float | str) or isinstance(one, bool):
            raise ValueError("expected a number, or one for each class by name")
    return score


def _plausible(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 2999:
        raise ValueError("expected a date from 1900 to 2999")
    return moment


_Id = Annotated[str, StringConstraints(max_length=LONGEST_ID), AfterValidator(printable)]
_Note = Annotated[str, StringConstraints(max_length=LONGEST_VALUE), AfterValidator(without_nul)]
_Moment = Annotated[datetime, AfterValidator(_plausible)]
Name = Annotated[_Id, BeforeValidator(as_text)]
Id = Annotated[_Id | None, BeforeValidator(as_text)]
Note = Annotated[_Note | None, BeforeValidator(as_text)]


class Record(BaseModel):
    """A decision as its maker reports it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    inputs: dict[str, Any] = Field(
        default={}, description="Every feature that is not derived; for an amendment, those that change."
    )
    decision_id: Id = None
    subject_id: Annotated[Id, AfterValidator(_unless_placeholder)] = None
    decided_at: _Moment | None = None
    decision: bool | int | float | str | None = None
    score: Annotated[FiniteFloat | dict[Name, FiniteFloat] | None, BeforeValidator(_as_score)] = Field(
        default=None, description="What the model gave the application: one number, or one for each class by name."
    )
    decided_by: Note = None
    goal: Note = None
    trigger: Note = None
    amends: Id = Field(default=None, description="For an override or a correction, the decision that it replaces.")


class Actual(BaseModel):
    """What really happened after a decision."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    decision_id: Name
    actual: bool | int | float | _Note


_IDS, _NOTES = ("decision_id", "subject_id"), ("decided_by", "goal", "trigger")
_DETAILS: dict[str, TypeAdapter[Any]] = {
    **dict.fromkeys(_IDS, TypeAdapter(_Id)),
    **dict.fromkeys(_NOTES, TypeAdapter(_Note)),
    "decided_at": TypeAdapter(_Moment),
}


def checked_column(name: str, values: Sequence[Any]) -> Sequence[Any]:
    """One of a record's details for many records, from text that is already trimmed."""
    given = list(filter(None, values)) if name in _DETAILS else []
    # Only the extremes can fail, so only they are checked.
    if name == "decided_at":
        suspects = [end(given, key=attrgetter("year")) for end in (min, max) if given]
    else:
        suspects = [max(given, key=len), *filterfalse(str.isprintable, given)] if given else []
    for value in suspects:
        try:
            _DETAILS[name].validate_python(value)
        except ValidationError as error:
            problem = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise RecordError(values.index(value), problem, name) from None
    if name != "subject_id":
        return values
    wordy = {
        *filterfalse(_DIGIT.search, given),
        *_CODED_GAPS.intersection(given),
        *(one for one in given if one[0] == "#"),
    }
    placeholders = set(filterfalse(_unless_placeholder, wordy))
    return [None if one in placeholders else one for one in values] if placeholders else values


def checked_value(name: str, value: Value) -> Value:
    if isinstance(value, str) and (
        len(value) > LONGEST_VALUE or "\0" in value or value.encode(errors="replace").decode() != value
    ):
        raise InputError(f"{name}: expected valid text of at most {LONGEST_VALUE} characters")
    return value


def each_distinct(read: Callable[[Any], Read], values: Sequence[Value], column: str) -> list[Read | None]:
    """`read` of each value that is not a gap, worked out once for each that differs."""
    found: dict[Value, Read | None] = {None: None}
    for value in dict.fromkeys(values):
        try:
            found[value] = None if value is None else read(value)
        except InputError as error:
            raise RecordError(values.index(value), str(error).removeprefix(f"{column}: "), column) from None
    return list(map(found.__getitem__, values))
