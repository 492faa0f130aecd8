"""Rounding that leaves a number on its own side of whatever it is compared with."""

import math
from collections.abc import Callable

# Less than this is the noise of arithmetic, as it is to the decision rule and to importance.
NOISE = 1e-12
MOST_DECIMALS = 3

Side = Callable[[float], object]
"""What is said of a number, and must still be true of it when it is rounded."""


def power(number: float) -> int:
    return math.floor(math.log10(abs(number))) if number else 0


def significant(number: float, digits: int) -> int:
    """The decimals that leave so many digits."""
    return digits - 1 - power(number)


def neighbours(number: float, decimals: int) -> list[float]:
    """The round numbers on either side, the nearer first; only one, if the number is round already."""
    near = round(number, decimals) + 0  # Adding 0 turns -0.0 into 0.0.
    if math.isclose(near, number, rel_tol=NOISE):
        return [near]
    return [near, round(near + (1 if near < number else -1) * 10**-decimals, decimals) + 0]


def rounded(number: float, decimals: int, side: Side, reading: Side = lambda _: None) -> float:
    """A neighbour on the number's `side`, which if possible also has its `reading`.

    It has more decimals only where two lines lie so close around the number that nothing round is between them.
    """
    for more in range(decimals, decimals + 12):
        if fitting := [one for one in neighbours(number, more) if side(one) == side(number)]:
            return min(fitting, key=lambda one: reading(one) != reading(number))
    return number


def whole_percent(part: float) -> str:
    """As a reading, it keeps 41.49% from becoming 41.5%, and then 42% in the text."""
    return f"{100 * part:.0f}"


def share(part: float) -> float:
    """To three decimals. What is something does not become nothing, nor what is less than all become all."""
    return rounded(part, MOST_DECIMALS, lambda one: (one > NOISE, one < -NOISE, one < 1 - NOISE), _grade)


def _grade(part: float) -> object:
    # Words such as "important" start at twentieths.
    return whole_percent(part), math.floor(20 * abs(part) + NOISE)


def any_number(number: float) -> float:
    """For a number of which nothing is known, and which may be somebody's."""
    return share(number) if abs(number) < 1 else round(number, significant(number, 2))
