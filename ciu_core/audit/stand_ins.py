"""Features from which a model can tell something that it was never given."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.audit.columns import beside
from ciu_core.bins import Bins
from ciu_core.explainer import Explainer

BINS, MOST_CLASSES, MOST_ROWS = 12, 12, 6000
LEAST_STRENGTH = 0.1
# How many standard errors the gain must be, so that a small table shows nothing by chance.
SURENESS = 3


@dataclass(frozen=True)
class StandIn:
    feature: str
    strength: float
    """The share of the column's variation that this feature alone accounts for, in rows that were not fitted on."""


def stand_ins(
    explainer: Explainer, column: "str | pd.Series[Any]", special: Collection[float] | None = None
) -> list[StandIn]:
    """The strongest first. `column` is a feature's name, or a Series with a value for each reference row.

    >>> stand_ins(explainer, table["sex"])[0].feature
    """
    from scipy.stats import rankdata

    hidden, codes = beside(explainer, column, special)
    kept = np.random.RandomState(0).permutation(np.flatnonzero(~np.isnan(hidden.amounts(codes))))[:MOST_ROWS]
    if len(np.unique(codes[kept])) < 2:
        return []
    if hidden.kind == "category":
        commonest = np.argsort(-np.bincount(codes[kept].astype(np.intp)))[:MOST_CLASSES]
        wanted = (codes[kept, None] == commonest).astype(float)
    else:
        wanted = rankdata(codes[kept])[:, None]
    wanted -= wanted.mean(axis=0)
    half, before, found = np.arange(len(kept)) % 2, (wanted**2).sum(axis=1), []
    for feature, values in zip(explainer.space.features, explainer.reference.scored_rows[kept].T, strict=True):
        bins = Bins.of(feature, values, BINS)
        own, other = (2 * bins.place(values) + side for side in (half, 1 - half))
        # Each row is guessed as the mean of its bin in the other half of the rows.
        sums = np.column_stack([np.bincount(own, part, 2 * len(bins)) for part in wanted.T])
        guesses = (sums / (np.bincount(own, minlength=2 * len(bins))[:, None] + 1))[other]
        gains = before - ((wanted - guesses) ** 2).sum(axis=1)
        strength, is_sure = gains.sum() / before.sum(), gains.mean() > SURENESS * gains.std() / np.sqrt(len(gains))
        if strength >= LEAST_STRENGTH and is_sure and not (isinstance(column, str) and column == feature.name):
            found.append(StandIn(feature.name, float(strength)))
    return sorted(found, key=lambda one: -one.strength)
