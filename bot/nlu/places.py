"""Words that pick a decision by its place: "my previous application"."""

import re
from collections.abc import Sequence

from bot.nlu.ids import NOUNS
from bot.nlu.names import Entity

_PLACES = {"first": "first", "earliest": "first", "original": "first", "last": "latest", "latest": "latest"}
_PLACES |= {"newest": "latest", "recent": "latest", "previous": "previous", "earlier": "previous", "prior": "previous"}
_PLACES |= {"old": "previous", "other": "previous", "next": "next", "later": "next"}


def find_places(text: str, nouns: Sequence[str]) -> list[Entity]:
    """A decision by its place among the subject's: first, latest, previous or next."""
    noun = "|".join(re.escape(one) for one in (*NOUNS, *nouns, "one", "attempt", "request"))
    pattern = rf"\b(?P<place>{'|'.join(_PLACES)})\s+(?:{noun})\b|\bthe (?:{noun}) (?P<before>before)\b"
    pattern += r"|\b(?:do|did|happened) (?P<next>next)\b"
    return [
        {
            "entity": "place",
            "value": _PLACES.get((m["place"] or m["next"] or "").lower(), "previous"),
            "start": m.start(),
            "end": m.end(),
        }
        for m in re.finditer(pattern, text, re.IGNORECASE)
    ]
