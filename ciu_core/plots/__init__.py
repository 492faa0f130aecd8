"""Plots, with matplotlib: install the `plots` extra. Each draws on `ax`, or on a new figure, and gives the axes."""

from ciu_core.plots.bars import plot_contrast, plot_importance, plot_influence
from ciu_core.plots.beeswarm import plot_beeswarm
from ciu_core.plots.curve import plot_curve

__all__ = ["plot_beeswarm", "plot_contrast", "plot_curve", "plot_importance", "plot_influence"]
