"""What there is to say of a curve: its ends, its turns, and the values that lie apart from it.

`codes` are the feature's special codes, which like a gap have no place on the number line. `shown` writes a score, and
two that read the same are not told apart.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from actions.explaining.facts import Decided
from actions.explaining.reasons.findings import Finding, Point
from actions.explaining.reasons.in_general import Mean
from ciu_core import Value

# A peak or a dip must pass both ends by this share of the curve's height.
LEAST_TURN = 1 / 5
LEVELS_AT_EACH_END = MOST_LEVELS = 4


@dataclass(frozen=True)
class Outlier:
    """A gap or a code that gives a score, or an outcome, which no amount does."""

    value: Value
    score: str
    other_outcome: str | None


@dataclass(frozen=True)
class Sweep:
    """One case's lowest and highest score, as a feature runs over its amounts or its levels."""

    low: str
    high: str
    starts_apart: bool
    """Whether the case's own value is a gap or a code."""
    outliers: list[Outlier]
    low_at: Value
    high_at: Value
    """Of the values that give each, the nearest to the case's own."""
    levels: list[tuple[Value, str]]
    """Each value with its score, the highest first, if they are few."""


@dataclass(frozen=True)
class Trend:
    """The mean score of all cases, as a feature runs over its amounts."""

    first: Mean
    last: Mean
    is_level: bool
    peak: Mean | None
    dip: Mean | None
    codes: list[Mean]
    gap: Mean | None


def _is_apart(value: Value, codes: Collection[float]) -> bool:
    return value is None or value in codes


def span(finding: Finding, codes: Collection[float]) -> tuple[Value, Value] | None:
    """The first and the last amount that were tried."""
    values = [one.value for one in finding.curve if not _is_apart(one.value, codes)]
    return (values[0], values[-1]) if len(values) > 1 else None


def sweep(
    finding: Finding, decision: Decided, codes: Collection[float], shown: Callable[[float, float | None], str]
) -> Sweep | None:
    line = decision.cutoff.at_least if decision.cutoff else None

    def score(point: Point) -> float:
        return point.score if decision.quoted is None else point.scores[decision.quoted]

    points = [one for one in finding.curve if not _is_apart(one.value, codes)]
    if not points:
        return None
    own = next((place for place, one in enumerate(points) if one.value == finding.value), 0)
    points = [points[place] for place in sorted(range(len(points)), key=lambda place: abs(place - own))]
    low, high, outliers = min(map(score, points)), max(map(score, points)), []
    for one in (one for one in finding.curve if _is_apart(one.value, codes)):
        other_outcome = one.outcome if one.outcome != decision.model_outcome else None
        text, nearest = shown(score(one), line), shown(min(max(score(one), low), high), line)
        if text != nearest or (other_outcome and not finding.can_tip):
            outliers.append(Outlier(one.value, text, other_outcome))
    ends = shown(low, line), shown(high, line)
    low_at, high_at = (next(one.value for one in points if shown(score(one), line) == end) for end in ends)
    few = sorted(points, key=score, reverse=True) if len(points) <= MOST_LEVELS else []
    levels = [(one.value, shown(score(one), line)) for one in few]
    return Sweep(*ends, _is_apart(finding.value, codes), outliers, low_at, high_at, levels)


def trend(means: Sequence[Mean], codes: Collection[float], shown: Callable[[float], str]) -> Trend | None:
    """None if the feature makes next to no difference."""
    points, scores = [one for one in means if not _is_apart(one.value, codes)], [one.score for one in means]
    if not points or shown(min(scores)) == shown(max(scores)):
        return None
    top, bottom = (pick(points, key=lambda one: one.score) for pick in (max, min))
    ends, slack = (points[0].score, points[-1].score), LEAST_TURN * (top.score - bottom.score)
    shown_ends = list(map(shown, ends))
    return Trend(
        first=points[0],
        last=points[-1],
        is_level=shown(top.score) == shown(bottom.score),
        peak=top if top.score - slack > max(ends) and shown(top.score) not in shown_ends else None,
        dip=bottom if bottom.score + slack < min(ends) and shown(bottom.score) not in shown_ends else None,
        codes=[one for one in means if one.value in codes],
        gap=next((one for one in means if one.value is None), None),
    )


def extremes(means: Sequence[Mean]) -> list[Mean]:
    """A category's levels from the highest score down, without the middle of a long list."""
    ranked = sorted(means, key=lambda one: one.score, reverse=True)
    return ranked[:LEVELS_AT_EACH_END] + ranked[LEVELS_AT_EACH_END:][-LEVELS_AT_EACH_END:]
