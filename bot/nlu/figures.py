"""What `bot.literals` reads, as the entities `amount`, `date` and `unreadable`."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from rapidfuzz import fuzz, process

from bot.literals import Amount, Comparison, Literal, Period, Range, Unreadable, read
from bot.literals.numbers import ONES, TEENS, TENS
from bot.literals.tokens import has_digits, tokens
from bot.nlu.names import Entity
from bot.nlu.words import words

_SPELLINGS = f"zero {ONES} {TEENS} {TENS} hundred thousand million billion".split()
_SPELLINGS += ["double", "twice", "triple", "half", "halve", "third", "quarter", "fifth", "tenth", "times"]
_SPELLINGS += ["percent", "grand", "years"]
_COUNTS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "both": "2", "dozen": "12"}
_RATES = {"yearly": "year", "monthly": "month", "weekly": "week"}
_REACH = 40


def without_negated_tests(text: str, found: Sequence[Literal]) -> str:
    """In "income not above 100k were declined", the "not" is used up, and denies no name that follows."""
    starts = {one.start for one in found if isinstance(one, Comparison | Range) and one.negated}
    return _blank(text, [(word.start, word.end) for word in words(text) if word.start in starts], " ")


def find_dates(found: Sequence[Literal]) -> list[Entity]:
    """Each has the `year`, `month` and `day` that were given, and a `relation`. A longer one runs `through` another."""
    dates = []
    for whole in found:
        for one in (part for part, _ in _parts(whole) if isinstance(part, Period)):
            first, last = ({k: v for k, v in day._asdict().items() if v} for day in (one.first, one.last))
            value = {**first, "relation": one.relation} | ({"through": last} if last != first else {})
            dates.append({"entity": "date", "value": value, **_place(one, whole)})
    return dates


def find_amounts(text: str, found: Sequence[Literal], taken: Sequence[Entity] = ()) -> list[Entity]:
    """Each has a `number` and a `unit`, and may have a limit's `test`. A figure in what is `taken` is no amount."""
    starts = [part.start for whole in found for part, _ in _parts(whole) if not isinstance(part, Period)]
    dated = [part for whole in found for part, _ in _parts(whole) if isinstance(part, Period) and not part.amount]
    spans = [
        (one["start"], one["end"])
        for one in taken
        if (has_digits(text[one["start"] : one["end"]]) or any(one["start"] <= at < one["end"] for at in starts))
        and not any(period.start <= one["start"] < period.end for period in dated)
    ]
    found = read(_blank(text, spans, "\0"), date.today()) if spans else found
    return [entity for whole in found for entity in _entities(text, whole)]


def misspelt_amount(text: str, start: int, end: int) -> list[Entity]:
    """The amount, if any, in words that are known to give one, such as "dubble", "fourty persent" or "a second"."""

    def respell(word: str) -> str:
        nearest = process.extractOne(word, _SPELLINGS, scorer=fuzz.ratio, score_cutoff=75)
        return nearest[0] if nearest and len(word) > 2 and word.isalpha() else word

    part = text[start:end]
    respelt = "".join(" " * (not one.is_joined) + respell(one.text) for one in tokens(part))
    counted = " ".join(_COUNTS.get(word.stem, word.text) for word in words(part))
    for guess in (respelt, counted):
        if found := find_amounts(guess, read(guess, date.today())):
            is_one = len(found) == 1 and found[0]["entity"] == "amount"
            return [{**found[0], "start": start, "end": end, "phrase": (start, end)}] if is_one else []
    return []


def _parts(whole: Literal) -> list[tuple[Literal, str | None]]:
    """Each figure or date, with the test that it stands in."""
    if isinstance(whole, Range):
        ends = [whole.first, whole.last]
        falls = (
            isinstance(whole.first, Amount)
            and isinstance(whole.last, Amount)
            and whole.first.number > whole.last.number
        )
        return list(zip(ends, ("at_most", "at_least") if falls else ("at_least", "at_most"), strict=True))
    return [(whole.amount, whole.test)] if isinstance(whole, Comparison) else [(whole, None)]


def _entities(text: str, whole: Literal) -> Iterator[Entity]:
    # A search has no way to say "below this or above that".
    if isinstance(whole, Unreadable) or (isinstance(whole, Range) and whole.negated):
        written = {"text": text[whole.start : whole.end], "is_period": getattr(whole, "is_period", False)}
        yield {"entity": "unreadable", "value": written, **_place(whole, whole)}
        return
    for part, test in _parts(whole):
        if isinstance(amount := part.amount if isinstance(part, Period) else part, Amount):
            is_limit = isinstance(whole, Comparison | Range) and amount is part and not whole.may_be_change
            marks = {"money": amount.money, "test": test, "per": amount.per or _rate_before(text, amount.start)}
            marks["limit"] = is_limit and ("range" if isinstance(whole, Range) else "bound")
            value: dict[str, Any] = {"number": amount.number, "unit": "" if amount.unit == "points" else amount.unit}
            following = [one.text for one in words(text[amount.end : amount.end + _REACH])[:1] if one.start == 1]
            yield {
                "entity": "amount",
                "value": value | {key: mark for key, mark in marks.items() if mark},
                "next_word": next((text[amount.end + 1 :][: len(one)] for one in following if len(one) > 2), None),
                **_place(amount, whole if is_limit or isinstance(whole, Range) else amount),
            }


def _place(part: Literal, whole: Literal) -> dict[str, Any]:
    return {"start": part.start, "end": part.end, "phrase": (whole.start, whole.end)}


def _rate_before(text: str, start: int) -> str | None:
    """As in "my monthly pay is 3,000"."""
    for token in reversed(tokens(text[max(start - _REACH, 0) : start])):
        if token.text in _RATES or not token.text.isalpha():
            return _RATES.get(token.text)
    return None


def _blank(text: str, spans: Sequence[tuple[int, int]], filler: str) -> str:
    for start, end in spans:
        text = text[:start] + filler * (end - start) + text[end:]
    return text
