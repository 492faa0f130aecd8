"""Columns that were one-hot encoded before the model. Together they are one feature, with one level on."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import InputError
from ciu_core.values import Value, find_name, plain

OTHER = "other"
"""The level of a row with no column on, as when the first level was dropped."""

# Unrelated flags may happen never to be on together. Believe otherwise only if chance would have done it this often.
LEAST_EXPECTED_CLASHES = 5


@dataclass(frozen=True)
class OneHot:
    name: str
    columns: dict[str, str]
    """The column of each level."""
    dtypes: dict[str, Any]

    @classmethod
    def of(cls, name: str, columns: Sequence[str], table: pd.DataFrame) -> "OneHot":
        if missing := [column for column in columns if column not in table]:
            raise InputError(f"one_hot {name!r}: the model has no column {missing[0]!r}")
        if not table[list(columns)].isin([0, 1]).all(axis=None) or table[list(columns)].sum(axis=1).max() > 1:
            raise InputError(f"one_hot {name!r}: expected columns of 0 and 1, with at most one on in each row")
        shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*columns, strict=False))
        prefix = re.sub(r"[^_=:]*$", "", "".join(letters[0] for letters in shared))
        levels = {column.removeprefix(prefix) or column: column for column in columns}
        return cls(name, levels, {column: table[column].dtype for column in columns})

    @property
    def none_on(self) -> str:
        return OTHER if OTHER not in self.columns else "none of these"

    def collapse(self, table: pd.DataFrame) -> "pd.Series[Any]":
        on = table[list(self.columns.values())].to_numpy(dtype=bool)
        return pd.Series(np.where(on.any(axis=1), np.array(list(self.columns))[on.argmax(axis=1)], self.none_on))

    def level(self, row: Mapping[str, Any]) -> Value:
        on = []
        for level, column in self.columns.items():
            flag = find_name(plain(row[column]), ["0", "1", "False", "True"])
            if flag is None:
                raise InputError(f"{column}: expected 0 or 1, got {row[column]!r}")
            on += [level] * (flag % 2)
        if len(on) > 1:
            raise InputError(f"{self.name}: expected one level to be on, got {', '.join(on)}")
        return on[0] if on else self.none_on


def detect(table: pd.DataFrame) -> dict[str, list[str]]:
    """Groups of 0-or-1 columns that share a prefix, as `pandas.get_dummies` makes them, and are never on together."""
    by_prefix = defaultdict(list)
    for name in table.columns:
        column = table[name]
        if column.dtype.kind in "biuf" and np.isin(column.to_numpy(dtype=float, na_value=np.nan), (0, 1)).all():
            for separator in re.finditer(r"(?<=.)[_=:](?=.)", name):
                by_prefix[name[: separator.start()]].append(name)
    groups: dict[str, list[str]] = {}
    taken: set[str] = set()
    for prefix, columns in sorted(by_prefix.items(), key=lambda item: (-len(item[1]), -len(item[0]))):
        if len(columns) < 2 or prefix in table or taken & set(columns):
            continue
        on = table[columns].to_numpy(dtype=float)
        shares = on.mean(axis=0)
        clashes = len(table) * (shares.sum() ** 2 - (shares**2).sum()) / 2
        counts = on.sum(axis=1)
        if counts.max() == 1 and (counts.min() == 1 or clashes >= LEAST_EXPECTED_CLASHES):
            groups[prefix] = columns
            taken.update(columns)
    return groups
