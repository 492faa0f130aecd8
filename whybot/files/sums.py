"""Whether a row's numbers are the sums or the means of other rows."""

from dataclasses import dataclass

import numpy as np

from ciu_core.values import Floats

# A total of figures that were rounded for display is a little off.
_SLACK = 1e-4
_MOST_DIGITS = 4
_STEPS = 10.0 ** np.arange(-7, 10)[:, None]


def moments(values: Floats) -> Floats:
    """Of each column's numbers: their count, their sum, that of their squares, and how many have a fraction.

    Those of two tables add up.
    """
    is_number = ~np.isnan(values)
    numbers = np.where(is_number, values, 0)
    return np.array([one.sum(axis=0) for one in (is_number, numbers, numbers**2, numbers != np.trunc(numbers))], float)


@dataclass(frozen=True, order=True)
class Fit:
    holds: bool = False
    """Whether most of the row's numbers are a sum, a mean or a count."""
    digits: float = 0
    """About how many digits would have had to agree by chance."""


def fit(row: Floats, of: Floats) -> Fit:
    """`of` is the `moments` of the other rows."""
    is_given = ~np.isnan(row) & (of[0] > 0)
    if not is_given.any():
        return Fit()
    values, (count, total, squares, fractions) = row[is_given], of[:, is_given]
    # The last digit that is not a zero: round figures such as 10, 20 and 30 add up by chance.
    is_round = np.isclose(values, (values / _STEPS).round() * _STEPS, rtol=1e-12, atol=0)
    step, slack = np.where(is_round, _STEPS, _STEPS.min()).max(axis=0), _SLACK * np.abs(values)
    mean = total / count
    spread = np.sqrt((squares / count - mean**2).clip(0))
    is_sum, is_mean = (np.abs(values - one) <= np.maximum(0.501 * np.minimum(step, 1), slack) for one in (total, mean))
    # No one of the rows can be larger than the root of their squares, so such a sum is no ordinary value.
    is_beyond = is_sum & (np.abs(values) > 1.001 * np.sqrt(squares))
    is_first_fraction = (step < 1) & (fractions == 0) & (count > 2)
    digits = np.where(
        is_beyond,
        np.log10(np.maximum(np.abs(values) / step, 1)) + 2 * np.log10(count) - 0.9,
        np.log10(np.maximum(spread / np.maximum(step, slack), 1)) - 0.5 + 3 * is_first_fraction,
    ).clip(0, _MOST_DIGITS)
    agrees = is_sum | is_mean | (values == count)
    if 2 * agrees.sum() <= len(values) and not (2 * is_beyond.sum() >= len(values)):
        return Fit()
    return Fit(True, float(digits[is_sum | is_mean].sum() - (1 if is_beyond.any() else 3) * (~agrees).sum()))


def is_far_above(row: Floats, of: Floats) -> bool:
    """Whether most of its numbers are larger than any other row's can be."""
    is_given = ~np.isnan(row) & (of[0] > 1) & (of[2] > 0)
    return bool(2 * (np.abs(row) > np.sqrt(of[2]))[is_given].sum() > is_given.sum())
