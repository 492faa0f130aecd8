"""Whether recent cases still look like the reference data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ciu_core.bins import Bins
from ciu_core.explainer import Explainer
from ciu_core.features import Feature
from ciu_core.space import Row
from ciu_core.values import Floats, Value

FEWEST_CASES = 30
BINS, FEWEST_EXPECTED = 8, 5
FALSE_ALARMS, LEAST_SHIFT = 0.001, 0.1


@dataclass(frozen=True)
class Drift:
    feature: str
    shift: float
    """The share of recent cases that would have to change for the two to look alike."""
    value: Value
    """The category, code or gap whose share changed most. For any other change in a number, its recent median."""
    shares: tuple[float, float] | None
    """That value's share then and now; none for a median."""


def drift(explainer: Explainer, recent: Sequence[Row]) -> list[Drift]:
    """The features that moved both surely (chi-squared, with Bonferroni's correction) and by enough; the most first.

    >>> drift(explainer, last_month.to_dict("records"))
    """
    if len(recent) < FEWEST_CASES:
        return []
    space, rows = explainer.space.encode([explainer.space.read(row) for row in recent])
    pairs = zip(space.features, explainer.reference.rows.T, rows.T, strict=True)
    found = (_moved(feature, then, now, FALSE_ALARMS / len(space.features)) for feature, then, now in pairs)
    return sorted(filter(None, found), key=lambda one: -one.shift)


def _moved(feature: Feature, then: Floats, now: Floats, level: float) -> Drift | None:
    from scipy.stats import chi2_contingency

    bins = Bins.of(feature, then, BINS)
    counts = np.array([np.bincount(bins.place(column), minlength=len(bins)) for column in (then, now)])
    shares = counts / counts.sum(axis=1, keepdims=True)
    # The test does not hold for thin bins, so they count as one; and so that a new category shows, none is dropped.
    is_thin = shares.max(axis=0) * min(len(then), len(now)) < FEWEST_EXPECTED
    table = np.column_stack([counts[:, ~is_thin], counts[:, is_thin].sum(axis=1)])
    table = table[:, table.any(axis=0)]
    shift = float(np.abs(table[0] / len(then) - table[1] / len(now)).sum() / 2)
    if shift < LEAST_SHIFT or chi2_contingency(table, lambda_="log-likelihood" if table.all() else None).pvalue > level:
        return None
    moves = shares[1] - shares[0]
    if feature.kind == "category":
        most = int(moves.argmax())
        value = None if most == len(bins) - 1 else feature.levels[most]
    else:
        first = len(bins.edges) + 1
        most = first + int(np.abs(moves[first:]).argmax())
        if np.abs(moves[first:]).sum() < shift / 2 and counts[1, :first].any():
            median = np.nanquantile(feature.amounts(now), 0.5, method="lower")
            return Drift(feature.name, shift, feature.decode(float(median)), None)
        value = feature.decode([*bins.special, np.nan][most - first])
    return Drift(feature.name, shift, value, (float(shares[0, most]), float(shares[1, most])))
