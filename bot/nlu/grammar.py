"""What the small words next to an amount say of its role, which is weighed with what the encoder makes of it."""

import re
from typing import Any

import numpy as np

from bot.encoder.running import ROLES
from bot.nlu.clauses import LESS, MORE

_HEDGE = r"(?: (?:about|around|roughly|just|only|say|the|my|an?))* ?"
_BETWEEN = r"(?: (?!and|or|but|would|is|if)[a-z]+){0,2}"

# A pattern over the text around the amount, which stands as \0; and the log-odds that it adds to roles.
_EVIDENCE = {
    rf"(?:\b(?:to|at|were|is|be|just|only|as)|[=:>→]){_HEDGE}\0(?! (?:{MORE}|{LESS})\b)": {"to": 3, "was": 1},
    rf"\b(?:spend|spent|lose|lost|take|took|knock|shave){_HEDGE}\0 (?:of|from|out of)\b": {"down": 3},
    rf"\b(?:up|down|back) to{_HEDGE}\0": {"to": 4},
    rf"\b(?:from|instead of|rather than|not){_HEDGE}\0": {"was": 4},
    r"\0 ?(?:to|-+>|→) ?[$£€]?\d": {"was": 4},
    rf"\b(?:by|(?<!clocked )(?<!saved )(?<!built )(?<!racked )up|down){_HEDGE}\0": {"up": 3, "down": 3},
    rf"(?:\b(?:another|extra|further|additional|add|adding|added)){_HEDGE}\0|\+\0": {"up": 4},
    rf"\0(?: more| extra)?{_BETWEEN} (?:{MORE}|on top|raise|rise|increase)\b": {"up": 4, "down": 1},
    rf"\0{_BETWEEN} (?:{LESS}|off|cut|drop|under|below)\b": {"down": 4, "up": 1},
}
_PATTERNS = [
    (re.compile(pattern, re.IGNORECASE), np.array([odds.get(role, 0) for role in ROLES]))
    for pattern, odds in _EVIDENCE.items()
]
_INNER = re.compile(r"\b(?:(?P<up>another|more|extra)|less|fewer)\b", re.IGNORECASE)
_REACH = 40


def evidence(text: str, start: int, end: int, direction: int, *, is_limit: bool = False) -> Any:
    """Log-odds for each role. `direction` is the way that the amount's clause points, if it has a word for that."""
    around = f"{text[max(start - _REACH, 0) : start]}\0{text[end : end + _REACH]}"
    odds = sum((found for pattern, found in _PATTERNS if pattern.search(around)), np.zeros(len(ROLES)))
    up, down = ROLES.index("up"), ROLES.index("down")
    if not is_limit and (inner := _INNER.search(text[start:end])):
        odds[up if inner["up"] else down] += 4
    elif direction:
        odds[up if direction > 0 else down] += 1
        odds[down if direction > 0 else up] -= 2
    elif not odds[up]:
        odds[[up, down]] -= 1
    return odds
