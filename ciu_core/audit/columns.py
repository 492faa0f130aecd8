"""A column that goes with the reference data, whether or not the model takes it."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from ciu_core.errors import InputError
from ciu_core.explainer import Explainer
from ciu_core.features import Feature
from ciu_core.reference import spread_out
from ciu_core.space import Space
from ciu_core.values import Floats


def beside(
    explainer: Explainer, column: "str | pd.Series[Any]", special: Collection[float] | None
) -> tuple[Feature, Floats]:
    """The column as a feature, and its value for each scored reference row. `special` are a Series' codes."""
    reference = explainer.reference
    if isinstance(column, str):
        return explainer.space[column], reference.scored_rows[:, explainer.space.position(column)]
    if len(column) != len(reference.rows):
        raise InputError(
            f"column: expected a value for each of {len(reference.rows)} reference rows, got {len(column)}"
        )
    feature = Feature.infer(str(column.name), column, special=special)
    codes = Space((feature,), (), {}).encode_reference({feature.name: column})[:, 0]
    return feature, codes[spread_out(len(codes), len(reference.scored_rows))]
