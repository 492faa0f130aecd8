"""Numbers as people write them, and how each relates to a change: "to 12k", "by 20%", "five years older"."""

import re
from collections.abc import Sequence

from number_parser import parse_number

from bot.nlu.names import Entity

_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million"
)
_SCALES = {"k": 1e3, "grand": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}
_FACTORS = {"doubl": 2.0, "twice": 2.0, "tripl": 3.0, "half": 0.5, "halv": 0.5}
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,9})?|\.\d{1,9}"
_AMOUNT = re.compile(
    rf"(?<![\w.,])(?:(?P<minus>[-−]|minus )?[$£€]?(?P<digits>{_DIGITS})(?:\s?(?P<scale>{'|'.join(_SCALES)})\b)?"
    rf"|(?P<words>(?:{_WORDS})(?:[ -](?:and )?(?:{_WORDS})){{0,8}})\b"
    rf"|(?P<factor>{'|'.join(_FACTORS)})\w*|(?P<nothing>no|none|without|paid off|cleared)\b)"
    r"(?:\s?(?P<unit>%|per ?cent\b|years?\b|yrs?\b|months?\b|times\b|x\b))?(?!\w|[.,]\d)",
    re.IGNORECASE | re.ASCII,
)

_UP = r"more|higher|greater|bigger|larger|longer|older|extra|another|additional|up|rose|plus"
_UP += r"|increas\w*|rais\w*|rise\w*|add(?:s|ed|ing)?"
_DOWN = r"less|fewer|lower\w*|smaller|shorter|younger|down|decreas\w*|reduc\w*|cut\w*|drop\w*|fell|fall\w*|shorten\w*"
_DIRECTION = re.compile(rf"\b(?:(?P<up>{_UP})|{_DOWN})\b", re.IGNORECASE)
_BEFORE = {
    "from": r"\b(?:from|instead of|rather than|not)",
    "bound": r"\b(?:than|under|over|below|above|least|most)",
    "by": r"(?:\b(?:by|extra|another|additional|add(?:ed)?|plus|up|down)|\+)",
}
_COMPARED = re.compile(
    r"\s*(?:\w+\s+)?(?:more|extra|less|fewer|higher|lower|bigger|larger|smaller|longer|shorter|older|younger)\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"\b(?:and|but|while|or|with)\b|[,;?!](?!\d)|\.(?!\d)", re.IGNORECASE)


def find_amounts(text: str, taken: Sequence[Entity]) -> list[Entity]:
    """Each amount has a `relation`: to, by, times, from (the old value), bound ("under 5") or none ("no debts")."""
    amounts = []
    for match in _AMOUNT.finditer(text):
        number = _number(match)
        if number is None or any(one["start"] < match.end() and match.start() < one["end"] for one in taken):
            continue
        later_unit = re.match(r" (?:more|extra|less|fewer) (years?|months?)\b", text[match.end() :], re.IGNORECASE)
        unit = (match["unit"] or (later_unit[1] if later_unit else "")).lower()
        before = text[max(match.start() - 20, 0) : match.start()]
        relation = next(
            (name for name, words in _BEFORE.items() if re.search(rf"{words}\s*$", before, re.IGNORECASE)), "to"
        )
        if match["factor"] or unit in ("times", "x"):
            relation = "by" if match["factor"] and relation == "by" else "times"
            number, unit = (100 * number, "%") if relation == "by" else (number, "")
        elif match["nothing"]:
            relation = "none"
        elif relation == "to" and _COMPARED.match(text, match.end()) and not re.search(r"\bto\s*$", before):
            relation = "by"
        unit = {"p": "%", "y": "years", "m": "months"}.get(unit[:1], unit)
        value = {"number": number, "unit": unit, "relation": relation}
        amounts.append({"entity": "amount", "value": value, "start": match.start(), "end": match.end()})
    return amounts


def _number(match: "re.Match[str]") -> float | None:
    if match["digits"]:
        return (
            float(match["digits"].replace(",", ""))
            * _SCALES.get((match["scale"] or "").lower(), 1)
            * (-1 if match["minus"] else 1)
        )
    if match["words"]:
        number = parse_number(match["words"].lower(), language="en")
        return None if number is None else float(number)
    return _FACTORS[match["factor"].lower()] if match["factor"] else 0.0


def place_in_clauses(text: str, entities: Sequence[Entity]) -> None:
    """Give each entity its `clause`, and the `direction` (1 or -1) in which that clause, or the last to say, points."""

    def is_free(match: "re.Match[str]") -> bool:
        # "Younger" both names a feature and points down; "down payment" only names one.
        spans = [(one["start"], one["end"]) for one in entities]
        return match.span() in spans or not any(start <= match.start() < end for start, end in spans)

    ends = [match.start() for match in _CLAUSE_END.finditer(text) if is_free(match)]
    directions = {
        sum(end <= m.start() for end in ends): 1 if m["up"] else -1 for m in _DIRECTION.finditer(text) if is_free(m)
    }
    for entity in entities:
        entity["clause"] = sum(end <= entity["start"] for end in ends)
        entity["direction"] = next((directions[c] for c in range(entity["clause"], -1, -1) if c in directions), 0)
