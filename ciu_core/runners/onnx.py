"""ONNX models, with one input for the whole table or one for each column."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import ModelError
from ciu_core.runners.base import Category, Column, Runner, Traits
from ciu_core.values import name_of

_TYPES = {"float": np.float32, "double": np.float64, "int64": np.int64, "int32": np.int32, "bool": np.bool_}
_LABELS = ("tensor(int64)", "tensor(int32)", "tensor(string)", "tensor(bool)")


class Onnx(Runner):
    def __init__(self, session: Any) -> None:
        self._session, self._inputs = session, session.get_inputs()
        outputs, shape = session.get_outputs(), self._inputs[0].shape
        # A classifier gives its choices, and then its scores.
        labels = outputs[0].name if len(outputs) > 1 and outputs[0].type in _LABELS else None
        columns: list[Column] = [one.name for one in self._inputs] if len(self._inputs) > 1 else []
        width = None if columns else 1 if len(shape) == 1 else shape[-1] if isinstance(shape[-1], int) else None
        kinds = [one.type for one in self._inputs] * (width or 1)
        texts = [one for one, kind in zip(columns or range(width or 0), kinds) if kind == "tensor(string)"]
        self.traits = Traits(
            scores=(outputs[1 if labels else -1].name,),
            labels=labels,
            columns=tuple(map(str, columns)),
            renames=True,
            width=width,
            categories=tuple(Category((one,)) for one in texts),
        )

    def _run(self, output: str, table: pd.DataFrame) -> Any:
        parts = [table.iloc[:, [place]] for place in range(table.shape[1])] if self.traits.columns else [table]
        return self._session.run([output], {one.name: _tensor(part, one) for one, part in zip(self._inputs, parts)})[0]


def _tensor(table: pd.DataFrame, declared: Any) -> Any:
    kind = declared.type.removeprefix("tensor(").removesuffix(")")
    if kind == "string":
        # ONNX has no missing text; converters use the empty string.
        values = np.frompyfunc(lambda value: "" if pd.isna(value) else name_of(value), 1, 1)(table.to_numpy(object))
    elif kind in ("float", "double") or table.notna().all(axis=None):
        values = table.to_numpy(dtype=_TYPES[kind])
    else:
        raise ModelError(f"the model's input {declared.name} takes whole numbers, and no gap")
    return values.ravel() if len(declared.shape) == 1 else values
