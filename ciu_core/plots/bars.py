"""One case, with a bar for each feature."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ciu_core.explanation import Attribution, Contrast, Explanation
from ciu_core.plots.style import AGAINST, FOR, NEUTRAL, axes, text


def _rows(ax: Axes | None, shown: Sequence[Attribution]) -> Axes:
    ax = axes(ax, len(shown))
    ax.set_yticks(range(len(shown)), [f"{text(one.name)} = {text(one.value)}" for one in shown])
    ax.invert_yaxis()
    return ax


def _subject(explanation: Explanation) -> str:
    return "the estimate" if explanation.outcome is None else f"“{text(explanation.outcome)}”"


def plot_importance(explanation: Explanation, *, most: int = 12, ax: Axes | None = None) -> Axes:
    """A bar's length is the importance, and the share of it that is filled the utility.

    >>> plot_importance(explainer.explain(row))
    """
    shown = sorted(explanation.features, key=lambda one: -one.importance)[:most]
    ax, places = _rows(ax, shown), range(len(shown))
    ax.barh(places, [one.importance for one in shown], color=NEUTRAL, label="importance")
    ax.barh(
        places, [one.importance * (one.utility or 0) for one in shown], color=FOR, label="utility, as a share of it"
    )
    average = [one.importance * (one.reference_utility or 0) for one in shown]
    ax.scatter(average, places, marker="|", s=220, color="black", label="reference utility", zorder=3)
    ax.set_xlabel(f"Importance and utility for {_subject(explanation)}")
    ax.legend(frameon=False, loc="lower right")
    return ax


def plot_influence(explanation: Explanation, *, most: int = 12, ax: Axes | None = None) -> Axes:
    """Which way each feature pushed, and how hard.

    >>> plot_influence(explainer.explain(row))
    """
    shown = explanation.features[:most]
    ax = _rows(ax, shown)
    ax.barh(
        range(len(shown)),
        [one.influence for one in shown],
        color=[FOR if one.influence > 0 else AGAINST for one in shown],
    )
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set_xlabel(f"Influence on {_subject(explanation)}")
    return ax


def plot_contrast(contrast: Contrast, *, most: int = 12, ax: Axes | None = None) -> Axes:
    """Each feature's influence on the fact, beside its influence on the foil.

    >>> plot_contrast(explainer.contrast(row, "no", "yes"))
    """
    leads = contrast.leads
    names = sorted(leads, key=lambda name: -abs(leads[name]))[:most]
    ax = _rows(ax, [contrast.fact[name] for name in names])
    for offset, explanation, colour, hatch in ((-0.2, contrast.fact, FOR, ""), (0.2, contrast.foil, AGAINST, "//")):
        widths = [explanation[name].influence for name in names]
        ax.barh(np.arange(len(names)) + offset, widths, 0.4, color=colour, hatch=hatch, label=_subject(explanation))
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set_xlabel("Influence")
    ax.legend(frameon=False)
    return ax
