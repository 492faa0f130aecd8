"""What the plots share."""

from matplotlib import pyplot
from matplotlib.axes import Axes

from ciu_core.values import Value

# Blue and orange stay apart for people who cannot tell red from green.
FOR, AGAINST, NEUTRAL = "#2166ac", "#d9730d", "#c9ccd1"


def axes(ax: Axes | None, rows: int = 8) -> Axes:
    ax = ax or pyplot.subplots(figsize=(7.5, 1.4 + 0.36 * rows), layout="constrained")[1]
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def text(value: Value) -> str:
    """A value as a label. matplotlib would read what stands between two dollar signs as a formula."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return "missing" if value is None else str(value).replace("$", r"\$")
