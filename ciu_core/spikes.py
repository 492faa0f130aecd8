"""Values that stand apart at an end of a column: which are plainly codes, and what lies empty beside the others.

To take an amount for a code hides it from every figure, so that needs strong signs. To keep advice out of an empty
stretch costs little, so that needs few.
"""

import re
from itertools import pairwise

import numpy as np

from ciu_core.values import Floats, Indices, name_of

MOST_AT_AN_END = 5
# What people pick for a code: -1, -7, 9, 96, 98, 999, 99.9, 7777.
_CODE = re.compile(r"-[1789]|9|-?9+\.?9*[5-9]|-?([178])\1+")
# How many neighbouring values show how closely a column is filled.
NEIGHBOURS = 5
# A value that looks like no code must be in this many rows to be one, if it is as round as -5 or 1,000,000.
SOME_ROWS = 5
# Any other could be the amount of one person who came often, unless it is in this many, and this share of them.
MANY_ROWS, MANY_SHARE = 20, 0.01
# A stretch is empty if it is this many times their spacing, and this share of the middle half of the values.
EMPTY_SPACINGS, EMPTY_SHARE = 4, 0.05
# A column is dense if its values lie no further apart than this share of its range.
DENSE_SHARE = 0.1


def find_codes(numbers: Floats) -> list[float]:
    """The values that are plainly no amounts, such as -9 or 999 in a count."""
    if not _may_have_spikes(numbers):
        return []
    values, counts = np.unique(numbers, return_counts=True)
    # Codes at the other end must not pass for the column's own spread.
    start, stop = _like_codes(values), len(values) - _like_codes(values[::-1])
    top = _far_codes(values[start:], counts[start:], 1)
    bottom = _far_codes(-values[:stop][::-1], counts[:stop][::-1], -1)
    bottom = max(bottom, _negative_codes(values[: len(values) - top], counts[: len(values) - top]))
    return [*values[:bottom].tolist(), *values[len(values) - top :].tolist()]


def empty_stretches(amounts: Floats) -> list[tuple[float, float]]:
    """The two ends of each stretch that parts a spike from the other values, as 0 from "5,000 and up"."""
    if not _may_have_spikes(amounts):
        return []
    values, counts = np.unique(amounts, return_counts=True)
    below = [(-high + 0.0, -low + 0.0) for low, high in _empty_at_top(-values[::-1], counts[::-1], -1)]
    return sorted({*below, *_empty_at_top(values, counts, 1)})


def _may_have_spikes(numbers: Floats) -> bool:
    ends = (numbers.min(), numbers.max()) if len(numbers) else ()
    return any(is_like_a_code(end) or (numbers == end).sum() > 1 for end in ends)


def is_like_a_code(value: float) -> bool:
    return bool(_CODE.fullmatch(name_of(value)))


def _are_nobodys(values: Floats, counts: Indices, total: int) -> bool:
    """Whether each is whole, and too round or too common to be one person's. Codes are told with all their digits."""
    is_round = [len(name_of(abs(value)).rstrip("0")) <= 1 for value in values]
    least = np.where(is_round, SOME_ROWS, max(MANY_ROWS, MANY_SHARE * total))
    return bool(((values % 1 == 0) & (counts >= least)).all())


def _like_codes(values: Floats) -> int:
    """How many of the first values look like codes, leaving two at least."""
    first = values[: max(min(MOST_AT_AN_END, len(values) - 2), 0)]
    return next((place for place, value in enumerate(first) if not is_like_a_code(value)), len(first))


def _far_codes(values: Floats, counts: Indices, sign: int) -> int:
    """How many of the last values are codes. For a column's low end, `values` are its negatives."""
    for size in range(min(MOST_AT_AN_END, len(values) - 2), 0, -1):
        rest, group = values[:-size], sign * values[-size:]
        gap, spread = values[-size] - rest[-1], rest[-1] - rest[0]
        # Beside a heavy tail, whose own values lie far apart, 99,999 is a cap.
        spacings, size_of_rest = np.diff(rest), max(spread, abs(rest[-1]))
        is_clear = gap >= 20 * spacings.max() and gap >= spread / 2
        is_full = len(rest) >= 2 * NEIGHBOURS and spacings.max() <= 2 * np.median(spacings)
        far = EMPTY_SPACINGS * spacings.max() if is_full else 3 * size_of_rest
        # A column may be dense and still miss values, as a score to 849 does; how its other end thins out is no matter.
        widest = spacings[len(spacings) // 2 :].max()
        if len(rest) >= 2 * NEIGHBOURS and widest <= DENSE_SHARE * spread:
            far = min(far, max(EMPTY_SPACINGS * widest, EMPTY_SHARE * spread))
        is_far = gap >= far and counts[-size:].sum() > 1
        are_prices = (np.floor(np.abs(rest)) % 10 == 9).mean() > 0.5
        if all(map(is_like_a_code, group)) and (is_clear or is_far) and not are_prices:
            return size
        if gap >= 10 * size_of_rest and len(rest) >= NEIGHBOURS and _are_nobodys(group, counts[-size:], counts.sum()):
            return size
    return 0


def _negative_codes(values: Floats, counts: Indices) -> int:
    """How many values are below zero, if they are a few codes under a column that is otherwise never negative."""
    size = int(values.searchsorted(0))
    if not 0 < size <= min(MOST_AT_AN_END, len(values) - 2):
        return 0
    group, rest, near = values[:size], values[size:], counts[size : size + NEIGHBOURS]
    spacing = np.diff(rest[: NEIGHBOURS + 1]).mean()
    if group[0] != -1:
        are_codes = all(is_like_a_code(value) or value in (-2, -3, -4) for value in group)
        is_apart = rest[0] - group[-1] >= EMPTY_SPACINGS * spacing
        is_repeated = counts[:size].min() > 1 and np.diff([*group, 0]).max() >= 3
        if is_like_a_code(group[0]) and are_codes and (is_apart or is_repeated):
            return size
        is_lone = size == 1 and is_apart and len(rest) >= 2 * NEIGHBOURS
        return int(is_lone and _are_nobodys(group, counts[:1], counts.sum()))
    # A lone -1 may be the end of a scale, unless the column does not run into it, or starts anew at zero.
    if size > 1 or len(rest) < 2 * NEIGHBOURS or counts[0] < 2:
        return 0
    is_off_scale = rest[0] >= 2 or not 0.5 <= spacing <= 2 or (rest % 1).any()
    starts_at_zero = rest[0] == 0 and near[0] == counts[1:].max() >= 3 * np.median(counts)
    return int(is_off_scale or starts_at_zero or counts[0] > 2 * near.max())


def _empty_at_top(values: Floats, counts: Indices, sign: int) -> list[tuple[float, float]]:
    for size in range(min(MOST_AT_AN_END, len(values) - 3), 0, -1):
        rest, edges = values[:-size], values[-size - 1 :].tolist()
        middle_half = rest[3 * len(rest) // 4] - rest[len(rest) // 4]
        least = max(EMPTY_SPACINGS * np.diff(rest[-NEIGHBOURS - 1 :]).mean(), EMPTY_SHARE * middle_half)
        # In a heavy tail, values repeat and stretches lie empty by chance.
        is_odd = all(value * edges[0] <= 0 or is_like_a_code(sign * value) for value in edges[1:])
        far = least if is_odd else max(least, min(rest[-1] - rest[0], abs(edges[0])) / 2)
        if counts[-size:].min() > 1 and edges[1] - edges[0] >= far:
            return [(low, high) for low, high in pairwise(edges) if high - low >= least]
    return []
