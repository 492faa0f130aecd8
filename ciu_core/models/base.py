"""A model, as the rest of the library sees it."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from ciu_core.errors import InputError
from ciu_core.models import columns as matching
from ciu_core.models.readings import Reading, first_reading, renamed, settle
from ciu_core.runners.base import Category, Runner
from ciu_core.runners.forests import Forest
from ciu_core.values import Floats, Value, name_of, plain

Trees = tuple[Forest, Callable[[pd.DataFrame], Floats]]


class Model:
    """`levels` declares categories, in their order, where the model has not recorded them.

    One that is `lenient` guesses where it would otherwise refuse: that such levels are in alphabetical order, and that
    `outcomes` are in the order of the model's own names. A `reading` that was found before saves finding it again.
    """

    def __init__(
        self,
        runner: Runner,
        outcomes: Sequence[Any] = (),
        levels: Mapping[str, Sequence[Value]] | None = None,
        *,
        lenient: bool = False,
        reading: Reading | None = None,
    ) -> None:
        self.runner, self.traits = runner, runner.traits
        self._names, self._levels, self._lenient = tuple(map(name_of, outcomes)), levels or {}, lenient
        self._is_settled = reading is not None
        self._read_as(reading or first_reading(self.traits))

    def _read_as(self, reading: Reading) -> None:
        self.reading = reading
        self.outcomes = renamed(reading.classes, self._names, lenient=self._lenient)
        """The classes or actions that are scored, in the order of the scores. A regressor has none."""
        self.probabilistic = reading.probabilistic
        """Whether the scores are probabilities, whose whole range is 0 to 1."""
        self.graded = reading.graded
        """False for a classifier that only names a class, whose scores are 1 for that class and 0 for the others."""
        self.cutoff = reading.cutoff and (self.outcomes[reading.cutoff[0]], reading.cutoff[1])
        """An outcome and the score from which the model itself picks it, if it has such a threshold built in."""

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that it takes, in order, if it knows them."""
        return self.traits.columns

    @property
    def algorithm(self) -> str | None:
        return self.traits.algorithm

    def inputs(self, columns: list[str]) -> list[str]:
        """Which of a table's columns the model takes, in its order."""
        if not self.columns and self.traits.width not in (None, len(columns)):
            raise InputError(
                f"the model was trained on {self.traits.width} unnamed columns, but the data has {len(columns)} beside "
                f"the target ({', '.join(columns)}); give just the model's columns, in their order"
            )
        return list(matching.named(self.traits, columns).values()) if self.columns else columns

    def categories_among(self, columns: Mapping[str, Callable[[], Sequence[Value]]]) -> dict[str, Category]:
        """Which of its inputs are categories. Each comes with a function that gives its distinct values."""
        found = matching.categories(self.traits, columns)
        for name, levels in self._levels.items():
            if name in columns and not (known := found.get(name, Category((name,), coded=True))).levels:
                found[name] = replace(known, levels=tuple(levels))
        return found

    def gap_codes(self, columns: Sequence[str]) -> dict[str, float]:
        """For each of its columns in which the model reads some number, such as -999, as a gap: that number."""
        names, codes = matching.named(self.traits, list(columns)), self.traits.gap_codes
        return {
            name: one.code
            for one in codes
            for key, name in names.items()
            if one.column in (None, key) and one.code is not None
        }

    def typed(self, inputs: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Category]]:
        """Its inputs with the categories in its own types and order, which no file records; and those categories."""
        found = self.categories_among({name: partial(_distinct, inputs, name) for name in inputs.columns})
        typed = {name: matching.typed(inputs[name], one, guess=self._lenient) for name, one in found.items()}
        return pd.DataFrame(
            {name: typed.get(name, inputs[name]) for name in inputs.columns}
        ) if typed else inputs, found

    def settled(self, reference: pd.DataFrame, *, has_cutoff: bool = False) -> "Model":
        """This model, with what can be learned only by running it: above all, how its scores give its own choices.

        That need not hold if the operator `has_cutoff` of their own.
        """
        model = copy.copy(self)
        model.runner = self.runner.meeting(reference)
        if not self._is_settled:
            model._read_as(settle(model.runner, reference, self._names, has_cutoff=has_cutoff))
        return model

    def trees(self) -> Trees | None:
        """For a tree ensemble: its splits, and the function from a table to the columns that they test."""
        forest = self.runner.forest()
        return (forest, self.runner.transform) if forest else None

    def scores(self, table: pd.DataFrame) -> Floats:
        """Always one finite column for each outcome, or one column for a regressor."""
        scores = self.reading.scores(self.runner.run(self.reading.output, table), len(table))
        if self.reading.is_overruled and self.traits.labels:
            return self.reading.overruled(scores, self.runner.run(self.traits.labels, table).values)
        return scores


def _distinct(table: pd.DataFrame, name: str) -> list[Value]:
    return list(map(plain, table[name].dropna().unique()))
