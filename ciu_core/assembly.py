"""From a model, a table and the operator's settings to a checked `Decider`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu_core import derived as derivation
from ciu_core.case import Decider
from ciu_core.derived import Derived
from ciu_core.errors import InputError, about
from ciu_core.features import Feature
from ciu_core.models import Model
from ciu_core.one_hot import OneHot, detect
from ciu_core.reference import Reference, spread_out
from ciu_core.rule import Bands, Cutoff, HardRule, Rule
from ciu_core.space import Space


def as_table(data: Any) -> pd.DataFrame:
    """The data with text for its column names; those of an array are "0", "1", and so on."""
    if not isinstance(data, pd.DataFrame | np.ndarray) or data.ndim != 2:
        raise InputError(f"data: expected a DataFrame or a two-dimensional array, got {type(data).__name__}")
    table = pd.DataFrame(data).rename(columns=str).reset_index(drop=True)
    if table.columns.has_duplicates:
        raise InputError(f"data: more than one column is named {table.columns[table.columns.duplicated()][0]!r}")
    return table


def model_table(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    names = model.inputs(list(table.columns))
    if missing := [name for name in names if name not in table]:
        listed = ", ".join(missing[:12]) + (f" and {len(missing) - 12} more" if len(missing) > 12 else "")
        is_encoded = any(name.startswith(f"{column}_") for name in missing for column in table.columns)
        hint = "; it was trained on encoded columns, so give those, or a pipeline that includes the encoding"
        raise InputError(f"data: the model needs columns that the table lacks: {listed}{hint if is_encoded else ''}")
    return table[names]


def build_decider(
    model: Model,
    table: pd.DataFrame,
    cutoff: Cutoff | Bands | None,
    rules: Sequence[HardRule],
    derived: Mapping[str, Derived],
    one_hot: Mapping[str, Sequence[str]] | None,
    special: Mapping[str, Collection[float]],
    most_probes: int | None,
    most_scored: int,
) -> Decider:
    for name, most in (("most_probes", most_probes), ("most_scored", most_scored)):
        if most is not None and (not isinstance(most, int | np.integer) or most < 1):
            raise InputError(f"{name}: expected a whole number above 0, got {most!r}")
    if table.empty:
        raise InputError("data: the reference table is empty")
    inputs, categories = model.typed(model_table(model, table))
    groups = []
    for name, members in (detect(inputs) if one_hot is None else one_hot).items():
        with about("one_hot", name):
            groups.append(OneHot.of(name, members, inputs))
    group_of = {column: group for group in groups for column in group.columns.values()}
    columns = {name: inputs[name] for name in inputs.columns if name not in group_of}
    columns |= {group.name: group.collapse(inputs) for group in groups}
    # A source of a derived feature, or what a rule tests, is a feature even if the model never sees it.
    needed: dict[str, tuple[str | int, ...]] = {
        s: ("derived", name) for name, one in derived.items() for s in (name, *one.sources)
    }
    needed |= {one.feature: ("rules", place) for place, rule in enumerate(rules) for one in rule.conditions}
    for name in (name for name in needed if name not in columns):
        with about(*needed[name]):
            if name not in table or name in group_of:
                raise InputError(f"expected a feature or another column of the data, got {name!r}")
        columns[name] = table[name]
    for name, codes in special.items():
        with about("special", name):
            if name not in columns and name not in table:
                raise InputError(f"expected special codes for a feature or another column of the data, got {name!r}")
            if isinstance(codes, str) or not isinstance(codes, Collection):
                raise InputError(f"{name}: expected a list of special codes, got {codes!r}")
    gap_codes = model.gap_codes(list(inputs.columns))

    def feature(name: str) -> Feature:
        with about(*(("special", name) if name in special else ())):
            codes = list(special[name]) if name in special else None
            levels = categories[name].levels if name in categories else None
            return Feature.infer(name, columns[name], levels, codes, gap_codes.get(name))

    by_name = {group.name: group for group in groups}
    space = Space(tuple(map(feature, columns)), tuple(inputs.columns), by_name, tuple(table.columns))

    rows = space.encode_reference(columns)
    scored = rows[spread_out(len(rows), most_scored)]
    model = model.settled(space.frame(scored), has_cutoff=cutoff is not None)
    lines: dict[tuple[str, ...], float] = {(): cutoff.at_least} if isinstance(cutoff, Cutoff) else {}
    lines |= {(name,): line for name, line in cutoff.at_least.items()} if isinstance(cutoff, Bands) else {}
    for key, line in lines.items():
        with about("cutoff", "at_least", *key):
            if model.probabilistic and not 0 <= line <= 1:
                raise InputError(f"expected a probability from 0 to 1 (70% is 0.7), got {line:g}")
    rule = Rule.checked(model.outcomes, cutoff or (Cutoff(*model.cutoff) if model.cutoff else None), rules)
    reference = Reference(space, rows, scored, model)
    for place, one in enumerate(rules):
        # A condition that does not fit its feature should fail now.
        with about("rules", place):
            one.holds(space, scored[:1])
    return Decider(model, rule, space, reference, derivation.resolve(derived, space, rows), most_probes)
