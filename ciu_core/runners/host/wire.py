"""Messages between whybot and a model's process. The two may have other releases of NumPy and pandas, whose own
pickles would not load, so arrays and tables travel as their plain parts."""

from __future__ import annotations

import pickle
from typing import IO, Any

import numpy as np
import pandas as pd


def send(pipe: IO[bytes], message: Any) -> None:
    _Pickler(pipe, protocol=5).dump(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    return pickle.load(pipe)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            if value.dtype.kind == "O":
                return _objects, (value.shape, value.ravel().tolist())
            return np.ndarray, (value.shape, value.dtype.str, bytearray(np.ascontiguousarray(value).data))
        if isinstance(value, np.generic):
            return type(value.item()), (value.item(),)
        if isinstance(value, pd.DataFrame):
            names = value.columns.tolist()
            if all(dtype == np.float64 for dtype in value.dtypes):
                return _floats, (names, value.to_numpy())
            return _table, (names, [_parts(column.array) for _, column in value.items()])
        return NotImplemented


def _parts(column: Any) -> tuple[str, Any, Any]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "ordered" if column.ordered else "category", column.codes, column.categories.tolist()
    if column.dtype.kind in "biuf" and isinstance(column, pd.arrays.NumpyExtensionArray):
        return "numpy", column.to_numpy(), None
    codes, levels = column.factorize()
    return str(column.dtype), codes, levels.tolist()


def _objects(shape: tuple[int, ...], values: list[Any]) -> Any:
    return np.array(values, dtype=object).reshape(shape)


def _floats(names: list[str], values: Any) -> pd.DataFrame:
    return pd.DataFrame(values, columns=names, copy=False)


def _table(names: list[str], columns: list[tuple[str, Any, Any]]) -> pd.DataFrame:
    return pd.DataFrame({name: _column(*parts) for name, parts in zip(names, columns)}, copy=False)


def _column(kind: str, codes: Any, levels: Any) -> Any:
    if kind == "numpy":
        return codes
    if kind in ("category", "ordered"):
        return pd.Categorical.from_codes(codes, levels, kind == "ordered")
    if kind == "object" or (kind == "str" and not _HAS_TEXT_TYPE):
        return np.array([*levels, np.nan], dtype=object)[codes]
    return pd.array(levels, dtype=kind).take(codes, allow_fill=True)


# Text gets the type that this pandas gives it on reading a file, which is how the model was trained.
_HAS_TEXT_TYPE = str(pd.Series(["text"]).dtype) == "str"
