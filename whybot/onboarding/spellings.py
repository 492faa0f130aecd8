"""How a model spells the levels that it does not record: as 1 or "01", True or "true", a gap or "NA".

A model overlooks a level that it has not met, or fails on it. So each spelling is tried, and that one is kept in which
it tells more values from nonsense.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ciu_core import InputError, ModelError
from ciu_core.models import Model
from ciu_core.reference import spread_out
from whybot.files.reference import Column, Spellings

ROWS, VALUES, MOST_TRIED = 12, 16, 30


def as_the_model_spells(model: Model, inputs: pd.DataFrame, others: Spellings) -> dict[str, Column]:
    """The columns for which one of the `others` is better than what `inputs` has."""
    runner = model.runner.meeting(inputs)

    def tried(table: pd.DataFrame) -> Any:
        try:
            given = runner.run(model.reading.output, model.typed(table)[0]).values
        except (InputError, ModelError):
            return None
        return None if pd.isna(given).any() else given

    # Those in which the usual reading has plainly changed something come first.
    evident = {name: spelt[0] for name, spelt in others.items() if _was_changed(inputs[name], spelt[0]).any()}
    suspects = {name: others[name] for name in islice(dict.fromkeys([*evident, *others]), MOST_TRIED)}
    telling = {name: _telling_rows(inputs[name], spelt[0]) for name, spelt in suspects.items()}
    sample = np.union1d(spread_out(len(inputs), ROWS), [rows[0] for rows in telling.values()])
    guesses = _guesses(evident, suspects, others)
    chosen = next((one for one in guesses if tried(inputs.assign(**one).iloc[sample]) is not None), None)
    if chosen is None:
        return {}

    for name, spelt in suspects.items():
        base, rows = inputs.assign(**chosen).iloc[spread_out(len(inputs), ROWS)], telling[name]

        def at_each(values: Column, base: pd.DataFrame = base, name: str = name) -> Any:
            table = pd.concat([base] * len(values), ignore_index=True)
            given = tried(table.assign(**{name: values.repeat(len(base)).reset_index(drop=True)}))
            return None if given is None else given.reshape(len(values), -1)

        ran = [(one, given) for one in (inputs[name], *spelt) if (given := at_each(one.iloc[rows])) is not None]
        if any(not np.array_equal(given, ran[0][1]) for _, given in ran[1:]):
            chosen[name] = _best([(one, _told_apart(given, at_each(_nonsense(one)))) for one, given in ran], rows)
        elif ran:
            chosen[name] = ran[0][0]
    return chosen


def _was_changed(read: Column, written: Column) -> Any:
    return written.notna() & (read.isna() | written.str.match(r"0\d") | (read.dtype.kind == "b"))


def _telling_rows(read: Column, written: Column) -> Any:
    """A row for each of some values, and first for those that were changed."""
    firsts = ~written.duplicated()
    order = np.argsort(~_was_changed(read, written)[firsts].to_numpy(), kind="stable")
    return np.flatnonzero(firsts)[order[:VALUES]]


def _guesses(evident: Mapping[str, Column], suspects: Spellings, others: Spellings) -> Iterator[dict[str, Column]]:
    """Spellings on which the model may at least run, the likeliest first."""
    yield {}
    yield dict(evident)
    for name, spelt in suspects.items():
        yield from ({**start, name: one} for start in ([{}, evident] if evident else [{}]) for one in spelt)
    yield from ({name: spelt[place] for name, spelt in others.items()} for place in (0, -1))


def _nonsense(column: Column) -> Column:
    return pd.Series([2 * column.abs().max() + 1 if column.dtype.kind in "iuf" else "no such level"])


def _told_apart(given: Any, at_nonsense: Any) -> Any:
    return np.ones(len(given), bool) if at_nonsense is None else (given != at_nonsense).any(axis=1)


def _best(spellings: list[tuple[Column, Any]], rows: Any) -> Column:
    """Each comes with which of these rows' values the model knows. Of text, only some levels may have a space."""
    best, known = max(spellings, key=lambda one: one[1].sum())
    for other, also in spellings if best.dtype.kind == "O" else ():
        mended = rows[also & ~known] if other.dtype.kind == "O" else rows[:0]
        best = best.replace(
            {
                old: new
                for old, new in zip(best.iloc[mended], other.iloc[mended], strict=True)
                if pd.notna(old) and pd.notna(new)
            }
        )
    return best
