"""The grammar of an amount, and of comparisons and ranges of amounts."""

from dataclasses import replace
from fractions import Fraction
from math import log

from bot.literals.engine import rule, same, table, terminal
from bot.literals.numbers import Number
from bot.literals.values import Amount, Comparison, Range, Test, Unreadable

_OPPOSITES: dict[Test, Test] = {"above": "at_most", "at_most": "above", "below": "at_least", "at_least": "below"}
_HIGHER = "more|higher|greater|bigger|larger|older|longer|heavier|faster|dearer"
_LOWER = "less|fewer|lower|smaller|younger|shorter|lighter|slower|cheaper"
_JOINING = {"and", "or", "but", "with", "who", "that", "when", "if", "for", "were", "was", "are", "is"}
_WITHIN = {("years", "months"): 12, ("hours", "minutes"): 60, ("ft", "inches"): 12, ("weeks", "days"): 7}

Unit = tuple[str, Fraction | int]


def _amount(number: Number, unit: Unit | None = None, part: Fraction | None = None, money: bool = False) -> Amount:
    name, size = unit or ("", 1)
    return Amount(float((number.value + (part or 0)) * size), name, money, scale=number.scale)


def _money(number: Number) -> Amount:
    return _amount(number, money=True)


def _compound(large: Fraction, unit: Unit, small: Fraction, small_unit: Unit) -> Amount | None:
    size = _WITHIN.get((unit[0], small_unit[0]), 0)
    return Amount(float(large * unit[1] + small / size), unit[0]) if small < size else None


def _negative(amount: Amount) -> Amount:
    return replace(amount, number=-amount.number, start=-1)


def _compared(negated: bool | None, test: Test, amount: Amount) -> Comparison:
    return Comparison(_OPPOSITES[test] if negated else test, amount, bool(negated))


def _range(first: Amount, last: Amount, *, may_be_change: bool = False) -> Range | None:
    """What is written once holds for both ends: "100 to 200k" starts at 100,000, though "500 to 2k" starts at 500."""
    if "times" in (first.unit, last.unit) and first.unit != last.unit and may_be_change:
        return None
    if first.unit and first.unit != last.unit and (last.money or last.scale > 1):
        return None
    if first.scale == 1 and first.number and last.number and not first.unit:
        gap = log(abs(first.number / last.number))
        if abs(gap + log(last.scale)) < abs(gap) and gap + log(last.scale) < log(10):
            first = replace(first, number=float(Fraction(str(first.number)) * last.scale))
    money, per = first.money or last.money, first.per or last.per
    first, last = (
        replace(one, unit=one.unit or ("" if money else other.unit), money=money, per=one.per or per)
        for one, other in ((first, last), (last, first))
    )
    return Range(first, last, may_be_change=may_be_change)


def _rising(first: Amount, last: Amount) -> Range | None:
    """With a dash and the larger figure first, it is a code: "1042-2"."""
    found = _range(first, last)
    return found if found and found.first.number < last.number else None  # type: ignore[union-attr]


def _decade(age: Fraction) -> Range | None:
    return Range(Amount(float(age), "years"), Amount(float(age + 9), "years")) if age in range(10, 100, 10) else None


table("currency_sign", {"$|£|€|¥|₹|us_$|usd|gbp|eur|chf|inr": True})
table("currency", {"pound|pounds|quid|dollar|dollars|bucks|euro|euros|rupees|usd|gbp|eur|chf|inr": True})
table(
    "measure",
    {
        "decade|decades": ("years", 10),
        "year|years|yr|yrs|yo": ("years", 1),
        "month|months|mo|mos|mth|mths": ("months", 1),
        "week|weeks|wk|wks": ("weeks", 1),
        "day|days": ("days", 1),
        "hour|hours|hr|hrs": ("hours", 1),
        "minute|minutes|mins": ("minutes", 1),
        "kg|kilo|kilos": ("kg", 1),
        "lb|lbs": ("lbs", 1),
        "km": ("km", 1),
        "mile|miles": ("miles", 1),
        "cm": ("cm", 1),
        "metre|metres|meter|meters": ("m", 1),
        "ft|foot|feet": ("ft", 1),
        "inch|inches": ("inches", 1),
        "acre|acres": ("acres", 1),
        "sqft|sq_ft|sq_._ft|sq_feet|sq_foot|square_ft|square_foot|square_feet": ("sqft", 1),
        "sqm|sq_m|sq_._m|sq_metres|sq_meters|square_metre|square_metres|square_meter|square_meters": ("sqm", 1),
    },
)
table(
    "share",
    {
        "%|percent|per_cent|pct": ("%", 1),
        "point|points|pts|pp|percentage_point|percentage_points": ("points", 1),
        "bps|basis_points": ("points", Fraction(1, 100)),
    },
)
table(
    "multiple",
    {
        "twice|double|doubled|doubles|doubling": 2,
        "thrice|triple|tripled|triples|tripling|treble|trebled|trebles|trebling": 3,
        "quadruple|quadrupled|quadruples|quadrupling": 4,
        "tenfold": 10,
        "halve|halved|halves|halving|halfed": 0.5,
    },
)
table("interval", {"year|yr|annum": "year", "month|mo|mth": "month", "week|wk": "week"})
table("regularly", {"yearly|annually|pa|p_._a": "year", "monthly|pcm": "month", "weekly|pw": "week"})
_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")
table("decade", {word: Fraction(10 * tens) for tens, word in enumerate(_DECADES, 2)})
table("minus", {"minus|negative": True})

rule("unit", {"<measure>": same, "<share>": same, "x|fold": lambda: ("times", 1)})
rule("rate", {"a|an|per|each|every|/ <interval>": same, "<regularly>": same})
rule(
    "unsigned",
    {
        "<currency_sign> <number> <currency>?": lambda _, number, __: _money(number),
        "<number> more|extra|less|fewer? <currency>": lambda number, _: _money(number),
        "<number> <currency_sign> !<figure>": lambda number, _: _money(number),
        # "Late five times" is a count, and "five times as much" a factor.
        f"<number> times &as|my|the|what|that|it|his|her|their|our|{_HIGHER}|{_LOWER}": lambda n: _amount(
            n, ("times", 1)
        ),
        "<number> more|extra|less|fewer? times": _amount,
        "<number> more|extra|less|fewer? <unit>": _amount,
        "<number> <unit> and <fraction> !of|a|my|the": _amount,
        "<whole> <measure> and|,? <whole> <measure>": _compound,
        "a|an <measure> and <whole> <measure>": lambda *rest: _compound(Fraction(1), *rest),
        "<fraction> of? a|an? <unit>": lambda part, unit: _amount(Number(part), unit),
        "a|an|another <measure> <and_a_bit>?": lambda unit, part: _amount(Number(Fraction(1)), unit, part),
        "<fraction>": lambda part: Amount(float(part), "times"),
        "<multiple>": lambda factor: Amount(float(factor), "times"),
        "<in_grand>": same,
        "<number>": _amount,
        "another !<number> !<currency_sign> !<fraction>": lambda: Amount(1.0),
    },
)
rule("in_grand", {"<hundreds> grand": lambda count: _money(Number(count.value * 1000, 1000))})
rule(
    "signed",
    {
        "<unsigned>": same,
        "- ~<unsigned>": _negative,
        "<minus> <unsigned>": lambda _, amount: _negative(amount),
        "<currency_sign> - ~<number>": lambda _, number: _negative(_money(number)),
        "<unsigned> degrees? below_zero": _negative,
    },
)
rule(
    "amount",
    {
        "<signed>": same,
        "<signed> more|extra|less|gross|net? <rate>": lambda amount, per: replace(amount, per=per, start=-1),
    },
)

table(
    "negator",
    {
        "not|no|never|nothing|cannot|can't|isn't|aren't|wasn't|weren't|don't|doesn't|didn't": True,
        "haven't|hasn't|hadn't|won't|wouldn't|isnt|arent|wasnt|werent|dont|doesnt|didnt|havent|hasnt": True,
    },
)
terminal("word", lambda text: text if text.isalpha() and text not in _JOINING else None)
rule(
    "not",
    {
        "<negator> be|been|go|any|aged|earn|earning|make|making|owe|owing|borrow|borrowing|work|working|cost?": same,
        # "Do not have an income above": but in "not approved over 50", it is the outcome that is denied.
        "<negator> have|having <word>? <word>? <word>?": lambda *_: True,
    },
)
table("higher", {_HIGHER: "above", _LOWER: "below"})
table(
    "sign",
    {
        ">|over|above|exceed|exceeds|exceeded|exceeding|beyond|in_excess_of|north_of": "above",
        "past_the_age_of|past_age|tops|topping": "above",
        "<|under|below|beneath|south_of": "below",
        ">=|≥|at_least|at_or_above|at_or_over|minimum_of|a_minimum_of|upwards_of": "at_least",
        "<=|≤|at_most|at_or_below|at_or_under|maximum_of|a_maximum_of|up_to_and_including": "at_most",
    },
)
table("or_beyond", {f"{_HIGHER}|above|over|up|upwards": "at_least", f"{_LOWER}|below|under": "at_most"})
table("limit", {"at_least|minimum": "at_least", "at_most|maximum|max|tops": "at_most"})
_OR_EQUAL = {"above": "at_least", "below": "at_most"}
rule(
    "test",
    {
        "<sign>": same,
        "<higher> than|then": same,
        "<higher> than? or_equal to|than?": _OR_EQUAL.get,
        "equal_to_or <higher> than": _OR_EQUAL.get,
    },
)
rule(
    "or_further",
    {
        "or <or_beyond>": same,
        # But not in "50k and lower debts", or "50k plus a bonus".
        "and &over|above|up|upwards|older|under|below|younger <or_beyond>": same,
        "plus !<word>": lambda: "at_least",
        "~+": lambda: "at_least",
    },
)
rule("hedged", {"about|around|roughly|approximately|age|the_age_of? <amount>": same})
rule(
    "comparison",
    {
        # The dash of "under-25s" is no minus.
        "<not>? &over|under <test> ~- <amount> ~s?": _compared,
        "<not>? <test> <hedged> ~s?": _compared,
        "<not>? <test> once": lambda no, test: _compared(no, test, Amount(1.0)),
        "<not>? up_to <hedged>": lambda no, amount: replace(_compared(no, "at_most", amount), may_be_change=True),
        "<not>? <amount> old? <or_further> !than|to|by !<amount>": lambda no, amount, test: _compared(no, test, amount),
        "<amount> <limit> !of !<amount>": lambda amount, test: Comparison(test, amount),
        "<number> or <or_beyond> <unit>": lambda number, test, unit: Comparison(test, _amount(number, unit)),
        "<number> ~+ <unit>": lambda number, unit: Comparison("at_least", _amount(number, unit)),
    },
)
rule(
    "span_of_amounts",
    {
        "between <hedged> and|to|-|& <hedged>": _range,
        "from? <amount> to|through <amount>": lambda first, last: _range(first, last, may_be_change=True),
        "from? <amount> - <amount>": _rising,
        "in_their|in_my|in_his|in_her <figure> ~s": _decade,
        "in_their|in_my|in_his|in_her <decade>": _decade,
    },
)
rule(
    "range",
    {
        "<span_of_amounts>": same,
        "<not> &between|in_their <span_of_amounts>": lambda _, found: replace(found, negated=True, start=-1),
        "outside of? <span_of_amounts>": lambda found: replace(found, negated=True, start=-1),
    },
)
rule(
    "vague",
    {
        "a_few|few|several|some|many <spoken_scale>": lambda _: Unreadable(),
        "<whole> figure|figures": lambda _: Unreadable(),
    },
)
# These only look like numbers.
rule("idiom", {"single|this|that|which|no|the|new|any one !<scale> !<unit>": lambda: True})
