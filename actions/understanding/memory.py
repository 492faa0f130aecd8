"""What a conversation carries from one answer to the next, beside the decision in focus."""

from pydantic import BaseModel, ConfigDict

from actions.request import Change, Heard, Request
from actions.understanding.parts import Parts


class Unfinished(BaseModel):
    """The asks that cannot become requests until a decision, a feature or a kind is named."""

    parts: Parts
    kinds: list[str]
    """One for each of the message's last asks."""
    mention: int | None = None
    """The place of the mention whose feature is wanted."""


class Memory(BaseModel):
    model_config = ConfigDict(frozen=True)

    topic: str | None = None
    """What the last answer was about. Rasa's rules read it, to know what a bare "why?", name or "more" means."""
    last: Request | None = None
    goal: str | None = None
    said: list[str] = []
    """The reasons already given for this decision."""
    features: list[str] = []
    """What "it" refers to."""
    deeper: str | None = None
    """The strongest member of the concept that was spoken of."""
    offered: list[str] = []
    """The features of the options already given."""
    aim: float | None = None
    """The estimate that the advice was for."""
    context: str | None = None
    answered: list[str] = []
    """The kinds of question already answered about this decision."""
    gist: str | None = None
    """The last answer's opening, for someone who wants it shorter."""
    told_of: list[str] = []
    """The other decisions that the last answer told of, and so its gist may."""
    supposed: dict[str, Change] = {}
    """The changes that the last answer tried, without any that it refused."""
    said_if: list[str] = []
    """The reasons already given for the case with those changes."""
    looks_back: bool = False
    """The decision in focus is one that has been replaced, and was asked about as such."""
    points: list[str] = []
    """What the last answer made known, by the names that templates give to `say.has_said`."""

    choices: list[Request] = []
    """What it means to pick each thing that the last answer listed or proposed."""
    offers: dict[str, Request] = {}
    """The recent suggestions, by their text."""
    unfinished: Unfinished | None = None
    confirming: int | None = None
    """The turn whose words a "yes" would send to staff."""

    def after(self, noted: dict[str, object]) -> "Memory":
        """Only the context, the suggestions and what has been given outlast the next answer."""
        new = Memory.model_validate({"context": self.context, "offers": self.offers, **noted})
        given = {key: list(dict.fromkeys([*getattr(self, key), *getattr(new, key)])) for key in ("said", "answered")}
        return new.model_copy(update=given)

    @property
    def heard(self) -> Heard:
        kept = self.model_dump(include={"goal", "gist", "told_of", "points"})
        return Heard(reasons=self.said, kinds=self.answered, **kept)
