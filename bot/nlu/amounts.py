"""Numbers as people write them, and how each relates to a change: "to 12k", "by 20%", "five years older"."""

import re
from collections.abc import Sequence
from typing import Any

from number_parser import parse_number

from bot.nlu.clauses import COMPARATIVES
from bot.nlu.names import Entity

_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million"
)
_SCALES = {"k": 1e3, "grand": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}
_FACTORS = {"doubl": 2.0, "twice": 2.0, "tripl": 3.0, "trebl": 3.0, "quadrupl": 4.0, "half": 0.5, "halv": 0.5}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_MEASURES = (
    r"decades?|years?|yrs?|months?|weeks?|days?|hours?|minutes?|kg|kilos?|lbs?|km|miles?|cm|met(?:re|er)s?"
    r"|sq(?:uare)? ?(?:ft|feet|m|met(?:re|er)s?)"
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
_RATE = r"(?: (?:more|extra|less))?(?: an?| per| each| every|/) ?(?P<per>year|annum|month|week)\b"
_AMOUNT = re.compile(
    rf"(?<![\w.,/])(?P<number>{_FRACTION}|{_NUMBER}|(?P<factor>{'|'.join(_FACTORS)})\w*|{_ONE_MORE}"
    rf"|(?P<nothing>no|none|nothing|nil|without)\b)(?:(?: (?:more|extra|less|fewer))?[ -]?{_UNIT})?(?!\w|[.,/]\d)"
    rf"(?P<below> (?:degrees )?below zero)?(?: (?:pounds|quid|dollars|euros))?(?:{_RATE})?",
    re.IGNORECASE | re.ASCII,
)

_OLD = re.compile(r"\b(?:from|instead of|rather than|not)(?: (?:the|my))?\s*$", re.IGNORECASE)
_BY = re.compile(
    r"(?:\b(?:by|extra|another|further|additional|add(?:ed|ing)?|plus|los[et]|spen[dt]|gain(?:ed)?|inherit(?:ed)?"
    r"|(?<!clocked )(?<!saved )(?<!built )(?<!racked )up|down|(?:raise|rise|increase|cut|drop|bonus) of)|\+)\s*$",
    re.IGNORECASE,
)
_COMPARED = re.compile(
    rf"\s*(?:\w+\s+){{0,2}}?(?:{COMPARATIVES}|off|on top|further|additional|out of|to add|added|(?:to|into|from) my"
    r"|raise|rise|increase|cut|drop|bonus|as much again)\b",
    re.IGNORECASE,
)
_NO_AMOUNT = re.compile(r"(?:single|this|that|which|no|the|new|any) one\0|\0[ -]figures?\b", re.IGNORECASE)
_RATE_BEFORE = re.compile(r"\b(year|month|week)ly\b[a-z ]{0,30}$", re.IGNORECASE)
_TESTS = {
    "at_least": r"\b(?:at least|no less than|between)\s*\0|>=\s*\0|\0\s*(?:\+|or (?:more|above|over|higher|older))",
    "at_most": r"\b(?:at most|no more than|between \S+ and)\s*\0|<=\s*\0|\0\s*or (?:less|fewer|below|under|lower)",
    "above": r"(?:\b(?:over|above|exceed\w*|(?:more|greater|higher|larger|bigger|older|longer) than)|>)\s*\0",
    "below": r"(?:\b(?:under|below|(?:less|fewer|lower|smaller|younger|shorter) than)|<)\s*\0",
}


def find_amounts(text: str, taken: Sequence[Entity]) -> list[Entity]:
    """Each has a `relation`: to, by, times, from (the old value), none ("no debts") or bound, with its `test`.

    The unit "part" is a share of the present value, as in "a third less".
    """
    amounts = []
    for match in _AMOUNT.finditer(text):
        start, end = match.span("number")
        number = _number(match)
        is_idiom = _NO_AMOUNT.search(f"{text[max(start - 10, 0) : end]}\0{text[end : end + 10]}")
        if number is not None and not is_idiom and not any(one["start"] < end and start < one["end"] for one in taken):
            value = _value(match, number, text[max(start - 40, 0) : start], text[match.end() : match.end() + 40])
            amounts.append({"entity": "amount", "value": value, "start": start, "end": match.end()})
    return amounts


def _number(match: "re.Match[str]") -> float | None:
    if match["part"] or match["over"]:
        count = parse_number(match["count"].lower(), language="en") or 1 if match["part"] else int(match["over"])
        return float(count / (_PARTS[match["part"].lower()] if match["part"] else int(match["under"])))
    if match["factor"] or match["nothing"]:
        return _FACTORS[match["factor"].lower()] if match["factor"] else 0.0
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
    is_compared = re.search(r" (?:more|extra|less|fewer)\b|^another", match[0], re.IGNORECASE) or _COMPARED.match(after)
    is_step = _BY.search(before) or (is_compared and not re.search(r"\bto\s*$", before, re.IGNORECASE))
    relation = "from" if _OLD.search(before) else "none" if match["nothing"] else "by" if is_step else "to"
    # "Late five times" is a count, and "five times as much" a factor.
    unit = "" if unit == "times" and not re.match(rf" (?:as|my|the|what|that|{COMPARATIVES})\b", after) else unit
    if unit in ("times", "x") or ((match["factor"] or match["part"] or match["over"]) and not unit):
        is_part = relation == "by" and number < 1
        relation, unit = ("by", "part") if is_part else ("times", "")
    if unit.startswith("decade"):
        number, unit = 10 * number, "years"
    if unit.startswith("sq"):
        unit = "sqft" if unit.endswith("t") else "sqm"
    unit = {"per": "%", "poi": "", "yr": "years", "yrs": "years", "kil": "kg", "met": "m"}.get(unit[:3], unit)
    value = {"number": number, "unit": unit, "relation": relation}
    value |= {"money": True} if re.search(r"[$£€]|grand|quid|pounds|dollars|euros", match[0], re.IGNORECASE) else {}
    if test := next(
        (test for test, pattern in _TESTS.items() if re.search(pattern, f"{before}\0{after}", re.IGNORECASE)), None
    ):
        value |= {"relation": "bound", "test": test}
    rate = match["per"] or (found[1] if (found := _RATE_BEFORE.search(before)) else None)
    return value | ({"per": rate.lower().replace("annum", "year")} if rate else {})
