"""The features together: rows as arrays of floats, and back as the table that the model takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.errors import InputError
from ciu_core.features import Feature
from ciu_core.one_hot import OneHot
from ciu_core.values import Floats, Indices, Value

Row: TypeAlias = "pd.DataFrame | pd.Series[Any] | Mapping[str, Any] | NDArray[Any]"


def differs(rows: Floats, x: Floats) -> NDArray[np.bool_]:
    """Which cells are not as in `x`. A gap is the same as a gap."""
    return np.asarray((rows != x) & ~(np.isnan(rows) & np.isnan(x)))


@dataclass(frozen=True)
class Space:
    features: tuple[Feature, ...]
    columns: tuple[str, ...]
    """What the model takes, in order."""
    one_hot: Mapping[str, OneHot]
    table_columns: tuple[str, ...] = ()
    """The columns of the reference table, in its own order, which is that of a row given as an array."""

    @cached_property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def is_category(self) -> NDArray[np.bool_]:
        return np.array([feature.kind == "category" for feature in self.features])

    @cached_property
    def is_integer(self) -> NDArray[np.bool_]:
        return np.array([feature.kind == "integer" for feature in self.features])

    @cached_property
    def lows(self) -> Floats:
        return np.array([feature.low for feature in self.features])

    @cached_property
    def highs(self) -> Floats:
        return np.array([feature.high for feature in self.features])

    @cached_property
    def _special(self) -> NDArray[np.complex128]:
        return np.array([p + 1j * code for p, one in enumerate(self.features) for code in one.special], dtype=complex)

    def amounts(self, values: Floats, positions: Indices | None = None) -> Floats:
        """Rows, or else values of the features at `positions`, with a gap in place of each special code."""
        if not len(self._special):
            return values
        if positions is not None:
            return np.where(np.isin(positions + 1j * values, self._special), np.nan, values)
        amounts = values.copy()
        for position in np.unique(self._special.real).astype(np.intp).tolist():
            amounts[..., position] = self.features[position].amounts(values[..., position])
        return amounts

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
            given = dict(zip(map(str, row.columns.tolist()), row.to_numpy(dtype=object)[0].tolist(), strict=True))
        elif isinstance(row, pd.Series | Mapping):
            given = {str(name): value for name, value in row.items()}
        elif isinstance(row, np.ndarray):
            given = dict(zip(self._array_columns(row), row.ravel().tolist(), strict=True))
        else:
            raise InputError(f"row: expected a one-row DataFrame, a Series or a dict, got {type(row).__name__}")
        for name, group in self.one_hot.items():
            if name not in given and all(column in given for column in group.columns.values()):
                given[name] = group.level(given)
        if missing := [name for name in self.names if name not in given]:
            raise InputError(f"no value for {', '.join(missing)}; a gap is written as null or None")
        if self.one_hot:
            return {name: self.read_value(name, given[name]) for name in self.names}
        return {feature.name: feature.read(given[feature.name]) for feature in self.features}

    def _array_columns(self, row: NDArray[Any]) -> tuple[str, ...]:
        """An array is a row of the table. The model's inputs alone will do if the two agree on their order."""
        table = self.table_columns or self.columns
        orders = [table, *[self.columns] * (tuple(name for name in table if name in self.columns) == self.columns)]
        for names in orders:
            if row.shape in ((len(names),), (1, len(names))):
                return names
        raise InputError(
            f"row: expected an array of the table's {len(table)} columns, in its order, got the shape {row.shape}; "
            "a one-row DataFrame, a Series or a dict is matched by name"
        )

    def read_value(self, name: str, value: Any) -> Value:
        read = self[name].read(value)
        if (group := self.one_hot.get(name)) and read not in (*group.columns, group.none_on):
            raise InputError(f"{name}: expected one of {', '.join(group.columns)}, got {read!r}")
        return read

    def encode(self, rows: Sequence[Mapping[str, Value]]) -> tuple["Space", Floats]:
        """Rows that were `read`, as a matrix, with a space that also holds any category that is new in them."""
        return self.encode_columns({name: [row[name] for row in rows] for name in self.names})

    def encode_columns(self, columns: Mapping[str, Sequence[Value]]) -> tuple["Space", Floats]:
        space, coded = self, [columns[name] for name in self.names]
        for position in np.flatnonzero(self.is_category).tolist():
            feature, values = self.features[position], coded[position]
            if new := [value for value in dict.fromkeys(values) if value is not None and value not in feature.codes]:
                feature = replace(feature, levels=(*feature.levels, *new))
                space = replace(space, features=(*space.features[:position], feature, *space.features[position + 1 :]))
            coded[position] = list(map(feature.codes.get, values))
        # NumPy reads None as NaN.
        return space, np.ascontiguousarray(np.array(coded, dtype=float).T)

    def changes(self, row: Floats, x: Floats) -> dict[str, Value]:
        """The values in which a row differs from `x`."""
        return {self.names[p]: self.features[p].decode(row[p]) for p in np.flatnonzero(differs(row, x)).tolist()}

    def encode_reference(self, table: Mapping[str, "pd.Series[Any]"]) -> Floats:
        """The table from which these features were inferred, as a matrix."""
        columns = [
            table[f.name].astype(object).map(f.codes) if f.kind == "category" else table[f.name] for f in self.features
        ]
        return np.column_stack([column.to_numpy(dtype=float, na_value=np.nan) for column in columns])

    @cached_property
    def _columns(self) -> "pd.Index[str]":
        return pd.Index(self.columns)

    @cached_property
    def _all_floats(self) -> bool:
        are_floats = all(feature.kind != "category" and feature.dtype == np.float64 for feature in self.features)
        return are_floats and tuple(self.names) == self.columns

    def frame(self, matrix: Floats) -> pd.DataFrame:
        """Encoded rows with the names, types and category order that the model was trained on."""
        if self._all_floats:
            return pd.DataFrame(matrix, columns=self._columns, copy=False)
        columns = {}
        for feature, codes in zip(self.features, matrix.T, strict=True):
            if group := self.one_hot.get(feature.name):
                for level, name in group.columns.items():
                    columns[name] = pd.array(codes == feature.codes.get(level, -1)).astype(group.dtypes[name])
            else:
                columns[feature.name] = feature.column(codes)
        return pd.DataFrame({name: columns[name] for name in self.columns}, copy=False)
