"""Along one feature: where a target is first reached, to the step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ciu_core.case import with_values
from ciu_core.counterfactuals.ladders import Ladder, multiples, round_ends
from ciu_core.counterfactuals.target import Judged, Target
from ciu_core.values import Floats, Value

NARROWINGS = 4
# On a budget that cannot pay for those in full.
SHORT_NARROWINGS = 3
POINTS = 100


@dataclass(frozen=True)
class Span:
    """The values of one feature at which the outcome stays as it is, with all else unchanged."""

    feature: str
    low: Value = None
    high: Value = None
    changes_below: bool = False
    """Whether the outcome changes just below `low`. If not, `low` is a round value near the end of its range."""
    changes_above: bool = False
    levels: tuple[Value, ...] | None = None
    """For a category, the levels that keep the outcome; and `other_levels`, those that do not."""
    other_levels: tuple[Value, ...] = ()


@dataclass
class Edge:
    """Going one way from the case's own value: the last value that misses the target, and the first that reaches it."""

    ladder: Ladder
    short: float
    value: float
    scores: Floats

    def between(self, points: int) -> Floats:
        step = self.ladder.step
        if step is None or np.isnan(self.short):
            return np.empty(0)
        counts = np.linspace(self.short / step, self.value / step, points + 2).round()
        values = self.ladder.allowed(np.unique(multiples(counts, step)))
        values = values[(min(self.short, self.value) < values) & (values < max(self.short, self.value))]
        return values if self.short < self.value else values[::-1]


def climb(target: Target, ladders: Sequence[Ladder]) -> list[Judged]:
    """Every rung of every ladder, each as the only change."""
    x = target.case.x
    return target.judge_each([with_values(x, np.full(len(one.values), one.position), one.values) for one in ladders])


def within_band(target: Target, ladder: Ladder, climbed: Judged) -> Ladder | None:
    """A ladder with finer rungs where the score leaps right over the band that is wanted, if it does."""
    rule = target.case.decider.rule
    if not rule.bands or target.away or climbed.reached.any() or not ladder.finest:
        return None
    sides = np.sign(rule.by_score(climbed.scores) - target.outcome)
    leaps = np.flatnonzero(sides[1:] * sides[:-1] < 0)[:2]
    points = target.budget.allows(POINTS, 0.5, each=len(leaps)) if len(leaps) else 0
    if points < 2:
        return None
    spans = ladder.values[leaps + 1] - ladder.values[leaps]
    step = max(10.0 ** np.ceil(np.log10(spans.min() / points)), ladder.finest)
    counts = np.linspace(ladder.values[leaps], ladder.values[leaps + 1], points + 1).ravel() / step
    return replace(ladder, values=ladder.allowed(np.unique(multiples(counts.round(), step))), step=None)


def find_edges(target: Target, ladder: Ladder, climbed: Judged) -> list[Edge]:
    """The nearest rung that reaches the target on each side. From a gap or a code, start at the typical value."""
    own = target.case.decider.space.amounts(target.case.x)[ladder.position]
    start = target.case.decider.reference.typical_row[ladder.position] if np.isnan(own) else own
    edges = []
    for side in (np.flatnonzero(ladder.values < start)[::-1], np.flatnonzero(ladder.values >= start)):
        if climbed.reached[side].any():
            place = int(climbed.reached[side].argmax())
            short = ladder.values[side[place - 1]] if place else own
            edges.append(Edge(ladder, short, ladder.values[side[place]], climbed.scores[side[place]]))
    return edges


def narrow(target: Target, edges: Sequence[Edge], share: float = 1.0) -> None:
    """Close each edge in until no allowed value lies within it, or a share of the budget is spent."""
    sizes = [size for edge in edges if (size := len(edge.between(POINTS)))] if target.budget.most else []
    wanted = sum(size if size < POINTS else NARROWINGS * POINTS for size in sizes)
    rounds, points = NARROWINGS, POINTS
    if (allowed := target.budget.allows(wanted, share)) < wanted:
        rounds, points = SHORT_NARROWINGS, min(max(allowed // SHORT_NARROWINGS // len(sizes), 1), POINTS)
    for _ in range(rounds):
        open_ = [(edge, values) for edge in edges if len(values := edge.between(points))]
        found = climb(target, [Ladder(edge.ladder.position, values, None, False) for edge, values in open_])
        for (edge, values), one in zip(open_, found, strict=True):
            place = int(one.reached.argmax()) if one.reached.any() else len(values)
            edge.short = values[place - 1] if place else edge.short
            if place < len(values):
                edge.value, edge.scores = values[place], one.scores[place]


def holding_span(away: Target, position: int, ladder: Ladder | None) -> Span:
    """`away` is the target of any outcome but the case's own."""
    feature, own = away.case.decider.space.features[position], away.case.x[position]
    ladder = ladder or Ladder(position, np.empty(0), None, True)
    (climbed,) = climb(away, [ladder])
    if feature.kind == "category":
        kept, lost = np.append(own, ladder.values[~climbed.reached]), ladder.values[climbed.reached]
        return Span(
            feature.name, levels=tuple(map(feature.decode, kept)), other_levels=tuple(map(feature.decode, lost))
        )
    if np.isnan(own) or feature.is_special(own):
        return Span(feature.name, changes_below=bool(climbed.reached.any()), changes_above=bool(climbed.reached.any()))
    edges = find_edges(away, ladder, climbed)
    narrow(away, edges)
    below, above = ([edge.short for edge in edges if (edge.value > own) == rising] for rising in (False, True))
    everywhere, step = np.append(ladder.values, own), away.case.decider.reference.round_steps[position]
    bottom, top = round_ends(feature, step, everywhere.min(), everywhere.max()) if len(ladder.values) else (own, own)
    # Rounding must not move an end into an empty stretch.
    bottom, top = np.where(
        feature.can_hold(np.array([bottom, top])), [bottom, top], [everywhere.min(), everywhere.max()]
    )
    low, high = below[0] if below else min(bottom, own), above[0] if above else max(top, own)
    return Span(feature.name, feature.decode(low), feature.decode(high), bool(below), bool(above))
