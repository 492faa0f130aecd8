"""What the words of a message are, as Rasa's parser gives them. bot/training/README.md explains the labels."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from actions.request import Period

Role = Literal[
    "name",
    "to",
    "up",
    "down",
    "is",
    "not",
    "missing",
    "outcome",
    "no_outcome",
    "id",
    "place",
    "count",
    "when",
    "context",
]
Use = Literal["ask", "if", "where", "or", "so", "fixed"]


class Span(BaseModel):
    model_config = ConfigDict(frozen=True)

    start: int
    end: int

    def meets(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Ask(Span):
    """The asks follow each other, and cover the whole message."""

    readings: list[tuple[str, float]]
    """The likeliest kinds, best first, with their chances."""
    flags: dict[str, float] = {}
    """Each claim and flag whose chance is a tenth or more."""


class Link(BaseModel):
    """Something of the decider's that words may stand for."""

    model_config = ConfigDict(frozen=True)

    name: str
    """A feature or concept; for the roles of those names, an outcome or a context."""
    level: str | None = None
    """One of the vocabulary's phrases for a level of that feature."""
    chance: float
    exact: bool = False
    """One of its names is there whole, perhaps misspelt, and no other word of substance is."""


class Mention(Span):
    role: Role
    use: Use = "ask"
    chance: float = 1.0
    """That the role and the use are right."""
    links: list[Link] = []
    """The likeliest, best first."""
    unknown: float = 1.0
    """The chance that the decider has no such thing."""
    of: int | None = None
    """For a value, the place among the mentions of the name that it belongs to."""
    sense: str | None = None
    """A thing that is no column, without its @; or a protected characteristic."""


class Amount(BaseModel):
    model_config = ConfigDict(frozen=True)

    number: float
    unit: str = ""
    """A measure, "%" or "points"; or "times", for a multiple or a fraction of something."""
    money: bool = False
    per: str | None = None
    scale: int = 1
    """The 1,000 of "12k", which is already in the number."""


class Figure(Span):
    """What the grammar read. With no amount and no period, it is a code or cannot be read."""

    amounts: list[Amount] = []
    """Two for a range. Beside a period, its other reading, as in "in 2000" or "3 years ago"."""
    periods: list[Period] = []
    test: Literal["above", "at_least", "below", "at_most"] | None = None
    """After any negation."""
    negated: bool = False
    """Of a range: "not between"."""
    may_be_change: bool = False
    """As "up to 50" and "from 20 to 25" are."""
    unreadable: Literal["figure", "period"] | None = None


class Name(Span):
    """A whole name from the decider's vocabulary, found by its spelling alone."""

    of: Literal["feature", "outcome", "context"]
    name: str
    level: str | None = None


class Parts(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: str
    asks: list[Ask]
    mentions: list[Mention] = []
    figures: list[Figure] = []
    names: list[Name] = []
    negations: list[Span] = []
    labelled: dict[str, Figure] = {}
    """For each linked feature whose own name holds a limit, such as "balance over 200", that limit."""

    def words(self, span: Span) -> str:
        return self.text[span.start : span.end]
