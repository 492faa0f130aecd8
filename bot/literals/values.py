"""What can be read. Two values are equal if they mean the same, wherever and however they were written."""

import typing
from dataclasses import dataclass, field
from typing import NamedTuple

Test = typing.Literal["above", "at_least", "below", "at_most"]
Relation = typing.Literal["in", "since", "after", "before", "until"]


@dataclass(frozen=True)
class Literal:
    start: int = field(default=-1, compare=False, kw_only=True)
    end: int = field(default=-1, compare=False, kw_only=True)


@dataclass(frozen=True)
class Amount(Literal):
    number: float
    unit: str = ""
    """A measure, "%" or "points"; or "times", for a multiple or a fraction of something."""
    money: bool = False
    per: str | None = None
    scale: int = field(default=1, compare=False)
    """The 1,000 of "12k", which is already in the number."""


@dataclass(frozen=True)
class Comparison(Literal):
    test: Test
    """After any negation."""
    amount: Amount
    negated: bool = field(default=False, compare=False)
    """Whether it opens with a negation, which is already in the test."""
    may_be_change: bool = field(default=False, compare=False)
    """As "up to 50" is, in "it went up to 50"."""


class Day(NamedTuple):
    """The parts of a date that were given."""

    year: int | None = None
    month: int | None = None
    day: int | None = None


@dataclass(frozen=True)
class Period(Literal):
    """From the start of `first` to the end of `last`. Its span leaves out the word that gives the relation."""

    first: Day
    last: Day
    relation: Relation = "in"
    amount: Amount | None = field(default=None, compare=False)
    """The other reading of its figure, as in "put in 2000" or "I started 3 years ago"."""


@dataclass(frozen=True)
class Range(Literal):
    """Both ends belong to it. They are in the order written."""

    first: Amount | Period
    last: Amount | Period
    negated: bool = False
    may_be_change: bool = field(default=False, compare=False)
    """As "from 20 to 25" is."""


@dataclass(frozen=True)
class Code(Literal):
    """Digits that are no quantity: an id, a time or an ordinal."""


@dataclass(frozen=True)
class Unreadable(Literal):
    """A figure or a date that cannot be read whole, or can be read in two ways."""

    is_period: bool = field(default=False, compare=False)
