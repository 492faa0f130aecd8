"""How often each group gets each outcome."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.audit.columns import beside
from ciu_core.bins import Bins
from ciu_core.explainer import Explainer
from ciu_core.values import Value
from ciu_core.whole import population

RANGES = 4


@dataclass(frozen=True)
class Group:
    low: Value
    high: Value
    """The same as `low` for a category, a special code, and the group with a gap."""
    count: int
    outcomes: dict[str, int]
    mean_score: float
    """Of the model's last score, which for a regressor is its estimate."""


def outcome_rates(
    explainer: Explainer, column: "str | pd.Series[Any]", special: Collection[float] | None = None
) -> list[Group]:
    """What the decider gives the reference rows: by category, the largest first, or by quarters of a number.

    >>> [(one.low, one.outcomes["yes"] / one.count) for one in outcome_rates(explainer, table["sex"])]
    """
    feature, codes = beside(explainer, column, special)
    names, outcomes = population.outcomes(explainer.decider)
    places, groups = Bins.of(feature, codes, RANGES).place(codes), []
    for place in np.unique(places):
        within = places == place
        counts = dict(zip(names, np.bincount(outcomes[within], minlength=len(names)).tolist(), strict=True))
        low, high = (feature.decode(float(end)) for end in (codes[within].min(), codes[within].max()))
        groups.append(Group(low, high, int(within.sum()), counts, float(explainer.reference.scores[within, -1].mean())))
    return sorted(groups, key=lambda one: -one.count) if feature.kind == "category" else groups
