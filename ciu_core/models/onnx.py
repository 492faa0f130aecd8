"""ONNX models, with one input for the whole table or one for each column."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.models.base import Model
from ciu_core.models.function import Function
from ciu_core.values import name_of

_TYPES = {"float": np.float32, "double": np.float64, "int64": np.int64, "int32": np.int32, "bool": np.bool_}


class Onnx(Function):
    loses_spaces = True

    def __init__(self, session: Any, outcomes: Sequence[Any] = ()) -> None:
        super().__init__(lambda table: self._run(table)[-1], outcomes)
        self._session = session
        self._inputs = session.get_inputs()
        self.columns = tuple(one.name for one in self._inputs) if len(self._inputs) > 1 else ()

    def settled(self, reference: pd.DataFrame) -> Model:
        model = super().settled(reference)
        outputs = self._run(reference)
        # A classifier gives its choices and then its scores; the choices show which score is whose.
        if not self.outcomes and len(outputs) == 2 and isinstance(outputs[1], np.ndarray) and outputs[1].ndim == 2:
            named = dict(zip(outputs[1].argmax(axis=1).tolist(), map(name_of, np.ravel(outputs[0])), strict=True))
            model.outcomes = tuple(named.get(place, f"class {place}") for place in range(outputs[1].shape[1]))
        return model

    def _run(self, table: pd.DataFrame) -> list[Any]:
        parts = [table.iloc[:, [place]] for place in range(table.shape[1])] if self.columns else [table]
        feed = {one.name: _tensor(part, one) for one, part in zip(self._inputs, parts, strict=True)}
        return list(self._session.run(None, feed))


def _tensor(table: pd.DataFrame, declared: Any) -> Any:
    kind = declared.type.removeprefix("tensor(").removesuffix(")")
    if kind == "string":
        # ONNX has no missing text; converters use the empty string.
        values = table.astype(object).map(lambda value: "" if pd.isna(value) else name_of(value)).to_numpy(dtype=object)
    else:
        values = table.to_numpy(dtype=_TYPES[kind])
    return values.ravel() if len(declared.shape) == 1 else values
