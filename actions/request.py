"""One thing that was asked, in the decider's own names and values. Nothing that reads this sees the message."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer

from ciu_core import Value

Way = Literal["up", "down"]
Aspect = Literal[
    "basis",
    "details",
    "drift",
    "goodbye",
    "acknowledge",
    "higher",
    "language",
    "least",
    "lower",
    "purpose",
    "rank",
    "real",
    "rules",
    "share",
    "status",
    "together",
    "typical",
    "unusual",
    "upset",
    "withdraw",
]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_serializer(mode="wrap")
    def _only_what_was_asked(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # With a return type, the API's schema would show that type in place of the fields.
        return {name: value for name, value in dump(self).items() if self._says(name)}

    def _says(self, name: str) -> bool:
        value, default = getattr(self, name), type(self).model_fields[name].default
        return value is not None if default is None else bool(value != default)


class Tests(Part):
    """A feature's value must pass all that are given."""

    below: float | None = None
    at_most: float | None = None
    above: float | None = None
    at_least: float | None = None
    one_of: list[Value] = []
    none_of: list[Value] = []
    missing: bool | None = None


class Change(Part):
    """One of `to`, `by`, `times` and `towards`. With none of them, the value becomes a gap."""

    to: Value = None
    by: float | None = None
    times: float | None = None
    towards: Way | None = None
    beyond: Way | None = Field(default=None, description="For a bound, as in “under 8,000”: where the rest of it lies.")

    def _says(self, name: str) -> bool:
        return super()._says(name) or (name == "to" and (self.by, self.times, self.towards) == (None, None, None))


class Claim(Part):
    """What a yes-or-no question asserts, of the request's `features` or `outcome`."""

    that: Literal[
        "outcome",
        "value",
        "person",
        "machine",
        "overridden",
        "close",
        "clear",
        "cause",
        "only",
        "mattered",
        "helped",
        "hurt",
        "adequate",
        "outweighs",
        "changed",
        "right",
    ]
    negated: bool = False
    inverse: bool = Field(
        default=False, description="It asserts the opposite with no “not”, as “the same” and “less than” do."
    )
    part: Literal["model", "cutoff", "rules", "details"] | None = Field(default=None, description="What changed.")
    tests: Tests | None = Field(default=None, description="What the value is said to be.")


CLAIMS_OF: dict[str, tuple[str, ...]] = {
    "outcome": ("outcome", "value", "person", "machine", "overridden"),
    "what_if": ("outcome", "value", "changed"),
    "confidence": ("close", "clear"),
    "factor": ("cause", "only", "mattered", "helped", "hurt", "adequate", "outweighs"),
    "timing": ("changed",),
    "mistakes": ("right",),
}
"""The claims that each kind of answer about one decision bears out."""


class Day(Part):
    """A year, a month or a day, as a question gave it."""

    year: int | None = None
    month: int | None = None
    day: int | None = None


class Period(Day):
    relation: Literal["in", "since", "after", "before", "until"] = "in"
    through: Day | None = Field(
        default=None, description="Where it ends, if it is longer than that year, month or day."
    )


class Group(Part):
    """Which decisions are meant. With nothing set, it is all of them."""

    where: list[dict[str, Tests]] = Field(default=[], description="Alternatives, each of tests by feature.")
    outcomes: list[str] = []
    since: date | None = None
    before: date | None = None
    spans: list[tuple[date, date]] = Field(
        default=[], description="If only some days between those are meant: each first day, and the day after the last."
    )
    subject_id: str | None = None
    overridden: bool | None = None
    under_review: bool | None = None
    estimates: Tests | None = None


class Heard(Part):
    """What the conversation has covered of this decision."""

    reasons: list[str] = []
    kinds: list[str] = []
    goal: str | None = None
    gist: str | None = None
    told_of: list[str] = []
    points: list[str] = []
    """What the last answer made known, and the next need not say in full."""
    is_same_message: bool = False
    """That answer is to an earlier ask of this message, and will be read with this one."""


class Request(Group):
    kind: str
    decision: str | None = Field(default=None, description="The one decision that it is about; absent for a group.")
    decider: str | None = Field(default=None, description="The decider, where it was picked from several.")
    is_of_many: bool = Field(default=False, description="Whether it is about a group, or the decider in general.")
    changes: dict[str, Change] = {}
    features: list[str] = Field(default=[], description="Those asked about; for advice, those to change.")
    fixed: list[str] = Field(default=[], description="Those ruled out.")
    side: Literal["for", "against"] | None = None
    count: int | None = None
    outcome: str | None = Field(default=None, description="The foil, or the outcome that is wanted or claimed.")
    claim: Claim | None = None
    unused: list[str] = Field(default=[], description="Words that carried meaning, and found no place.")

    aspect: Aspect | None = Field(default=None, description="Which of the kind's answers is wanted.")
    by_model: bool = Field(
        default=False, description="Whether it is about the model's own result, whatever was decided."
    )
    premise: str | None = Field(default=None, description="The outcome taken to have been decided; “” for any other.")
    stated: dict[str, Value] = Field(
        default={}, description="What the person says that the record has, or should have."
    )
    kept: list[str] = Field(default=[], description="The changes that carry over from the what-if before.")
    assumed: list[str] = Field(default=[], description="Features that were not named in full.")
    other: str | None = Field(default=None, description="The decision to compare with.")
    periods: list[Period] = Field(default=[], description="When the decision to compare with was made.")
    estimate: float | None = Field(default=None, description="The figure to reach, or to contrast with.")
    cutoff: float | None = Field(default=None, description="Another cutoff to try.")
    context: str | None = None
    terms: list[str] = Field(default=[], description="Words of the glossary.")
    traits: list[str] = Field(default=[], description="Protected characteristics for which there is no column.")
    among: Group | None = Field(default=None, description="For “how many of those”, the group that was narrowed.")
    offset: int = Field(default=0, description="How many of a list have been shown.")
    heard: Heard = Field(default=Heard(), exclude=True)

    @property
    def group(self) -> Group:
        return Group(**{name: getattr(self, name) for name in Group.model_fields})

    def but(self, **changes: Any) -> "Request":
        return self.model_copy(update=changes)
