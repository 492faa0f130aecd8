"""What a conversation carries from one answer to the next, beside the decision in focus."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from ciu_core import Value


class Memory(BaseModel):
    model_config = ConfigDict(frozen=True)

    topic: str | None = None
    """What the last answer was about. Rasa's rules read it, to know what a bare "why?", name or "more" means."""
    goal: str | None = None
    said: list[str] = []
    """The reasons already given for this decision."""
    features: list[str] = []
    """What "it" refers to."""
    changes: dict[str, Value] = {}
    """The what-if in focus."""
    offered: list[str] = []
    """The features of the options already given."""
    aim: float | None = None
    """The estimate that the advice was for."""
    search: dict[str, Any] | None = None
    context: str | None = None
    answered: list[str] = []
    """The kinds of question already answered about this decision."""
    gist: str | None = None
    """The last answer's opening, for someone who wants it shorter."""
    told_of: list[str] = []
    """The other decisions that the last answer told of, and so its gist may."""

    def after(self, noted: dict[str, Any]) -> "Memory":
        """Only the context, and what has been given, outlast the next answer."""
        given = {key: list(dict.fromkeys([*getattr(self, key), *noted.get(key, [])])) for key in ("said", "answered")}
        return Memory.model_validate({"context": self.context, **noted, **given})
