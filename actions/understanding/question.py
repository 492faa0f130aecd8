"""A question as Rasa parsed it, and what the conversation remembers."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from actions.understanding.memory import Memory


class Entity(BaseModel):
    model_config = ConfigDict(frozen=True)

    entity: str
    value: Any
    sure: bool = True
    hidden: bool = False
    partial: bool = False
    negated: bool = False
    level: str | None = None
    """The level of a category by which its feature was named."""
    start: int = 0
    end: int = 0
    phrase: tuple[int, int] | None = None
    """For a figure or a date, the span of the whole comparison or range that it is in."""
    clause: int = 0
    direction: int = 0
    hints: dict[str, float] = {}
    """For an amount or a state: how near each feature is to the one that the words around it suggest."""
    next_word: str | None = None
    """After an amount, what may be a unit."""
    bare: bool = False
    """A decision's id with nothing to say that it is one."""


class Question(BaseModel):
    model_config = ConfigDict(frozen=True)

    intent: str
    text: str = Field(default="", exclude=True)
    entities: list[Entity] = []
    cues: list[str] = []
    readings: list[tuple[str, float]] = []
    """The likeliest intents, with their confidence."""
    memory: Memory = Memory()

    @classmethod
    def parse(cls, message: Mapping[str, Any], slots: Mapping[str, Any]) -> "Question":
        return cls(
            intent=message["intent"]["name"],
            text=message.get("text") or "",
            entities=message.get("entities", []),
            cues=message.get("cues", []),
            readings=[(one["name"], one["confidence"]) for one in message.get("intent_ranking", [])],
            memory=slots.get("memory") or Memory(),
        )

    def named(self, entity: str) -> list[Entity]:
        return [one for one in self.entities if one.entity == entity]

    def outside_dates(self, entity: str) -> list[Entity]:
        """Not those that are part of a date, as in "the past 3 months"."""
        dates = self.named("date")
        return [one for one in self.named(entity) if not any(day.start <= one.start < day.end for day in dates)]

    def stance(self, *cues: str) -> str | None:
        """The first of these cues in a question that wants a yes or a no."""
        if "yes_no" not in self.cues or "either" in self.cues:
            return None
        return next((cue for cue in cues if cue in self.cues or cue == "any"), None)
