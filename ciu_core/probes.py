"""Which values of a feature to try, and how much of the reference data each stands for."""

from dataclasses import dataclass

import numpy as np

from ciu_core.features import Feature, Floats
from ciu_core.reference import spread_out

# An integer feature with no more values than this has every one tried.
SMALL_RANGE = 64
GRID_POINTS = 17


@dataclass(frozen=True)
class Probes:
    """Encoded values in rising order, a gap last. The weights add up to 1."""

    values: Floats
    weights: Floats


def grid(feature: Feature, reference: Floats, rows: int) -> Probes:
    """Probes for one feature, given its sorted reference values and the number of rows, gaps included."""
    if feature.kind == "category":
        values = np.arange(len(feature.levels), dtype=float)
    elif not len(reference):
        values = reference
    elif feature.kind == "integer" and feature.high - feature.low < SMALL_RANGE:
        values = np.arange(feature.low, feature.high + 1)
    else:
        # Even steps cover the range; quantiles follow the data where it is crowded into a corner of it.
        even = np.linspace(feature.low, feature.high, GRID_POINTS)
        crowded = reference[spread_out(len(reference), GRID_POINTS)]
        values = np.union1d(even.round() if feature.kind == "integer" else even, crowded)
    counts = _share_out(reference, values)
    if feature.has_gaps:
        values, counts = np.append(values, np.nan), np.append(counts, rows - len(reference))
    return Probes(values, counts / rows)


def _share_out(reference: Floats, values: Floats) -> Floats:
    """Share each reference value between the probes on either side, which is exact for a straight line."""
    if not len(reference):
        return np.zeros(len(values))
    place = np.interp(reference, values, np.arange(len(values)))
    below = place.astype(np.intp)
    above = np.minimum(below + 1, len(values) - 1)
    shares = np.concatenate([1 - (place - below), place - below])
    return np.bincount(np.concatenate([below, above]), shares, len(values)).astype(float)
