"""Matching what a model records of its inputs with the columns of a table."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ciu_core.errors import InputError
from ciu_core.runners.base import Category, Column, Traits
from ciu_core.values import Value, find_name, name_of, plain


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name).strip("_")


def named(traits: Traits, columns: list[str]) -> dict[Column, str]:
    """The table's name for each column that the model speaks of."""
    if not traits.columns:
        return {**dict(enumerate(columns)), **{name: name for name in columns}}
    spare = [name for name in columns if traits.renames and name not in traits.columns]
    counts = Counter(map(_bare, spare))
    original = {_bare(name): name for name in spare if counts[_bare(name)] == 1}
    return {name: name if name in columns else original.get(_bare(name), name) for name in traits.columns}


def categories(traits: Traits, columns: Mapping[str, Callable[[], Sequence[Value]]]) -> dict[str, Category]:
    names, found, placed = named(traits, list(columns)), dict[str, Category](), set[str]()
    for one in dict.fromkeys(traits.categories):
        among = [names[key] for key in one.columns if names.get(key) in columns]
        if len(among) > 1:
            fits = {name: _fit(columns[name](), one.levels) for name in among if name not in placed}
            among = sorted((name for name in fits if fits[name][0]), key=lambda name: -sum(fits[name]))[:1]
            placed.update(among)
        for name in among:
            if one.sure or (_fit(columns[name](), one.levels)[0] == 1 if one.levels else not one.coded):
                found[name] = _joined(found.get(name, one), one)
    return found


def _joined(*views: Category) -> Category:
    """The members of a committee may each have met only some of the levels. One that goes by codes sets the order."""
    first, other = sorted(views, key=lambda one: not one.coded)
    if first.coded and not first.levels:
        return first
    return replace(first, levels=tuple(dict.fromkeys(first.levels + other.levels)))


def _as_levels(values: Sequence[Value], levels: Sequence[Value]) -> list[Value]:
    """Each value as the level that it spells, or None."""
    by_name = {name_of(level): level for level in reversed(levels)}
    names = list(by_name)

    def level(value: Value) -> Value:
        if name_of(value) in by_name:
            return by_name[name_of(value)]
        if isinstance(value, bool) and name_of(int(value)) in by_name and by_name[name_of(int(value))] == value:
            # Histogram boosting records a flag's levels as 0 and 1.
            return value
        place = find_name(value, names) if len(values) * len(names) < 10**6 else None
        return None if place is None else by_name[names[place]]

    return list(map(level, values))


def _fit(values: Sequence[Value], levels: Sequence[Value]) -> tuple[float, float]:
    """The share of the values that are levels, and of the levels that are among the values."""
    shared = sum(level is not None for level in _as_levels(values, levels))
    return shared / max(len(values), 1), shared / max(len(levels), 1)


def typed(column: "pd.Series[Any]", category: Category, *, guess: bool) -> "pd.Series[Any]":
    values = list(map(plain, column.dropna().unique()))
    is_text = all(isinstance(level, str) for level in category.levels) and (category.levels or not category.coded)
    spelled = [
        known if known is not None else name_of(value) if is_text and not isinstance(value, bool) else value
        for value, known in zip(values, _as_levels(values, category.levels), strict=True)
    ]
    own = column.dtype if isinstance(column.dtype, pd.CategoricalDtype) else None
    if any(
        isinstance(new, str) != isinstance(old, str) or new != old for new, old in zip(spelled, values, strict=True)
    ):
        column = column.astype(object).map(dict(zip(values, spelled, strict=True))).infer_objects()
    elif own is not None and not category.levels:
        return column
    if not category.coded:
        return column
    if not category.levels and not guess:
        raise InputError(
            f"{column.name}: the model knows this category's levels only by number, so give the column as a pandas "
            "category, with the levels in the order that it was trained with"
        )
    levels = dict.fromkeys([*category.levels, *sorted(spelled, key=lambda value: (isinstance(value, str), value))])
    return column.astype(object).astype(pd.CategoricalDtype(list(levels), own is not None and bool(own.ordered)))
