"""Curves through a few round values. The model is run at them, as a point that was only moved could cross a step."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from actions.disclosure.values import Scale
from actions.explaining.case import Case
from actions.explaining.facts import Verdict
from actions.versions.decider import Decider
from ciu_core import Value
from ciu_core.reference import spread_out
from ciu_core.whole import population
from ciu_core.whole.averages import mean_scores

EVEN_POINTS, CROWDED_POINTS, MOST_TURNS = 7, 7, 3
# A curve with no more points than this is left as it is, if they are all round.
FEW_POINTS = 16
# A round value stands for a curve's highest or lowest point if it comes within this share of the curve's height.
NEAR_ENOUGH = 0.05

_means: WeakKeyDictionary[Decider, dict[tuple[str, tuple[float, ...]], Any]] = WeakKeyDictionary()


def own_curve(case: Case, name: str, scale: Scale, exact: Sequence[tuple[float, Verdict]]) -> dict[float, Verdict]:
    """Round points that show all that the text says of the exact ones: how high and low they go, and each outcome."""
    explainer, own = case.decider.explainer, case.survey.inputs[name]
    position = explainer.space.position(name)
    column = explainer.reference.sorted_columns[position]
    plain = [*np.linspace(scale.low, scale.high, EVEN_POINTS), *column[spread_out(len(column), CROWDED_POINTS)]]
    chosen = {scale.within(one, scale.low, scale.high) for one in map(float, plain) if scale.is_amount(one)}
    quoted = exact[0][1].quoted_beside(explainer.rule.cutoff)

    def height(verdict: Verdict) -> float:
        return verdict.scores[quoted] if quoted else verdict.score

    bottom, top = (end(exact, key=lambda point: height(point[1])) for end in (min, max))
    turns = [pair for pair in pairwise(exact) if pair[0][1].outcome != pair[1][1].outcome]
    landmarks = [bottom, top, *(point for pair in turns[:MOST_TURNS] for point in pair)]
    shown = {verdict.outcome for _, verdict in landmarks}
    landmarks += {point[1].outcome: point for point in exact if point[1].outcome not in shown}.values()
    options = [(_stand_ins(case.decider, name, scale, value), verdict) for value, verdict in landmarks if value != own]

    values = sorted(chosen.union(*(near + far for (near, far), _ in options)))
    around = case.survey.case
    results = around.decider.results(around.varied(np.full(len(values), position), np.array(values, dtype=float)))
    found = dict(zip(values, results, strict=True))
    slack = NEAR_ENOUGH * (height(top[1]) - height(bottom[1]))
    for (near, far), wanted in options:
        alike = [one for one in near if found[one].outcome == wanted.outcome]
        close = [one for one in alike if abs(height(case.verdict(found[one])) - height(wanted)) <= slack]
        chosen.update((close or alike or [one for one in far if found[one].outcome == wanted.outcome])[:1])
    return {value: case.verdict(found[value]) for value in sorted(chosen)}


def _stand_ins(decider: Decider, name: str, scale: Scale, value: float) -> tuple[list[float], list[float]]:
    """The values that may be shown for this one, roundest first; and others, for an outcome that those all miss."""

    def nobodys(finer: int) -> list[float]:
        return [one for one in scale.around(value, finer) if not decider.explainer.reference.count(name, one)]

    near = [*scale.around(value), *nobodys(1)]
    inside = [one for one in near if scale.low <= one <= scale.high]
    return inside, [*(one for one in near if one not in inside), *nobodys(2)]


def average_curve(
    decider: Decider, name: str, scale: Scale, exact: Sequence[Any], outcome: str | None
) -> dict[Value, float]:
    values = list({scale.within(one, scale.low, scale.high) if scale.is_amount(one) else one: 0 for one in exact})
    return dict(zip(values, _averages(decider, name, values, outcome), strict=True))


def reversal(
    decider: Decider, name: str, scale: Scale, values: Sequence[float], scores: Sequence[float], outcome: str | None
) -> tuple[Sequence[Value], Sequence[float]]:
    """The roundest two values near these, between which the average score goes the same way at least half as far."""
    starts, ends = (_stand_ins(decider, name, scale, one)[0] if scale.is_amount(one) else [one] for one in values)
    means = dict(zip(starts + ends, _averages(decider, name, starts + ends, outcome), strict=True))
    for start, end in product(starts, ends):
        if start < end and (means[end] - means[start]) / (scores[1] - scores[0]) >= 0.5:
            return (start, end), (means[start], means[end])
    # The effect lies between values that are too close to be told apart.
    return [scale.around(one, 1)[0] if scale.is_amount(one) else one for one in values], scores


def _averages(decider: Decider, name: str, values: Sequence[float], outcome: str | None) -> list[float]:
    # They are the same for everybody, and take thousands of rows.
    kept, key = _means.setdefault(decider, {}), (name, tuple(values))
    if key not in kept:
        kept[key] = mean_scores(decider.explainer, name, values)
    return list(kept[key][:, population.columns(decider.explainer.decider, outcome)[0]].tolist())
