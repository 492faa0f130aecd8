"""Finding a subject's ids in what people typed, and telling them from figures and words that only look the same."""

import calendar
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal

from propcache.api import cached_property

ERASED = "[erased]"
Bare = Literal["any", "long", "none"]
"""Which numbers are taken for ids when the words around them do not say."""
_LONG, _NEAR = 3, 80
# A number with this many digits, and not a round one, is seldom an amount by chance.
_UNMISTAKABLE = 5
# An id beside one of these stands by itself: a sign between two long numbers, or before a word in a file's name.
_GLUE = re.compile(r"(?<=\d{4})[,/](?=\d{4})|(?<=\d{5})-(?=\d{5})|(?<=\d)_(?=[^\W\d_]{3})")
_DASH = r"[\s\u2010-\u2015-]"

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\s\\*_]")
_FOR_A_DECISION = {"decision", "case", "application", "record", "claim", "request", "review", "appeal"}
# These may be a feature's name too, so they count only straight before the number.
_FOR_A_PRODUCT = {"loan", "mortgage", "policy", "order", "file", "card", "transaction"}
_FOR_A_SUBJECT = {"subject", "customer", "client", "applicant", "account", "user", "person", "member"}
_FOR_EITHER = {"#", "id", "ref", "reference"}
_IN_A_LIST = {"and", "or", ",", "&", ":", ".", "no", "number"}
_POINTING = {"as", "like", "unlike", "see", "cf", "with", "vs", "versus", "compare", "compared", "similar"}
_JOINING = {"and", "or", "but", "was", "is", "has", "had", "got", "who", "which", "too", "also", "as", "for", "did"}
_JOINING |= {"", ".", ",", ";", ":", "!", "?", ")", "'", "’", "”"}
_LINKING = {"is", "was", "are", "were", "be", "been", "should", "now", "not", "really", "actually", "of", "to", "at"}
_LINKING |= {"for", "from", "by", "=", ":", "a", "the"}
_MONTHS = {name.casefold() for name in (*calendar.month_name[1:], *calendar.month_abbr[1:])}
_BEFORE_A_FIGURE = {"under", "over", "above", "below", "only", "least", "most", "top", "aged", "since"} | _MONTHS
_AMOUNTS = {"amount", "limit", "total", "sum", "fee", "price", "cost", "score", "rate", "pay", "paid", "refund", "earn"}
_AMOUNTS |= {"earns", "offer", "offered", "lend", "borrow", "raised", "lowered", "reduced", "approved", "refunded"}
_UNITS = {"%", "percent", "k", "pound", "dollar", "euro", "gbp", "usd", "eur", "point", "time", "minute", "hour", "day"}
_UNITS |= {"week", "month", "year", "working", "per", "am", "pm"} | _MONTHS


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    id: str
    before: list[str]
    """The words and signs before it, nearest first."""
    after: str


@dataclass(frozen=True)
class TypedIds:
    """One subject's ids, as they would be typed about one decider. All words are in small letters."""

    decider: str
    decision_ids: Collection[str]
    subject_id: str | None
    shared: Collection[str] = ()
    """Those that are also someone else's: a subject's id that is another's decision's, or the reverse."""
    nouns: tuple[str, str] = ("case", "subject")
    features: Collection[str] = ()
    """The words in the names of the decider's features."""
    values: Collection[str] = ()
    """The names of its levels and outcomes."""
    is_elsewhere: bool = False
    """The talk is of another decider, which has numbers of its own."""

    @cached_property
    def _either(self) -> str:
        ids = sorted({*self.decision_ids, *filter(None, [self.subject_id])}, key=len, reverse=True)
        # An answer has a backslash before each of these marks.
        spelt = (re.escape(one).replace("\\\\", "\\\\+").replace(r"\*", r"\\?\*") for one in ids)
        # After letters, a hyphen may have been retyped as a space or another dash.
        return "|".join(re.sub(r"(?<=[a-z]{2})\\-", lambda _: _DASH, one) for one in spelt)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Not as part of a longer id; and a number not as part of a figure, a date or a time."""
        start, end = r"(?<![^\W_])(?<![^\W_][_-])(?!(?<=\d[.,:/])\d)", r"(?![_-]?[^\W_]|(?<=\d)[.,:/]\d)"
        tagged = r"(?<=\bref)|(?<=\bno)|(?<=\bid)|(?<=\bcase)"
        return re.compile(f"(?:{start}|(?:{tagged})(?=\\d{{{_LONG}}}))(?:{self._either}){end}", re.I)

    def is_within(self, name: str) -> bool:
        """Whether a program built this name from one of the ids."""
        return re.search(rf"(?<![^\W_])(?:{self._either})(?![^\W_])", name, re.I) is not None

    def lookalikes(self, text: str) -> Iterator[Found]:
        for match in self._pattern.finditer(_GLUE.sub(" ", text)):
            start, end = match.span()
            before, after = (_TOKEN.findall(one.lower()) for one in (text[:start][-_NEAR:], text[end:][:_NEAR]))
            yield Found(start, end, match[0].lower(), before[::-1], after[0] if after else "")

    def is_plain(self, one: Found) -> bool:
        """Whether it could be nothing but an id."""
        is_word = one.id.isalpha() and len(one.id) < _LONG
        return not (is_word or _is_number(one.id) or one.id in (*self.shared, *self.values, *self.features))

    def is_id(self, one: Found, bare: Bare) -> bool:
        if self.is_plain(one) or one.before[:2] == ["/", *_TOKEN.findall(self.decider)[-1:]]:
            return True
        if self.is_elsewhere:
            return False
        previous = next(iter(one.before), "")
        if one.after.removesuffix("s") in _UNITS or any(map(_is_currency, (previous, one.after))):
            return False
        if self._is_unmistakable(one):
            return True
        if one.after in self.features:
            return False
        noun = _first_word(one.before, _IN_A_LIST).removesuffix("s")
        named = [
            noun in (own, *usual) for own, usual in zip(self.nouns, (_FOR_A_DECISION, _FOR_A_SUBJECT), strict=True)
        ]
        if previous != "." or "no" in one.before[:2]:
            if any(named) and noun not in self.features:
                return one.id not in self.shared or named[one.id == self.subject_id]
            if noun in _FOR_EITHER:
                return True
        owner = _first_word(one.before, _LINKING)
        is_year = previous == "in" and re.fullmatch(r"(19|20)\d\d", one.id)
        if previous in _BEFORE_A_FIGURE or owner in _AMOUNTS or owner in self.features or is_year:
            return False
        if bare == "none" or (one.id in self.shared and one.id == self.subject_id):
            return False
        is_long = len(one.id) >= _LONG and one.id not in (*self.values, *self.features)
        # In "as low as 7", it is a figure.
        points = _first_word(one.before, {"for", "in", "to", "and"}) in _POINTING and one.before[2:3] != ["as"]
        return is_long or (bare == "any" and one.id.isdigit()) or (points and one.after in _JOINING)

    def _is_unmistakable(self, one: Found) -> bool:
        """A long and odd number is a figure only if it is said to be one, as in "income is 77123"."""
        if not one.id.isdigit() or one.id.endswith("00") or one.id in self.shared:
            return False
        previous, owner = next(iter(one.before), ""), _first_word(one.before, _LINKING)
        if len(one.id) > _LONG and (previous in _FOR_A_PRODUCT or owner in ("compared", "see")):
            return True
        is_a_figure = previous in _LINKING and (owner in _AMOUNTS or owner in self.features)
        return len(one.id) >= _UNMISTAKABLE and not is_a_figure

    def repeats(self, one: Found, typed: Found) -> bool:
        """Whether this, in an answer, is a quotation of what was typed."""
        previous = next(iter(one.before), "")
        starts = one.before[:2][: len(typed.before)] == typed.before[:2] if typed.before else previous in ("", "“")
        ends = one.after == typed.after or "" in (one.after, typed.after)
        return one.id == typed.id and (self.is_plain(one) or (starts and ends))


def without(text: str, found: Collection[Found]) -> str:
    for one in sorted(found, key=lambda one: -one.start):
        text = text[: one.start] + ERASED + text[one.end :]
    return text


def _first_word(tokens: list[str], skipped: Collection[str]) -> str:
    return next(dropwhile(lambda token: token in skipped or _is_number(token) or _is_currency(token), tokens), "")


def _is_number(token: str) -> bool:
    return re.fullmatch(r"-?\d[\d.,]*", token) is not None


def _is_currency(token: str) -> bool:
    return len(token) == 1 and unicodedata.category(token) == "Sc"
