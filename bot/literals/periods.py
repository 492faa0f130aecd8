"""The grammar of a period: "8 May", "before Q3 2026", "the past three months"."""

import calendar
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from bot.literals.engine import rule, same, table, terminal
from bot.literals.values import Amount, Day, Period, Range, Relation, Unreadable

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_DAYS, _IN_MONTHS = {"days": 1, "weeks": 7}, {"months": 1, "quarters": 3, "years": 12}
_OPPOSITES: dict[Relation, Relation] = {"before": "since", "since": "before", "after": "until", "until": "after"}
_UNREADABLE = Unreadable(is_period=True)


def _whole_number(low: int, high: int) -> Callable[[str], int | None]:
    return lambda text: (
        int(text) if text.isdecimal() and len(text) <= len(str(high)) and low <= int(text) <= high else None
    )


def _on(year: int | None, month: int | None = None, day: int | None = None) -> Period | Unreadable:
    # With no year, 29 February may be meant.
    if month and day and day > calendar.monthrange(year or 2000, month)[1]:
        return _UNREADABLE
    return Period(Day(year, month, day), Day(year, month, day))


def _either_order(one: int, other: int, year: int) -> Period | Unreadable:
    """ "8/5/2026" is in May or in August, by where one lives."""
    month, day = sorted((one, other))
    return _on(year, month, day) if month == day <= 12 or month <= 12 < day else _UNREADABLE


def _months(year: int | None, place: int, length: int) -> Period:
    return Period(Day(year, (place - 1) * length + 1), Day(year, place * length))


def _days(first: date, last: date) -> Period:
    return Period(Day(first.year, first.month, first.day), Day(last.year, last.month, last.day))


def _back(today: date, count: int, unit: str) -> date:
    if unit in _DAYS:
        return today - timedelta(count * _DAYS[unit])
    year, month = divmod(12 * today.year + today.month - 1 - count * _IN_MONTHS[unit], 12)
    return date(year, month + 1, min(today.day, calendar.monthrange(year, month + 1)[1]))


def _calendar(count: int, unit: str, today: date) -> Period | Unreadable:
    """The whole day, week, month, quarter or year that is so many before this one. A week starts on Monday."""
    day = _back(today, count, unit)
    monday = day - timedelta(day.weekday())
    return {
        "days": _days(day, day),
        "weeks": _days(monday, monday + timedelta(6)),
        "months": _on(day.year, day.month),
        "quarters": _months(day.year, (day.month + 2) // 3, 3),
        "years": _on(day.year),
    }[unit]


def _past(count: int, unit: str, today: date) -> Period:
    return _days(_back(today, count, unit) + timedelta(1), today)


def _counted(period: Callable[[int, str, date], Period | Unreadable]) -> Callable[[Amount, date], object]:
    def action(amount: Amount, today: date) -> Period | Unreadable | None:
        count, unit = (
            (12 * amount.number, "months")
            if amount.number % 1 and amount.unit == "years"
            else (amount.number, amount.unit)
        )
        if unit not in (*_DAYS, *_IN_MONTHS):
            return None
        if count % 1 or not 0 < count * (_DAYS.get(unit) or 31 * _IN_MONTHS[unit]) < 50_000:
            return _UNREADABLE
        found = period(int(count), unit, today)
        return replace(found, amount=amount) if isinstance(found, Period) else found

    return action


def _weekday(weekday: int, today: date) -> Period | Unreadable:
    return _calendar((today.weekday() - weekday) % 7 or 7, "days", today)


def _related(negated: bool | None, relation: Relation, period: Period | Unreadable) -> Period | Unreadable:
    if isinstance(period, Unreadable):
        return period
    return replace(period, relation=_OPPOSITES[relation] if negated else relation)


def _in_year(period: Period, year: int) -> Period:
    return replace(period, first=period.first._replace(year=year), last=period.last._replace(year=year))


def _range(first: Period | Unreadable, last: Period | Unreadable) -> Range | Unreadable:
    """A year that is written once holds for both ends, unless the range runs over New Year."""
    if isinstance(first, Unreadable) or isinstance(last, Unreadable):
        return _UNREADABLE
    wraps = (first.first.month or 1) > (last.last.month or 12)
    if last.first.year and not first.first.year:
        first = _in_year(first, last.first.year - wraps)
    elif first.last.year and not last.last.year:
        last = _in_year(last, first.last.year + wraps)
    return Range(first, last)


def _within_month(day: int, last: Period | Unreadable) -> Period | Unreadable | None:
    if isinstance(last, Period) and day < (last.first.day or 0):
        return Period(last.first._replace(day=day), last.last)
    return None


terminal("day_number", _whole_number(1, 31))
terminal("month_number", _whole_number(1, 12))
terminal("quarter_number", _whole_number(1, 4))
terminal("half_number", _whole_number(1, 2))
terminal("year_number", _whole_number(1900, 2099))
table("month", {f"{name}|{name[:3]}": n for n, name in enumerate(_MONTHS.split(), 1)} | {"sept": 9})
table("weekday", {name: n for n, name in enumerate(_WEEKDAYS.split())})
table("ordinal", {"first": 1, "second": 2, "third": 3, "fourth": 4})
table("stretch", {"week": "weeks", "month": "months", "quarter": "quarters", "year": "years"})
table("ago", {"this|the_current": 0, "last|the_previous": 1})
table("recent_day", {"today": 0, "yesterday": 1, "the_day_before_yesterday": 2})
table(
    "relation",
    {
        "since|on_or_after|in_or_after|starting|starting_from|as_of": "since",
        "after|later_than": "after",
        "before|prior_to|earlier_than": "before",
        "until|till|up_to|up_until|through|on_or_before|in_or_before": "until",
    },
)
table(
    "onwards",
    {"onwards|onward|or_later|or_after|and_later|to_date|to_now|until_now": "since", "or_earlier|or_before": "until"},
)
table("lead", {"in|on|during|from|to|than|with|of|my|the|was|for|last|this|compare": True})

rule("day", {"<day_number> ~st|nd|rd|th?": same, "<ordinal>": same})
rule(
    "year",
    {
        "<year_number> !<unit> !<scale> !<currency> !<rate>": same,
        "<ago> year <today>": lambda ago, today: today.year - ago,
    },
)
rule("nth", {"<ordinal>": same, "<quarter_number> ~st|nd|rd|th": same})
rule("of_year", {",|of|in|-? <year>": same})
# These are dates wherever they stand.
rule(
    "plain_date",
    {
        "<day> of? <month> <of_year>": lambda day, month, year: _on(year, month, day),
        "<month> the? <day> <of_year>": lambda month, day, year: _on(year, month, day),
        "<month> <of_year>": lambda month, year: _on(year, month),
        "<day> of? !may <month>": lambda day, month: _on(None, month, day),
        "!may|march|mar|jan|dec|sep <month>": lambda month: _on(None, month),
        "!may <month> the? <day> !<unit> !<scale>": lambda month, day: _on(None, month, day),
        "q ~<quarter_number> <of_year>?": lambda place, year: _months(year, place, 3),
        "<year> -? q ~<quarter_number>": lambda year, place: _months(year, place, 3),
        "the? <nth> quarter <of_year>?": lambda place, year: _months(year, place, 3),
        "the? last|final quarter <of_year>": lambda year: _months(year, 4, 3),
        "h ~<half_number> <of_year>": lambda place, year: _months(year, place, 6),
        "the? <nth> half <of_year>": lambda place, year: _months(year, place, 6) if place <= 2 else None,
        "the? <nth> half of_the_year": lambda place: _months(None, place, 6) if place <= 2 else None,
        "<recent_day> <today>": lambda ago, today: _calendar(ago, "days", today),
        "the_last|the_past|past <stretch> <today>": lambda unit, today: _past(1, unit, today),
        "<ago> <stretch> <today>": _calendar,
        "the? <stretch> before_last <today>": lambda unit, today: _calendar(2, unit, today),
        "ytd|year_to_date <today>": lambda today: _days(today.replace(month=1, day=1), today),
        "last <weekday> <today>": _weekday,
        "the? last|past|previous <unsigned> <today>": _counted(_past),
        "the? last|past few|several days|weeks|months|years": lambda: _UNREADABLE,
        "<unsigned> ago <today>": _counted(_calendar),
    },
)
# And these only after a word that leads to one: "may" is also a verb, and "2026-01-05" or "H1" an id.
rule(
    "date",
    {
        "<plain_date>": same,
        "<month>": lambda month: _on(None, month),
        "<day> of? <month>": lambda day, month: _on(None, month, day),
        "<month> the? <day> !<unit> !<scale>": lambda month, day: _on(None, month, day),
        "<year_number> ~-|/ ~<month_number> ~-|/ ~<day_number>": _on,
        "<year_number> ~-|/ ~<month_number>": _on,
        "<month_number> ~/ ~<year_number>": lambda month, year: _on(year, month),
        "<day_number> ~-|/ ~<day_number> ~-|/ ~<year_number>": _either_order,
    },
)
rule("year_as_amount", {"<year_number> !<unit> !<scale> !<currency> !<rate>": lambda year: Amount(float(year))})
rule("bare_year", {"<year_as_amount>": lambda one: replace(_on(int(one.number)), amount=one)})
rule(
    "time",
    {
        "the? <date>": same,
        "<bare_year>": same,
        "h ~<half_number>": lambda place: _months(None, place, 6),
        "<weekday> <today>": _weekday,
    },
)
rule(
    "period",
    {
        "<not>? !up_to|starting <relation> <time>": _related,
        "<not>? <relation> the? <date>": _related,
        "in|from|on <time> <onwards>": lambda period, relation: _related(False, relation, period),
        "between|from the? <day> and|to|- the? <date>": _within_month,
        "between|from? the? <date> to|until|till|through|- <time>": _range,
        "between the? <date> and <time>": _range,
        "between|from <bare_year> and|to|until the? <date>": _range,
        "decided|made|logged|decisions between|from <time> and|to|- <time>": _range,
        "not|except|excluding|outside in|on|during? the? <date>": lambda _: _UNREADABLE,
        "in|during !<weekday> <time>": same,
        "<lead> the? <date>": lambda _, period: period,
        "and !may <date>": same,
        ", !may <month> !<day_number> !<year_number>": lambda month: _on(None, month),
        "or <date> !be|have|not|i|we|he|she|they|it": same,
        "<plain_date>": same,
    },
)
