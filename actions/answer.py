"""The one typed answer, which every channel renders."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from actions.request import Request


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Picture(Part):
    """Its texts are plain, with no marks."""

    title: str
    summary: str = Field(description="What it shows, for someone who cannot see it.")


class Bar(Part):
    feature: str
    label: str
    importance: float
    utility: float | None
    push: Literal[-1, 0, 1] = Field(description="Whether it counted against, hardly at all, or for.")
    contribution: float | None = Field(default=None, description="Its length, to the left or right of the axis.")
    words: str
    members: list["Bar"]


class Bars(Picture):
    type: Literal["bars"] = "bars"
    scale: float = Field(description="The size of the contribution that fills its side of the axis.")
    sides: tuple[str, str] | None = Field(default=None, description="What the left and the right stand for.")
    bars: list[Bar]
    concepts_title: str
    concepts: list[Bar]


class Lead(Part):
    feature: str
    label: str
    lead: float = Field(description="Positive towards the fact, negative towards the foil.")


class Contrast(Picture):
    type: Literal["contrast"] = "contrast"
    push: Literal[-1, 1] = Field(description="As for a bar: -1 if the fact is the unfavourable one of the two.")
    fact: str
    foil: str
    leads: list[Lead]


class Level(Part):
    y: float
    label: str


class Point(Level):
    x: float


class Curve(Picture):
    type: Literal["curve"] = "curve"
    is_category: bool
    points: list[Point]
    own: int | None = Field(description="Which point is the case's own; none if its value is a gap or a code.")
    own_level: Level
    cutoffs: list[Level]
    ends: list[Level] = Field(description="The bottom and the top of the scale of scores.")
    average: list[Point] = Field(default=[], description="The mean curve of all cases, where it was asked for.")
    legend: tuple[str, str] | None = Field(default=None, description="What the case's curve and that one are called.")


Chart = Annotated[Bars | Contrast | Curve, Field(discriminator="type")]


class Answer(Part):
    kind: str = Field(description="The question, as it was understood in the conversation.")
    decider: str | None
    decision: str | None
    text: str = Field(description=r"Plain text with **bold** and lines that start with '- '. A literal * is \*.")
    facts: dict[str, Any] = Field(description="What the text was made from, with raw column names and values.")
    suggestions: list[str] = Field(description="Questions to offer next; each can be sent as it is.")
    chart: Chart | None = None
    understood: list[Request] = Field(default=[], description="What was asked: one request for each thing.")

    @field_validator("understood", mode="before")
    @classmethod
    def _as_far_as_known(cls, requests: Any) -> Any:
        return list(map(_known_part, requests)) if isinstance(requests, list) else requests

    def other_decisions(self) -> set[tuple[str, str]]:
        """The decider and id of each other decision that this may tell of, so that erasing one can find it."""
        decider = self.decider or self.facts.get("decider")
        choices = self.facts.get("choices", ())
        ids = {*_decision_ids(self.facts), *self.facts.get("later", ()), *self.facts.get("told_of", ()), *choices}
        ids |= {id_ for one in self.understood for id_ in (one.decision, one.other) if id_}
        ids -= {self.decision}
        prefixed = {(name, id_) for name, _, id_ in (one.partition("/") for one in choices) if id_}
        return prefixed | {(decider, id_) for id_ in ids if decider}


def _known_part(request: Any) -> Any:
    """A stored request may have keys or values that only a later release knows."""
    if not isinstance(request, dict):
        return request
    try:
        return Request.model_validate(request)
    except ValidationError as error:
        unknown = {one["loc"][0] for one in error.errors()}
        return {key: value for key, value in request.items() if key not in unknown}


def _decision_ids(facts: dict[str, Any]) -> Iterator[str]:
    if isinstance(facts.get("decision_id"), str):
        yield facts["decision_id"]
    for value in facts.values():
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict):
                yield from _decision_ids(part)
