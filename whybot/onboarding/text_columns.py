"""Columns of digits that a model takes as text. A function or a server cannot say which, so it is tried."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ciu_core import ModelError
from ciu_core.models import Model
from ciu_core.reference import spread_out

ROWS, MOST_TRIED = 100, 30


def taken_as_text(model: Model, inputs: pd.DataFrame, texts: Mapping[str, "pd.Series[Any]"]) -> list[str]:
    """`texts` has, as they were written, the columns of `inputs` that could be codes."""
    rows, runner = spread_out(len(inputs), ROWS), model.runner.meeting(inputs)
    sample = inputs.iloc[rows]

    def tried(names: Collection[str], table: pd.DataFrame = sample) -> Any:
        as_text = table.assign(**{name: texts[name].iloc[rows] for name in names})
        try:
            given = runner.run(model.reading.output, model.typed(as_text)[0]).values
        except ModelError:
            return None
        return None if pd.isna(given).any() else given

    padded = [name for name, column in texts.items() if column.str.match(r"0\d").any()]
    suspects = list(dict.fromkeys([*padded, *texts]))[:MOST_TRIED]
    if (as_numbers := tried([])) is None:
        guesses = [padded, *([*padded, name] for name in suspects if name not in padded), list(texts)]
        return next((names for names in guesses if names and tried(names) is not None), [])

    def is_text(name: str) -> bool:
        """As a number it is overlooked, like any level that the model has not met; as text it is not."""
        levelled = sample[name].where(sample[name].isna(), sample[name].max())
        if not np.array_equal(tried([], sample.assign(**{name: levelled})), as_numbers):
            return False
        return (as_text := tried([name])) is not None and not np.array_equal(as_text, as_numbers)

    return list(filter(is_text, suspects))
