"""A question without the decider's own words, so that what is learned is the question and not the domain."""

from collections.abc import Mapping, Sequence
from typing import Any

# Ordinary words, so that the encoder still reads a sentence.
PLACEHOLDERS = {"feature": "attribute", "outcome": "labelled", "decision": "#1"}


def mask(text: str, entities: Sequence[Mapping[str, Any]]) -> str:
    spans = {(one["start"], one["end"]): PLACEHOLDERS.get(one["entity"]) for one in entities}
    floor = len(text)
    for start, end in sorted(spans, reverse=True):
        if (placeholder := spans[start, end]) and end <= floor:
            text, floor = text[:start] + placeholder + text[end:], start
    return text
