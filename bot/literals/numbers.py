"""The grammar of a number: "2 500", "two and a half thousand", "three quarters of a million"."""

from fractions import Fraction
from typing import NamedTuple

from bot.literals.engine import rule, same, table, terminal
from bot.literals.tokens import value_of, vulgar_fraction

ONES = "one two three four five six seven eight nine"
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


class Number(NamedTuple):
    value: Fraction
    scale: int = 1


def _scaled(count: Fraction, scale: int, rest: Number | None = None) -> Number | None:
    if rest and not 0 < rest.value < scale:
        return None
    return Number(count * scale + (rest.value if rest else 0), 1 if rest else scale)


def _proper(over: Fraction, under: Fraction) -> Fraction | None:
    return Fraction(over, under) if 0 < over < under <= 10 and over % 1 == under % 1 == 0 else None


terminal("figure", value_of)
terminal("vulgar", vulgar_fraction)
table("ones", {word: n for n, word in enumerate(ONES.split(), 1)})
table("teens", {word: n for n, word in enumerate(TEENS.split(), 10)})
table("tens", {word: 10 * n for n, word in enumerate(TENS.split(), 2)})
table("zero", {"zero|nought": 0})
table("part", {"half": 2, "third|thirds": 3, "quarter|quarters|fourth|fourths": 4, "fifth|fifths": 5})
table("small_part", {"sixth|sixths": 6, "eighth|eighths": 8, "tenth|tenths": 10})
table("hundred", {"hundred": 100, "dozen": 12})
table("thousand", {"thousand|k|grand|thou": 10**3, "lakh|lakhs": 10**5})
table("million", {"million|millions|m|mn|mil|mill|mio": 10**6, "crore|crores": 10**7})
table("billion", {"billion|billions|bn|b|bil": 10**9, "trillion|tn": 10**12})
table("spoken_scale", {"hundred|dozen|thousand|grand|lakh|million|mil|billion|trillion": True})

rule("scale", {"<hundred>": same, "<thousand>": same, "<million>": same, "<billion>": same})
rule("of_a_scale", {"of? a? <scale>": same})
rule("digit", {"<ones>": same, "<zero>": same, "oh": lambda: 0})
rule("parts", {"<part>": same, "<small_part>": same})
rule(
    "fraction",
    {
        "<vulgar>": same,
        "<figure> ~/ ~<figure>": _proper,
        "a|an <parts>": lambda under: Fraction(1, under),
        "<ones> <parts>": _proper,
        "half": lambda: Fraction(1, 2),
    },
)
rule("and_a_bit", {"and <fraction>": same, "!a|an|half !<ones> <fraction>": same})
rule(
    "decimals",
    {
        "point <digit> <digit>? <digit>? <digit>?": lambda *digits: Fraction(
            "0." + "".join(str(one) for one in digits if one is not None)
        )
    },
)
rule("spoken", {"<zero>": same, "<ones>": same, "<teens>": same, "<tens> <ones>?": lambda t, o: t + (o or 0)})
rule("whole", {"<figure>": same, "<spoken>": Fraction})
rule(
    "count",
    {
        "<whole>": same,
        "<whole> <decimals>": lambda whole, part: whole + part,
        "<whole> <and_a_bit>": lambda whole, part: whole + part,
        "<decimals>": same,
        "a_couple of?": lambda: Fraction(2),
        "couple of? &<spoken_scale>": lambda: Fraction(2),
        "a &<spoken_scale>": lambda: Fraction(1),
        "&hundred|thousand|million": lambda: Fraction(1),
        "<fraction> of? a? &<spoken_scale>": same,
        "quarter of? a? &<spoken_scale>": lambda: Fraction(1, 4),
    },
)
# "Fifty thousand and two late payments" is no 50,002.
rule("things", {"<ones> !<scale> !<unit> !<currency> !point|to|more|less <word>": lambda *_: True})
rule("under_hundred", {"<count>": Number})
# Each size is a count of its scale, and then perhaps something of the size below.
for size, scale, smaller in (
    ("hundreds", "hundred", "under_hundred"),
    ("thousands", "thousand", "hundreds"),
    ("millions", "million", "thousands"),
    ("number", "billion", "millions"),
):
    things = "" if scale == "hundred" else "!<things>"
    rule(
        size,
        {
            f"<{smaller}>": same,
            f"<{smaller}> <{scale}>": lambda count, scale: _scaled(count.value, scale) if count.scale < scale else None,
            f"<{smaller}> <{scale}> and <fraction> !<of_a_scale> !of": lambda count, scale, part: _scaled(
                count.value + part, scale
            ),
            # Only words go on: in "50k and 2 children", the 2 is another number.
            f"!<figure> <{smaller}> <{scale}> and|,? !<figure> {things} <{smaller}>": lambda count, scale, rest: (
                _scaled(count.value, scale, rest)
            ),
            f"<figure> &<spoken_scale> <{scale}> &<figure> <{smaller}>": _scaled,
        },
    )
