"""Numbers as people write them: "12k", "20%", "a year and a half", "twice", "4,000 a month"."""

import re
from collections.abc import Sequence
from typing import Any

from number_parser import parse_number
from rapidfuzz import fuzz, process

from bot.nlu.clauses import COMPARATIVES
from bot.nlu.names import Entity
from bot.nlu.words import words

_NUMERALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million"
)
_WORDS = _NUMERALS.replace(" ", "|")
_SPELLINGS = f"{_NUMERALS} double twice triple half halve third quarter fifth tenth times percent grand years".split()
_COUNTS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "both": "2", "dozen": "12"}
_SCALES = {"k": 1e3, "grand": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}
_FACTORS = {"doubl": 2.0, "twice": 2.0, "tripl": 3.0, "trebl": 3.0, "quadrupl": 4.0, "half": 0.5, "halv": 0.5}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_MEASURES = (
    r"decades?|years?|yrs?|months?|weeks?|days?|hours?|minutes?|kg|kilos?|lbs?|km|miles?|cm|met(?:re|er)s?"
    r"|sq(?:uare)?\.? ?(?:ft|foot|feet|m|met(?:re|er)s?)|ft|feet|foot|acres?"
)
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,3}(?: 000){1,3}|\d{1,15})(?:\.\d{1,9})?|\.\d{1,9}"
_FRACTION = (
    rf"(?P<count>an?|one|two|three|four)[ -](?P<part>{'|'.join(_PARTS)})s?\b"
    r"|(?P<over>[1-9])/(?P<under>[2-9]|10)"
)
_NUMBER = (
    rf"(?:(?P<minus>[-−]|minus )?[$£€]?(?P<digits>{_DIGITS})"
    rf"|(?:an? )?(?P<words>(?:{_WORDS})(?:[ -](?:and )?(?:{_WORDS})){{0,8}})\b"
    rf"|(?P<article>half an?|an?|another)(?= (?:{_MEASURES}|grand)\b)|(?P<couple>a couple(?: of)?))"
    rf"(?P<half> and a half)?(?:\s?(?P<scale>{'|'.join(_SCALES)})\b)?"
)
_ONE_MORE = rf"another\b(?! (?:[$£€\d]|{_WORDS}))"
_UNIT = rf"(?P<unit>%|(?:per ?cent(?!age)|(?:percentage )?points?|{_MEASURES}|times|x)\b)(?P<later_half> and a half)?"
_RATE = r"(?: (?:more|extra|less|gross|net))?(?: an?| per| each| every|/) ?(?P<per>year|annum|month|week)\b"
_AMOUNT = re.compile(
    rf"(?<![\w.,/])(?P<number>{_FRACTION}|{_NUMBER}|(?P<factor>{'|'.join(_FACTORS)})\w*|{_ONE_MORE}"
    rf")(?:(?: (?:more|extra|less|fewer))?[ -]?{_UNIT})?(?!\w|[.,/]\d)"
    rf"(?P<below> (?:degrees )?below zero)?(?: (?:pounds|quid|dollars|euros))?(?:{_RATE})?",
    re.IGNORECASE | re.ASCII,
)

_NO_AMOUNT = re.compile(r"(?:single|this|that|which|no|the|new|any) one\0|\0[ -]figures?\b", re.IGNORECASE)
_NEXT_WORD = re.compile(r" ([A-Za-z]{3,20})\b")
_RATE_BEFORE = re.compile(r"\b(year|month|week)ly\b[a-z ]{0,30}$", re.IGNORECASE)
_TESTS = {
    "at_least": r"\b(?:at least|no less than|between)\s*\0|>=\s*\0|\0\s*(?:\+|or (?:more|above|over|higher|older))",
    "at_most": r"\b(?:at most|no more than|between \S+ and)\s*\0|<=\s*\0|\0\s*or (?:less|fewer|below|under|lower)",
    "above": r"(?:\b(?:over|above|exceed\w*|(?:more|greater|higher|larger|bigger|older|longer) than)|>)\s*\0",
    "below": r"(?:\b(?:under|below|(?:less|fewer|lower|smaller|younger|shorter) than)|<)\s*\0",
}


def find_amounts(text: str, taken: Sequence[Entity]) -> list[Entity]:
    """Each has a `number` and a `unit`, which is "times" for a factor or a fraction, and may have a limit's `test`."""
    amounts = []
    for match in _AMOUNT.finditer(text):
        start, end = match.span("number")
        number = _number(match)
        is_idiom = _NO_AMOUNT.search(f"{text[max(start - 10, 0) : end]}\0{text[end : end + 10]}")
        if number is not None and not is_idiom and not any(one["start"] < end and start < one["end"] for one in taken):
            value = _value(match, number, text[max(start - 40, 0) : start], text[match.end() : match.end() + 40])
            word = _NEXT_WORD.match(text, match.end())
            span = {"start": start, "end": match.end(), "next_word": word and word[1]}
            amounts.append({"entity": "amount", "value": value, **span})
    return amounts


def misspelt_amount(text: str, start: int, end: int) -> list[Entity]:
    """The amount, if any, in words that are known to give one, such as "dubble", "fourty persent" or "a second"."""

    def respell(word: "re.Match[str]") -> str:
        nearest = process.extractOne(word[0].lower(), _SPELLINGS, scorer=fuzz.ratio, score_cutoff=75)
        return nearest[0] if nearest else word[0]

    found = find_amounts(re.sub(r"[A-Za-z]{3,}", respell, text[start:end]), [])
    found = found or find_amounts(" ".join(_COUNTS.get(word.stem, word.text) for word in words(text[start:end])), [])
    return [{**found[0], "start": start, "end": end}] if len(found) == 1 else []


def _number(match: "re.Match[str]") -> float | None:
    if match["part"] or match["over"]:
        count = parse_number(match["count"].lower(), language="en") or 1 if match["part"] else int(match["over"])
        return float(count / (_PARTS[match["part"].lower()] if match["part"] else int(match["under"])))
    if match["factor"]:
        return _FACTORS[match["factor"].lower()]
    number: float | None = 2 if match["couple"] else 0.5 if (match["article"] or "").lower().startswith("half") else 1
    if match["digits"] or match["words"]:
        number = (
            float(re.sub("[, ]", "", match["digits"]))
            if match["digits"]
            else parse_number(match["words"].lower(), language="en")
        )
    if number is None:
        return None
    number += 0.5 if match["half"] or match["later_half"] else 0
    return number * _SCALES.get((match["scale"] or "").lower(), 1) * (-1 if match["minus"] or match["below"] else 1)


def _value(match: "re.Match[str]", number: float, before: str, after: str) -> dict[str, Any]:
    unit = (match["unit"] or "").lower()
    # "Late five times" is a count, and "five times as much" a factor.
    unit = "" if unit == "times" and not re.match(rf" (?:as|my|the|what|that|{COMPARATIVES})\b", after) else unit
    if unit == "x" or ((match["factor"] or match["part"] or match["over"]) and not unit):
        unit = "times"
    if unit.startswith("decade"):
        number, unit = 10 * number, "years"
    if unit.startswith("sq"):
        unit = "sqft" if unit.endswith("t") else "sqm"
    unit = {
        "per": "%",
        "poi": "",
        "yr": "years",
        "yrs": "years",
        "kil": "kg",
        "met": "m",
        "fee": "ft",
        "foo": "ft",
    }.get(unit[:3], unit)
    value = {"number": number, "unit": unit}
    value |= {"money": True} if re.search(r"[$£€]|grand|quid|pounds|dollars|euros", match[0], re.IGNORECASE) else {}
    if test := next(
        (test for test, pattern in _TESTS.items() if re.search(pattern, f"{before}\0{after}", re.IGNORECASE)), None
    ):
        value |= {"test": test}
    rate = match["per"] or (found[1] if (found := _RATE_BEFORE.search(before)) else None)
    return value | ({"per": rate.lower().replace("annum", "year")} if rate else {})
