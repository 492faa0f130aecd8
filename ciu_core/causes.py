"""Carrying a change through declared causal links. Each effect is linear, and a case keeps its own offset from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ciu_core.errors import InputError, about
from ciu_core.explainer import Explainer
from ciu_core.features import Feature
from ciu_core.space import Row
from ciu_core.values import Floats, Value


@dataclass(frozen=True)
class Link:
    cause: str
    effect: str
    slope: float | None = None
    """How far the effect moves for one unit of the cause. With none, it is fitted to the reference data."""


@dataclass(frozen=True)
class Causes:
    slopes: dict[str, dict[str, list[float]]]
    """By effect, each after its causes, and by cause: one slope, or for a category an offset for each level."""

    @classmethod
    def fit(cls, explainer: Explainer, links: Sequence[Link]) -> "Causes":
        """>>> Causes.fit(explainer, [Link("income", "savings")]).carry(explainer, row, {"income": 60_000})"""
        for place, link in enumerate(links):
            with about("causes", place):
                _check(explainer, link)
        parents = {link.effect: [one for one in links if one.effect == link.effect] for link in links}
        try:
            order = list(
                TopologicalSorter({name: [one.cause for one in of] for name, of in parents.items()}).static_order()
            )
        except CycleError as error:
            with about("causes"):
                raise InputError(f"expected no circle, got {' > '.join(error.args[1])}") from None
        return cls({name: _slopes(explainer, name, parents[name]) for name in order if name in parents})

    def carry(self, explainer: Explainer, row: Row, changes: Mapping[str, Value]) -> dict[str, Value]:
        """The new values of what else moves. A feature that is among the changes stays as it was set."""
        space, before, moved = explainer.space, explainer.space.read(row), dict[str, Value]()
        for name, slopes in self.slopes.items():
            after, own, feature = {**before, **changes, **moved}, before[name], space[name]
            step = sum(_step(space[cause], slope, before[cause], after[cause]) for cause, slope in slopes.items())
            if step and own is not None and not feature.is_special(own) and name not in changes:
                unit = explainer.reference.round_steps[space.position(name)]
                value = float(own) + round(step / unit) * unit
                value = max(value, 0.0) if feature.low >= 0 else value
                moved |= {name: feature.read(float(f"{value:.12g}"))} if value != own else {}
        return moved


def _check(explainer: Explainer, link: Link) -> None:
    cause, effect = explainer.space[link.cause], explainer.space[link.effect]
    if effect.kind == "category" or {link.cause, link.effect} & set(explainer.derived):
        raise InputError("expected an effect that is a number, and no derived feature: those follow their sources")
    if cause.kind == "category" and link.slope is not None:
        raise InputError(f"expected no slope, as {link.cause} is a category; its effect is fitted to the data")


def _design(feature: Feature, codes: Floats) -> Floats:
    return (codes[:, None] == np.arange(len(feature.levels))).astype(float) if feature.levels else codes[:, None]


def _slopes(explainer: Explainer, effect: str, links: Sequence[Link]) -> dict[str, list[float]]:
    space, slopes = explainer.space, {link.cause: [link.slope] for link in links if link.slope is not None}
    positions = [space.position(name) for name in (effect, *(link.cause for link in links))]
    rows = space.amounts(explainer.reference.rows)[:, positions]
    rest, *columns = rows[~np.isnan(rows).any(axis=1)].T
    parts = {link.cause: _design(space[link.cause], column) for link, column in zip(links, columns, strict=True)}
    if unknown := [name for name in parts if name not in slopes]:
        if not len(rest):
            with about("causes"):
                raise InputError(f"no reference row has {effect} and all of its causes, so give each a slope")
        from sklearn.linear_model import LinearRegression

        rest = rest - sum(parts[name] @ np.array(slope) for name, slope in slopes.items())
        fitted = LinearRegression().fit(np.hstack([parts[name] for name in unknown]), rest).coef_
        ends = np.cumsum([parts[name].shape[1] for name in unknown])
        slopes |= {name: part.tolist() for name, part in zip(unknown, np.split(fitted, ends[:-1]), strict=True)}
    return slopes


def _step(cause: Feature, slope: list[float], before: Value, after: Value) -> float:
    if before is None or after is None or (cause.levels and (cause.is_unusual(before) or cause.is_unusual(after))):
        return 0.0
    if cause.is_special(before) or cause.is_special(after):
        return 0.0
    ends = _design(cause, np.array([cause.encode(before), cause.encode(after)])) @ np.array(slope)
    return float(ends[1] - ends[0])
