"""The clauses of a question, and which way each points. An amount belongs to the feature in its own clause."""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import partial

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.nlu.names import Entity
from bot.nlu.words import words

MORE = "more|higher|greater|bigger|larger|longer|older|later|extra|dearer|heavier|faster"
LESS = "less|fewer|lower|smaller|shorter|younger|earlier|cheaper|lighter|slower"
COMPARATIVES = f"{MORE}|{LESS}"

_UP = r"another|further|additional|up|upped|rose|plus|grew|on top|bonus|as much again|into|add(?:s|ed|ing)?"
_UP += r"|(?:increas|rais|rise|boost|bump|grow|extend|lengthen|gain|inherit)\w*"
_DOWN = r"down|(?<!cut-)off|fell|los[et]|spen[dt]|out of|"
_DOWN += r"(?:lower|decreas|reduc|cut(?!-?off)|drop|fall|shorten|shr[aiu]nk|trim|slash|knock|shav)\w*"
DIRECTIONS = re.compile(rf"\b(?:(?P<up>{MORE}|{_UP})|{LESS}|{_DOWN})\b", re.IGNORECASE)
_SPELLINGS = ["increase", "decrease", "reduce", "higher", "bigger", "smaller", "shorter", "younger", "cheaper"]
_END = re.compile(r"\b(?:and|but|while|or|with|plus)\b|[,;?!&](?!\d)| [/|+-] |\n|\.(?!\d)", re.IGNORECASE)


def place_in_clauses(text: str, entities: Sequence[Entity]) -> None:
    """Give each entity its `clause`, and the `direction` (1 or -1) in which that clause, or the last to say, points."""
    spans = [one.get("phrase") or (one["start"], one["end"]) for one in entities]
    ends = [m.start() for m in _END.finditer(text) if not any(start <= m.start() < end for start, end in spans)]
    clause_at = partial(bisect, ends)
    names = [(one["start"], one["end"]) for one in entities if one.get("hidden")]
    names += [one["phrase"] for one in entities if one["entity"] == "amount" and "limit" in one["value"]]
    pointers = [(match.start(), match) for match in DIRECTIONS.finditer(text)]
    pointers = pointers or [(word.start, match) for word in words(text) if (match := _misspelt(word.text))]
    directions = {
        clause_at(place): 1 if match["up"] else -1
        for place, match in pointers
        # The "down" of "down payment" points nowhere, and nor does the "less" of "less than 8,000".
        if not any(start <= place < end for start, end in names)
    }
    for entity in entities:
        entity["clause"] = clause_at(entity["start"])
        # In "earned more and borrowed less than 8,000", the bound takes no direction from the clause before.
        first = entity["clause"] if entity["entity"] == "amount" and "limit" in entity["value"] else 0
        said = (directions[c] for c in range(entity["clause"], first - 1, -1) if c in directions)
        entity["direction"] = next(said, 0)


def _misspelt(word: str) -> "re.Match[str] | None":
    nearest = process.extractOne(word, _SPELLINGS, scorer=DamerauLevenshtein.distance, score_cutoff=1)
    return DIRECTIONS.fullmatch(nearest[0]) if nearest and nearest[0][0] == word[0] else None
