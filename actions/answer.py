"""The one typed answer, which every channel renders."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: str = Field(description="The question, as it was understood in the conversation.")
    decider: str | None
    decision: str | None
    text: str = Field(description=r"Plain text with **bold** and lines that start with '- '. A literal * is \*.")
    facts: dict[str, Any] = Field(description="What the text was made from, with raw column names and values.")
    suggestions: list[str] = Field(description="Questions to offer next; each can be sent as it is.")
    chart: dict[str, Any] | None = None
