"""The clauses of a question, and which way each points. An amount belongs to the feature in its own clause."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import partial

from bot.nlu.names import Entity

_MORE = "more|higher|greater|bigger|larger|longer|older|later|extra"
_LESS = "less|fewer|lower|smaller|shorter|younger|earlier|cheaper"
COMPARATIVES = f"{_MORE}|{_LESS}"

_UP = r"another|further|additional|up|upped|rose|plus|grew|on top|bonus|as much again|into|add(?:s|ed|ing)?"
_UP += r"|(?:increas|rais|rise|boost|bump|grow|extend|lengthen|gain|inherit)\w*"
_DOWN = r"down|off|fell|los[et]|spen[dt]|out of|"
_DOWN += r"(?:lower|decreas|reduc|cut|drop|fall|shorten|shr[aiu]nk|trim|slash|knock|shav)\w*"
DIRECTIONS = re.compile(rf"\b(?:(?P<up>{_MORE}|{_UP})|{_LESS}|{_DOWN})\b", re.IGNORECASE)
_END = re.compile(r"\b(?:and|but|while|or|with|plus)\b|[,;?!&](?!\d)| [/|+-] |\n|\.(?!\d)", re.IGNORECASE)


def clause_finder(text: str, entities: Sequence[Entity]) -> Callable[[int], int]:
    """A function from a place in the text to the number of its clause."""
    ends = [
        m.start() for m in _END.finditer(text) if not any(one["start"] <= m.start() < one["end"] for one in entities)
    ]
    return partial(bisect, ends)


def place_in_clauses(text: str, entities: Sequence[Entity]) -> None:
    """Give each entity its `clause`, and the `direction` (1 or -1) in which that clause, or the last to say, points."""
    clause_at = clause_finder(text, entities)
    names = [(one["start"], one["end"]) for one in entities if one.get("hidden")]
    directions = {
        clause_at(match.start()): 1 if match["up"] else -1
        for match in DIRECTIONS.finditer(text)
        # The "down" of "down payment" points nowhere.
        if not any(start <= match.start() < end for start, end in names)
    }
    for entity in entities:
        entity["clause"] = clause_at(entity["start"])
        entity["direction"] = next((directions[c] for c in range(entity["clause"], -1, -1) if c in directions), 0)
