"""An answer's chart as a PNG."""

import io
import textwrap
import threading
import warnings
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from actions.answer import Bars, Chart, Contrast, Curve
from ciu_core.plots.style import AGAINST, FOR, NEUTRAL

# matplotlib's settings are shared by all threads.
_DRAWING = threading.Lock()
_STYLE = {"text.parse_math": False, "font.size": 11, "axes.spines.top": False, "axes.spines.right": False}
_LOOKS = {1: (FOR, ""), 0: (NEUTRAL, ""), -1: (AGAINST, "//")}


def png(chart: Chart) -> bytes:
    with _DRAWING, matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        figure = Figure(layout="constrained", dpi=130)
        ax = figure.subplots()
        rows = _bars(ax, chart) if chart.type == "bars" else _contrast(ax, chart) if chart.type == "contrast" else 0
        rows = _curve(ax, chart) if chart.type == "curve" else rows
        figure.suptitle(_wrapped(chart.title, 70), fontweight="bold")
        figure.set_size_inches(8, 1.2 + 0.55 * rows)
        image = io.BytesIO()
        figure.savefig(image, format="png")
    return image.getvalue()


def _wrapped(text: str, width: int = 30) -> str:
    return textwrap.fill(text, width, max_lines=2, placeholder="…")


def _rows(ax: Axes, labels: list[str], lengths: list[float], pushes: Sequence[int]) -> None:
    for place, (length, push) in enumerate(zip(lengths, pushes, strict=True)):
        ax.barh(place, length, 0.6, color=_LOOKS[push][0], hatch=_LOOKS[push][1], edgecolor="white")
    ax.set_yticks(range(len(labels)), [_wrapped(label) for label in labels])
    ax.invert_yaxis()


def _axis(ax: Axes, longest: float, left: str, right: str) -> None:
    reach = 1.05 * longest
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set_xlim(-reach, reach)
    ax.set_xticks([-reach / 2, reach / 2], [_wrapped(f"← {left}"), _wrapped(f"{right} →")])
    ax.tick_params(length=0)


def _bars(ax: Axes, chart: Bars) -> int:
    bars = chart.bars or chart.concepts
    lengths = [bar.contribution or 0.0 for bar in bars]
    _rows(ax, [bar.label for bar in bars], lengths, [bar.push for bar in bars])
    # The words stand on the side of the axis that the bar leaves free.
    for place, (bar, length) in enumerate(zip(bars, lengths, strict=True)):
        offset, side = (-6, "right") if length > 0 else (6, "left")
        ax.annotate(_wrapped(bar.words, 36), (0, place), (offset, 0), textcoords="offset points", ha=side, va="center")
    _axis(ax, chart.scale, *(chart.sides or ("", "")))
    return len(bars)


def _contrast(ax: Axes, chart: Contrast) -> int:
    leads = [one.lead for one in chart.leads]
    pushes = [chart.push if lead > 0 else -chart.push for lead in leads]
    _rows(ax, [one.label for one in chart.leads], leads, pushes)
    _axis(ax, max(map(abs, leads)), chart.foil, chart.fact)
    return len(leads)


def _curve(ax: Axes, chart: Curve) -> int:
    xs, ys = [point.x for point in chart.points], [point.y for point in chart.points]
    ax.plot(xs, ys, "o" if chart.is_category else "-", color=FOR, label=chart.legend and f" {chart.legend[0]}")
    if chart.legend:
        means = ([point.x for point in chart.average], [point.y for point in chart.average])
        ax.plot(*means, "x" if chart.is_category else "-.", color="dimgray", label=f" {chart.legend[1]}")
    ticked = chart.points if chart.is_category else [chart.points[0], chart.points[-1]]
    ax.set_xticks([point.x for point in ticked], [_wrapped(point.label, 80 // len(ticked)) for point in ticked])
    for cutoff, dashes in zip(chart.cutoffs, ["--", ":", "-."] * len(chart.cutoffs), strict=False):
        ax.axhline(cutoff.y, color="black", linestyle=dashes, linewidth=1, label=f" {cutoff.label}")
    own = f" {_wrapped(chart.own_level.label, 50)}"
    if chart.own is None:
        ax.axhline(chart.own_level.y, color=AGAINST, label=own)
    else:
        ax.plot(xs[chart.own], ys[chart.own], "D", color=AGAINST, markersize=10, label=own)
    ax.margins(0.1 if chart.is_category else 0.03)
    ax.set_yticks([end.y for end in chart.ends], [end.label for end in chart.ends])
    ax.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=2)
    return 6
