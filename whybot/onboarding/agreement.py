"""Whether whybot's outcomes are the model's own. If they are not, every answer would be about another decision."""

import numpy as np
import pandas as pd

from ciu_core import Explainer, ModelError
from ciu_core.assembly import model_table
from ciu_core.models.readings import places
from ciu_core.reference import spread_out
from ciu_core.values import Floats, Indices, name_of
from ciu_core.whole.population import whole_range

ALONE = 6
# As a share of the scores' range. A batch of another size may be added up in another order.
TOLERANCE = 0.001


def check(explainer: Explainer, data: pd.DataFrame, *, has_cutoff: bool) -> None:
    model, reference = explainer.model, explainer.reference
    table, categories = model.typed(model_table(model, data))
    for name, category in categories.items():
        if category.levels and table[name].notna().any() and not table[name].isin(category.levels).any():
            known, given = (
                ", ".join(map(name_of, one[:5])) for one in (category.levels, table[name].dropna().unique())
            )
            raise ModelError(f"it knows none of the values in {name}: it has {known}, and the data has {given}")
    rows = spread_out(len(table), len(reference.scores))
    table = table.iloc[rows].reset_index(drop=True)

    # Alone, a row with a gap is a table with an empty column.
    with_gaps = np.flatnonzero(table.isna().any(axis=1))
    chosen = np.union1d(spread_out(len(table), ALONE), with_gaps[spread_out(len(with_gaps), ALONE // 2)])
    alone = np.vstack(
        [explainer.decider.model.scores(explainer.space.frame(reference.scored_rows[[p]])) for p in chosen]
    )
    if len(odd := _differing(explainer, alone, reference.scores[chosen])):
        raise ModelError(
            f"it scores row {rows[chosen[odd[0]]] + 1} of the data otherwise when that row comes alone. So it is "
            "random, or it learns something from each batch, such as a mean or the levels of a category, that it "
            "should have kept from its training"
        )

    if model.traits.labels and not has_cutoff:
        own = places(model.runner.run(model.traits.labels, table).values, model.reading.classes)
        odd = np.flatnonzero(own != explainer.rule.by_score(reference.scores))
    else:
        odd = _differing(explainer, model.scores(table), reference.scores)
    if len(odd):
        raise ModelError(
            f"for {len(odd):,} of {len(table):,} rows, such as row {rows[odd[0]] + 1}, its own `predict` does not give "
            "the result that whybot would log. It may be random, or go by digits or a type that the table does not keep"
        )


def _differing(explainer: Explainer, first: Floats, second: Floats) -> Indices:
    return np.flatnonzero(np.abs(first - second).max(axis=1) > TOLERANCE * whole_range(explainer.decider))
