"""What `bot.literals` reads, as the `figures` of a message's parts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz, process

from bot.literals import Amount, Comparison, Literal, Period, Range, Unreadable, read
from bot.literals.numbers import ONES, TEENS, TENS
from bot.literals.tokens import has_digits, tokens
from bot.parser.evidence import Evidence
from bot.parser.labels import OUTCOMES
from bot.parser.mentions import Mention
from bot.parser.spelling import Name
from bot.parser.vocabulary import phrase

_SPELLINGS = f"zero {ONES} {TEENS} {TENS} hundred thousand million billion".split()
_SPELLINGS += ["double", "twice", "triple", "half", "halve", "third", "quarter", "fifth", "tenth", "times"]
_SPELLINGS += ["percent", "grand", "years"]
# Tests as the names of columns have them.
_TERSE = re.compile(r"\b(greater|more|less|gte?|lte?|ge|le)(?: than)?( or equals?)?(?: than| to)?(?= \d)")
_AMOUNTS = ("to", "up", "down", "count")

Json = dict[str, Any]


def figures_and_names(evidence: Evidence, mentions: Sequence[Mention], today: date) -> tuple[list[Json], list[Name]]:
    """Where a name and a literal share words, each keeps them only if they may be its own."""
    text, names, found = evidence.text, [], evidence.literals
    for name in evidence.names:
        touched = [one for one in evidence.literals if one.start < name.end and name.start < one.end]
        roles = {one.role for one in mentions if one.start < name.end and name.start < one.end}
        if not any(one.start <= name.start and name.end <= one.end for one in touched):
            # In "3 years at job", the figure and the name share only the unit.
            is_name, is_figure = True, not (touched and _holds_a_figure(text[name.start : name.end], today))
        elif name.entry.sort == "outcome":
            # "Over 50k" is the outcome ">50K", or a limit.
            is_name = bool(roles & set(OUTCOMES)) or not roles
            is_figure = not is_name
        else:
            # The "years" of "5 years" is no feature, but "36 months" may be a level as well as an amount.
            is_name = name.entry.sort == "level" or "name" in roles
            is_figure = not ("name" in roles and _holds_a_figure(text[name.start : name.end], today))
        names += [name] * is_name
        if not is_figure:
            text = text[: name.start] + "\0" * (name.end - name.start) + text[name.end :]
    found = found if text == evidence.text else read(text, today)
    for mention in mentions:
        if mention.role in _AMOUNTS and not any(map(mention.meets, found)):
            found = [*found, *_misspelt(text, mention, today)]
    return [as_figure(one) for one in sorted(found, key=lambda one: one.start)], names


@lru_cache(maxsize=4096)
def limit_in(name: str) -> Json | None:
    """As in "BalanceOver200"."""
    found = read(_TERSE.sub(_spelt_out, phrase(name).text), date.today()) if has_digits(name) else []
    return next((as_figure(replace(one, start=0, end=0)) for one in found if isinstance(one, Comparison | Range)), None)


def _spelt_out(test: re.Match[str]) -> str:
    is_upper, has_end = test[1][0] == "l", bool(test[2]) or test[1] in ("ge", "gte", "le", "lte")
    return ("<" if is_upper else ">") + "=" * has_end


def as_figure(whole: Literal) -> Json:
    figure: Json = {"start": whole.start, "end": whole.end}
    parts: list[Literal] = [whole]
    if isinstance(whole, Unreadable):
        figure["unreadable"] = "period" if whole.is_period else "figure"
    elif isinstance(whole, Comparison):
        figure, parts = figure | {"test": whole.test, "may_be_change": whole.may_be_change}, [whole.amount]
    elif isinstance(whole, Range):
        figure, parts = (
            figure | {"negated": whole.negated, "may_be_change": whole.may_be_change},
            [whole.first, whole.last],
        )
    amounts = [one.amount if isinstance(one, Period) else one for one in parts]
    figure["amounts"] = [_amount(one) for one in amounts if isinstance(one, Amount)]
    return figure | {"periods": [_period(one) for one in parts if isinstance(one, Period)]}


def _amount(amount: Amount) -> Json:
    return {key: getattr(amount, key) for key in ("number", "unit", "money", "per", "scale")}


def _period(period: Period) -> Json:
    first, last = ({key: one for key, one in day._asdict().items() if one} for day in (period.first, period.last))
    return {**first, "relation": period.relation} | ({"through": last} if last != first else {})


def _holds_a_figure(name: str, today: date) -> bool:
    return has_digits(name) or bool(read(name, today))


def _misspelt(text: str, mention: Mention, today: date) -> list[Literal]:
    """The amount in words that are known to give one, such as "dubble" or "fourty persent"."""

    def respelt(word: str) -> str:
        nearest = process.extractOne(word, _SPELLINGS, scorer=fuzz.ratio, score_cutoff=80)
        return nearest[0] if nearest and len(word) > 3 and word.isalpha() else word

    found = read(" ".join(respelt(one.text) for one in tokens(text[mention.start : mention.end])), today)
    is_one = len(found) == 1 and isinstance(found[0], Amount | Comparison)
    return [replace(found[0], start=mention.start, end=mention.end)] if is_one else []
