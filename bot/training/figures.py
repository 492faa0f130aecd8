"""Figures, in the many ways that people spell them."""

import math
from random import Random

from bot.training.deciders import Feature

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_MONEY = {"£": ("pounds", "quid", "GBP"), "$": ("dollars", "bucks", "USD", "$"), "€": ("euros", "EUR", "euro", "€")}
_MONEY |= {"₹": ("rupees", "INR")}
_LIMITS = (
    *("over {}", "above {}", "more than {}", "greater than {}", "under {}", "below {}", "less than {}") * 3,
    *("higher than {}", "lower than {}", "at least {}", "at most {}", "{} or more", "{} or less", "at least {}"),
    *("no more than {}", "no less than {}", "not above {}", "{} and above", "{} or higher", "{} or under", "up to {}"),
    *("> {}", "< {}", ">{}", "<{}", ">= {}", "<= {}", "greater than or equal to {}", "less than or equal to {}"),
)
_YEARS = (1700, 2100)
_RANGES = ("between {} and {}", "between {} and {}", "from {} to {}", "{} to {}", "{}-{}")


def value(feature: Feature, random: Random) -> str:
    if _YEARS[0] <= feature.range[0] and feature.range[1] <= _YEARS[1]:
        return str(round(random.uniform(*feature.range)))
    return _spelt(_drawn(feature, random), feature.unit, random)


def step(feature: Feature, random: Random) -> str:
    if random.random() < 0.15:
        return _spelt(random.choice((1, 2, 5, 10, 10, 15, 20, 25, 30, 50)), "%", random, with_unit=1)
    low, high = feature.range
    size = _rounded((high - low) * random.uniform(0.02, 0.3), random.choice((1, 1, 2)), feature)
    return _spelt(size or 1, feature.unit, random)


def limit(feature: Feature, random: Random) -> str:
    if random.random() < 0.85:
        return random.choice(_LIMITS).format(value(feature, random))
    low, high = sorted((_drawn(feature, random), _drawn(feature, random)))
    return random.choice(_RANGES).format(f"{low:.10g}", _spelt(high if high > low else low + 1, feature.unit, random))


def identifier(random: Random) -> str:
    number = random.randrange(1, 10 ** random.choice((1, 2, 2, 3, 3, 4, 4, 5)))
    if random.random() < 0.75:
        return str(number)
    letters = "".join(random.choices("ABCDEFGHKLMNPRSTUVWXZ", k=random.randint(1, 3)))
    word = random.choice(("app", "case", "loans", "tx", "run", "claims", "order", "ep", "user"))
    return random.choice(
        (
            *(f"{letters}-{number}", f"{letters}{number}", f"{letters}{number:06}", f"{word}-{number}"),
            *(f"{word}_{number}", f"{word}/{number}", f"{random.getrandbits(32):08x}", f"{number:05}"),
            *(f"{random.randint(2019, 2028)}-{number:04}", f"{number}-{letters[0]}"),
        )
    )


def _drawn(feature: Feature, random: Random) -> float:
    low, high = feature.range
    return _rounded(low + (high - low) * random.random() ** 1.5, random.choice((1, 2, 2, 2, 3, 4)), feature)


def _rounded(number: float, digits: int, feature: Feature) -> float:
    low, high = feature.range
    places = digits - 1 - math.floor(math.log10(abs(number))) if number else 0
    is_whole = low.is_integer() and high.is_integer() and high - low > 1
    return round(number, min(places, 0 if is_whole else 3))


def _spelt(number: float, unit: str, random: Random, with_unit: float = 0.5) -> str:
    figure = _figure(number, random)
    if not unit or random.random() > with_unit:
        return figure
    if unit in _MONEY:
        is_signed = figure[0].isdigit() and random.random() < 0.7
        return unit + figure if is_signed else f"{figure} {random.choice(_MONEY[unit])}"
    if unit == "%":
        return figure + random.choice(("%", "%", "%", " percent", " %") if figure[-1].isdigit() else (" percent",))
    return f"{figure} {unit.removesuffix('s') if number == 1 else unit}"


def _figure(number: float, random: Random) -> str:
    plain = f"{number:.10g}"
    ways = [plain] * 6
    if number >= 1000:
        ways += [f"{number:,.10g}"] * 3
    if number >= 1_000_000 and number % 10_000 == 0:
        ways += [f"{number / 1e6:g}{ending}" for ending in ("m", " million", " million")]
    elif number >= 1000 and number % 100 == 0:
        ways += [
            f"{number / 1000:g}{ending}" for ending in ("k", "k", "k", random.choice(("K", " thousand", " grand")))
        ]
    if number == int(number) and 0 <= number < 100:
        ways += [_in_words(int(number))] * (3 if number <= 10 else 1)
    elif number % 1000 == 0 and 0 < number < 100_000:
        ways.append(f"{_in_words(int(number) // 1000)} thousand")
    return random.choice(ways)


def _in_words(number: int) -> str:
    tens, ones = divmod(number, 10)
    return _SMALL[number] if number < 20 else _TENS[tens - 2] + (f" {_SMALL[ones]}" if ones else "")
