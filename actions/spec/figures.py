"""Numbers and dates as a person writes them."""

import math
from datetime import date

from actions.spec.inflection import singular

CURRENCIES = "$£€¥₹"
ALL_DIGITS = 9
"""As `extra_digits`, for a figure that is to be shown as it is."""
_MONTHS = "January February March April May June July August September October November December"


def decimals_of(value: float) -> int:
    """For three significant digits, but never fewer than the whole part has: 0.412, 34.8, 12,480."""
    return max(2 - math.floor(math.log10(abs(value))), 0) if value else 0


def number(value: float, extra_digits: int = 0) -> str:
    if value == 0:
        return "0"
    decimals = decimals_of(value) + extra_digits
    # A float holds no more digits than this, and shows noise beyond them.
    decimals = min(decimals, max(13 - math.floor(math.log10(abs(value))), 0))
    text = f"{value:,.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")


def amount(value: float, unit: str | None, extra_digits: int = 0) -> str:
    """A number with its unit. Money never has just one decimal."""
    if not unit or unit not in CURRENCIES:
        return with_unit(number(value, extra_digits), unit)
    text = number(value, extra_digits + (decimals_of(value) + extra_digits == 1))
    return with_unit(text + "0" * (text[-2:-1] == "."), unit)


def with_unit(text: str, unit: str | None) -> str:
    if not unit:
        return text
    if unit in CURRENCIES:
        return f"−{unit}{text[1:]}" if text.startswith("−") else f"{unit}{text}"
    if unit[0] in "%°":
        return text + unit
    return f"{text} {singular(unit) if text == '1' else unit}"


def digits_to_tell(value: float, line: float | None, decimals: int) -> int:
    """How many decimals beyond `decimals` it takes to show on which side of a line a value lies."""
    if line is not None and abs(value - line) <= 1e-9:
        # 65.4% meets a cutoff of 65.4%, and 65% would not.
        return next((extra for extra in range(3) if abs(round(value, decimals + extra) - line) <= 1e-9), 0)
    extra = 0
    while line is not None and extra < 6:
        if (round(value, decimals + extra) - line) * math.copysign(1, value - line) > 1e-9:
            break
        extra += 1
    return extra


def percent(share: float, cutoff: float | None = None) -> str:
    """Whole percents, with decimals where a near miss would otherwise read as the cutoff itself."""
    text = f"{100 * share:.{digits_to_tell(100 * share, cutoff and 100 * cutoff, 0)}f}"
    # A model's 0 or 1 is not a certainty about a person.
    return {"0": "under 1%", "100": "over 99%"}.get(text, f"{text}%")


def share(part: float) -> str:
    """A share of a count, which unlike a chance can be all or none."""
    return f"{100 * part:.0f}%" if part in (0, 1) else percent(part)


def month(index: int) -> str:
    # Not strftime, which follows the machine's language.
    return _MONTHS.split()[index - 1]


def day(moment: date) -> str:
    return f"{moment.day} {month(moment.month)} {moment.year}"
