"""The order of a category's levels, for a model that knows them only by number, as XGBoost did before 3.1.

In another order each level is taken for some other, and nothing fails. The only evidence is the target: in the right
order, the model fits it best.
"""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from actions.spec import FeatureSpec, Spec, SpecError
from actions.spec.explainers import without_target
from actions.spec.wording import Wording
from actions.versions.models import model_of
from ciu_core import Value
from ciu_core.assembly import model_table
from ciu_core.models import Model
from ciu_core.reference import spread_out
from ciu_core.runners.base import Category, Runner
from ciu_core.values import Floats, name_of, plain

MOST_PROBES, MOST_LEVELS = 200_000, 200
# In standard errors: by how much another order must fit better to put pandas' own in doubt, and to be believed.
DOUBT, PROOF = 1, 3
_UNCLEAR = "the target does not show their order"


def with_levels(spec: Spec, runner: Runner, data: pd.DataFrame) -> Spec:
    """The spec with the `levels` that the model needs, or a SpecError if they cannot be told."""
    model = model_of(spec, runner, lenient=True)
    inputs = model_table(model, without_target(spec, data))
    unknown = {name: one for name, one in model.typed(inputs)[1].items() if one.coded and not one.levels}
    found = {name: sorted(map(plain, inputs[name].dropna().unique())) for name in unknown}  # type: ignore[type-var]
    # Each is judged again once the others are nearer the truth, and must then stay as it is.
    for is_last in [False] * min(len(unknown), 2) + [True]:
        for name, category in unknown.items():
            model, before = model_of(_declaring(spec, found), runner, lenient=True), found[name]
            found[name], doubt = _order(spec, model, model.typed(inputs)[0], data, name, category)
            if is_last and (doubt or found[name] != before):
                raise SpecError(
                    ("features", name, "levels"),
                    f"the model knows the levels of {name} only by number, and {doubt or _UNCLEAR}. List them all in "
                    "the order that it was trained with (the column's `cat.categories`): as the feature's `levels` in "
                    f"the spec, or with `whybot init --levels {name}=FIRST,SECOND,...`",
                )
    return _declaring(spec, found)


def _declaring(spec: Spec, levels: dict[str, list[Value]]) -> Spec:
    declared = {
        name: spec.features.get(name, FeatureSpec()).model_copy(update={"levels": one}) for name, one in levels.items()
    }
    return spec.model_copy(update={"features": {**spec.features, **declared}})


def _order(
    spec: Spec, model: Model, table: pd.DataFrame, data: pd.DataFrame, name: str, category: Category
) -> tuple[list[Value], str | None]:
    """The likeliest, and why it is not to be relied on."""
    # Imported late: few models need it.
    from scipy.optimize import linear_sum_assignment

    levels: list[Any] = table[name].cat.categories.tolist()
    if len(levels) < category.fewest:
        return levels, f"it has {category.fewest} or more of them, where the data has {len(levels)}"
    if len(levels) > MOST_LEVELS or spec.target is None:
        return (
            levels,
            "there are too many to check" if spec.target else "without a target their order cannot be checked",
        )
    table = table[table[name].notna() & data[spec.target].notna()]
    table = table.iloc[spread_out(len(table), MOST_PROBES // len(levels))]
    losses = _losses(spec, model.settled(table), table, data[spec.target][table.index], name)
    if losses is None:
        return levels, f"{spec.target} does not hold its outcomes, by which to check their order"
    own, rows = table[name].cat.codes.to_numpy(), np.arange(len(table))

    def lead(better: Any, worse: Any) -> float:
        """Each has the code of each level."""
        gains = losses[rows, worse[own]] - losses[rows, better[own]]
        return float(gains.sum() / np.sqrt((gains**2).sum())) if gains.any() else np.nan

    totals = np.array([losses[own == code].sum(axis=0) for code in range(len(levels))])
    best = linear_sum_assignment(totals)[1]
    # pandas sorts digits one way if they were read as numbers, and another if as text.
    usual = [sorted(levels), sorted(levels, key=name_of)]
    likeliest = min(usual, key=lambda order: totals[np.arange(len(levels)), list(map(order.index, levels))].sum())
    if not lead(best, np.array(list(map(likeliest.index, levels)))) > DOUBT:
        return likeliest, None

    def swapped(first: int, second: int) -> Any:
        other = best.copy()
        other[[first, second]] = best[[second, first]]
        return other

    is_clear = not any(lead(best, swapped(*pair)) < PROOF for pair in combinations(range(len(levels)), 2))
    return [levels[place] for place in np.argsort(best)], None if is_clear else _UNCLEAR


def _losses(spec: Spec, model: Model, table: pd.DataFrame, target: "pd.Series[Any]", name: str) -> Floats | None:
    """How far the model misses each row's target, when the row is given each code."""
    wording = Wording(spec, model.outcomes, model.outcomes)
    real = target.map({value: wording.real(plain(value)) for value in target.unique()})
    if real.isna().any():
        return None
    truth = real.to_numpy()[:, None] == np.array(model.outcomes) if model.outcomes else real.to_numpy(float)[:, None]

    def loss(level: Any) -> Floats:
        scores = model.scores(table.assign(**{name: pd.Series(level, table.index, table[name].dtype)}))
        misses = model.reading.choices(scores) != truth.argmax(axis=1) if model.outcomes else 0
        is_near = model.probabilistic or not model.outcomes
        return np.asarray(misses + is_near * ((scores - truth) ** 2).mean(axis=1))

    return np.column_stack(list(map(loss, table[name].cat.categories)))
