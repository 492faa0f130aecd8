"""The features together: rows as arrays of floats, and back as the table that the model takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ciu_core.errors import InputError
from ciu_core.features import Feature, Floats, Value

Row: TypeAlias = "pd.DataFrame | pd.Series[Any] | Mapping[str, Any]"


@dataclass(frozen=True)
class Space:
    features: tuple[Feature, ...]

    @cached_property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def __contains__(self, name: str) -> bool:
        return name in self._positions

    def __getitem__(self, name: str) -> Feature:
        return self.features[self.position(name)]

    def position(self, name: str) -> int:
        if name not in self:
            raise InputError(f"{name!r} is not a feature; the features are {', '.join(self.names)}")
        return self._positions[name]

    def read(self, row: Row) -> dict[str, Value]:
        """A row's values, matched by name and in the features' own types. Other columns are ignored."""
        if isinstance(row, pd.DataFrame):
            if len(row) != 1:
                raise InputError(f"row: expected one row, got a table of {len(row)}")
            given = dict(zip(map(str, row.columns), row.to_numpy(dtype=object)[0], strict=True))
        elif isinstance(row, pd.Series | Mapping):
            given = {str(name): value for name, value in row.items()}
        else:
            raise InputError(f"row: expected a one-row DataFrame, a Series or a dict, got {type(row).__name__}")
        if missing := [name for name in self.names if name not in given]:
            raise InputError(f"no value for {', '.join(missing)}; a gap is written as null or None")
        return {feature.name: feature.read(given[feature.name]) for feature in self.features}

    def encode(self, rows: Sequence[Mapping[str, Value]]) -> tuple["Space", Floats]:
        """Rows that were `read`, as a matrix, with a space that also holds any category that is new in them."""
        features = []
        matrix = np.empty((len(rows), len(self.features)))
        for position, feature in enumerate(self.features):
            values = [row[feature.name] for row in rows]
            if feature.kind == "category":
                new = [value for value in dict.fromkeys(values) if value is not None and value not in feature.codes]
                feature = replace(feature, levels=(*feature.levels, *new)) if new else feature
            matrix[:, position] = [feature.encode(value) for value in values]
            features.append(feature)
        same = all(new is old for new, old in zip(features, self.features, strict=True))
        return (self if same else replace(self, features=tuple(features))), matrix

    def encode_reference(self, table: pd.DataFrame) -> Floats:
        """The table from which these features were inferred, as a matrix."""
        columns = [
            table[f.name].astype(object).map(f.codes) if f.kind == "category" else table[f.name] for f in self.features
        ]
        return np.column_stack([column.to_numpy(dtype=float, na_value=np.nan) for column in columns])

    @cached_property
    def _columns(self) -> "pd.Index[str]":
        return pd.Index(self.names)

    @cached_property
    def _all_floats(self) -> bool:
        return all(feature.kind != "category" and feature.dtype == np.float64 for feature in self.features)

    def frame(self, matrix: Floats) -> pd.DataFrame:
        """Encoded rows with the names, types and category order that the model was trained on."""
        if self._all_floats:
            return pd.DataFrame(matrix, columns=self._columns, copy=False)
        return pd.DataFrame({f.name: f.column(matrix[:, i]) for i, f in enumerate(self.features)}, copy=False)
