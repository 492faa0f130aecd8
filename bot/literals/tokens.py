"""Text as figures, words and signs, and the value of a figure however its digits are grouped."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

_TOKEN = re.compile(
    r"(?:(?<![\w/:.,])[1-9]\d{0,2}(?:[ \u00a0\u2009\u202f]\d{3}(?![/:]?\d))+|\d+|(?<![\w.])\.\d+)"
    r"(?:[.,'’_]\d+)*(?:e\d\d?\b)?|[½⅓⅔¼¾]|[^\W\d_½⅓⅔¼¾]+(?:['’][a-z]+)?|[<>]=|-+>|\S",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    r"(?P<whole>0|[1-9]\d{0,14}|[1-9]\d{0,2}(?P<mark>[,.'_ ])\d{3}(?:(?P=mark)\d{3}){0,3}"
    r"|[1-9]\d?(?:,\d\d){1,4},\d{3})??"
    r"(?:(?!(?P=mark))(?P<point>[.,])(?P<part>\d{1,17}))?(?:e(?P<power>\d\d?))?"
)
_SAME = str.maketrans("’−–—\u00a0\u2009\u202f×", "'---   x")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    is_joined: bool
    """No space comes before it."""


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        word, is_joined = match[0].lower().translate(_SAME), bool(found) and found[-1].end == start
        # The hyphen of "twenty-five" or "5-year" is a space. That of "1042-B" is not.
        is_hyphen = word == "-" and is_joined and found[-1].text[-1].isalnum() and text[end : end + 1].isalpha()
        if not is_hyphen or (has_digits(found[-1].text) and not text[end + 1 : end + 2].islower()):
            found.append(Token(word, start, end, is_joined))
    return found


def has_digits(text: str) -> bool:
    return any(character.isnumeric() for character in text)


def value_of(figure: str) -> Fraction | None:
    """None for "007", which is a code; for "1,23,4"; and for "12.000" and "12,00", which have two readings."""
    match = _FIGURE.fullmatch(figure)
    if not match or not (match["whole"] or match["part"]):
        return None
    whole, part = match["whole"] or "0", match["part"] or ""
    if match["point"] == "," and not match["mark"] and len(part) > 1:
        return Fraction(whole + part) if len(part) == 3 and len(whole) <= 3 and whole != "0" else None
    if not match["mark"] and len(part) == 3 and part.endswith("00") and len(whole) <= 3 and whole != "0":
        return None
    digits = "".join(filter(str.isdigit, whole))
    return Fraction(f"{digits}.{part or 0}e{match['power'] or 0}")


def vulgar_fraction(sign: str) -> Fraction | None:
    return Fraction(unicodedata.numeric(sign)).limit_denominator(4) if sign in tuple("½⅓⅔¼¾") else None
