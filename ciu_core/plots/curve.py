from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ciu_core.plots.style import AGAINST, FOR, axes, text
from ciu_core.survey import Survey
from ciu_core.values import name_of


def plot_curve(survey: Survey, feature: str, outcome: Any = None, *, ax: Axes | None = None) -> Axes:
    """The score as one feature varies, with the case's own value and the cutoff.

    >>> plot_curve(explainer.survey(row), "income", outcome="yes")
    """
    ax, decider = axes(ax), survey.case.decider
    rule, own = decider.rule, survey.inputs[feature]
    scored = rule.bands.score if rule.bands else survey.explain(outcome).outcome
    points = {
        value: result.scores[scored] if scored else result.estimate or 0.0 for value, result in survey.curve(feature)
    }
    if decider.space[feature].kind == "category":
        ax.bar(range(len(points)), list(points.values()), color=[AGAINST if value == own else FOR for value in points])
        names = [text(value) + (" (this case)" if value == own else "") for value in points]
        ax.set_xticks(range(len(points)), names, rotation=30, ha="right")
    else:
        apart = [value for value in points if value is None or decider.space[feature].is_special(value)]
        line = np.array([point for point in points.items() if point[0] not in apart]).reshape(-1, 2)
        is_stepped = survey.curves.exact[decider.space.position(feature)]
        ax.plot(*line.T, color=FOR, drawstyle="steps-mid" if is_stepped else "default")
        for value, style in zip(apart[::-1], cycle([":", "-.", (0, (1, 4)), (0, (6, 2, 1, 2, 1, 2))])):
            label = ("missing" if value is None else f"code {name_of(value)}") + (
                " (this case)" if value == own else ""
            )
            ax.axhline(points[value], color=AGAINST, linestyle=style, label=label)
        if own is not None and own not in apart:
            ax.plot([float(own)], [points[own]], "o", color=AGAINST, label="this case")
    cutoffs = list(rule.bands.at_least.values()) if rule.bands else []
    cutoffs += [rule.cutoff.at_least] if rule.cutoff and rule.cutoff.outcome == scored else []
    for place, cutoff in enumerate(cutoffs):
        ax.axhline(cutoff, color="black", linestyle="--", linewidth=0.8, label=None if place else "cutoff")
    ax.set(xlabel=text(feature), ylabel=f"Score for “{text(scored)}”" if scored else "Estimate")
    if ax.get_legend_handles_labels()[0]:
        ax.legend(frameon=False)
    return ax
