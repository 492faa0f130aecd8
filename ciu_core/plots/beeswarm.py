from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap

from ciu_core.errors import InputError
from ciu_core.explanation import Explanation
from ciu_core.plots.style import AGAINST, FOR, NEUTRAL, axes, text

BINS = 80


def plot_beeswarm(explanations: Iterable[Explanation], *, most: int = 12, ax: Axes | None = None) -> Axes:
    """Each feature's influence in many cases. Colour shows a number's rank; categories and gaps are grey.

    >>> plot_beeswarm(explainer.explain_many(X, outcome="yes"))
    """
    rows = [(e.outcome, one.name, one.value, one.influence) for e in explanations for one in e.features]
    table = pd.DataFrame(rows, columns=["outcome", "name", "value", "influence"])
    if table["outcome"].nunique(dropna=False) != 1:
        raise InputError("explanations: expected some, all for one outcome; give `outcome` to explain_many")
    names = table["influence"].abs().groupby(table["name"]).mean().nlargest(most).index
    ax = axes(ax, len(names))
    colours = LinearSegmentedColormap.from_list("rank", [FOR, "#8a6f8f", AGAINST]).with_extremes(bad=NEUTRAL)
    width = np.ptp(table["influence"].to_numpy()) / BINS or 1.0
    for place, name in enumerate(names):
        part = table[table["name"] == name]
        # Points of about the same influence fan out to either side of the row.
        depth = part.groupby((part["influence"] / width).round()).cumcount().to_numpy()
        offsets = np.ceil(depth / 2) * np.where(depth % 2, 1, -1)
        ranks = (
            pd.to_numeric(part["value"].map(lambda v: None if isinstance(v, str) else v)).astype(float).rank(pct=True)
        )
        ax.scatter(
            part["influence"], place + 0.4 * offsets / max(np.abs(offsets).max(), 6), s=9, c=colours(ranks.to_numpy())
        )
    ax.set_yticks(range(len(names)), [text(name) for name in names])
    ax.invert_yaxis()
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set_xlabel("Influence")
    ax.figure.colorbar(ScalarMappable(cmap=colours), ax=ax, ticks=[0, 1], aspect=40).set_ticklabels(["low", "high"])
    return ax
