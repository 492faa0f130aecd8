"""One version of a decider, loaded: its spec, its model and its reference data."""

import json
import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import starmap
from typing import Any

import numpy as np
import pandas as pd

from actions.cases import Cases
from actions.labels import Labels, is_personal
from actions.spec import FeatureSpec, OutcomeSpec, Spec
from actions.spec.checks import SpecError, check, check_columns
from actions.spec.explainers import build, build_causes, build_output
from ciu_core import Feature, InputError, Limit, Value
from ciu_core.features import find_name, name_of, plain
from ciu_core.models import Model
from ciu_core.space import Space

# A column with more levels than this holds names or codes, which would match ordinary words.
MOST_LINKED_LEVELS = 100


HELD_OUT = "held_out"


def output_key(context: str) -> str:
    return f"output:{context}"


class Decider:
    def __init__(
        self, spec: Spec, model: Model, data: pd.DataFrame, attachments: Mapping[str, bytes] | None = None
    ) -> None:
        check_columns(spec, model, list(data.columns))
        self.spec = spec
        self.explainer = build(spec, model, data)
        check(spec, self.explainer, list(data.columns))
        rule = self.explainer.rule
        described = {rule.outcomes[rule.position(name)]: outcome for name, outcome in spec.outcomes.items()}
        self.outcomes = {name: described.get(name, OutcomeSpec()) for name in rule.outcomes}
        self.favourable = next((name for name, outcome in self.outcomes.items() if outcome.favourable), None)
        self.labels = Labels(spec, self.outcomes, rule.classes)
        self.limits = {feature.name: self._limit(feature) for feature in self.explainer.space.features}
        self.causes = build_causes(spec, self.explainer)
        self._data, self._attachments = data, attachments or {}
        self.outputs = {
            name: build_output(spec, name, self._attachments[output_key(name)], self.explainer)
            for name, context in spec.contexts.items()
            if context.output
        }

    @cached_property
    def unused(self) -> dict[str, "pd.Series[Any]"]:
        """The columns that the spec lists and that have no part in the decision."""
        names = [name for name in self.spec.features if name not in self.explainer.space and name != self.spec.target]
        return {name: numbers_if_all(self._data[name]) for name in names}

    @cached_property
    def known(self) -> Space:
        """The features, and then the unused columns."""
        space = self.explainer.space
        return replace(space, features=(*space.features, *starmap(Feature.infer, self.unused.items())))

    @cached_property
    def protected(self) -> list[str]:
        """Those that the spec declares come first, and then those that only their names suggest."""
        declared = [name for name, one in self.spec.features.items() if one.protected and name in self.known]
        undeclared = [
            name for name in self.known.names if self.spec.features.get(name, FeatureSpec()).protected is None
        ]
        return sorted(declared, key=lambda name: name not in self.unused) + list(filter(is_personal, undeclared))

    @cached_property
    def reference(self) -> Cases:
        space = Space(self.known.features[len(self.explainer.space.features) :], (), {})
        extra = [space.encode_reference(self.unused)] if self.unused else []
        actual = list(map(plain, self._data[self.spec.target])) if self.spec.target else []
        return Cases(self.known, np.hstack([self.explainer.reference.rows, *extra]), actual)

    @cached_property
    def held_out(self) -> pd.DataFrame | None:
        return unpack(self._attachments[HELD_OUT]) if HELD_OUT in self._attachments else None

    @cached_property
    def held_out_cases(self) -> Cases | None:
        if self.held_out is None or self.spec.target is None:
            return None
        return Cases.of(
            self.explainer.space, self.known, records(self.held_out), list(map(plain, self.held_out[self.spec.target]))
        )

    def real(self, actual: Value) -> str | float | None:
        """What really happened, as one of the model's classes or a regressor's number; none if it is neither."""
        classes = self.explainer.rule.classes
        if actual is None:
            return None
        if not classes:
            number = pd.to_numeric(actual, errors="coerce")
            return float(number) if math.isfinite(number) else None
        spellings = (classes, [self.labels.class_name(name) for name in classes])
        return next((classes[place] for names in spellings if (place := find_name(actual, names)) is not None), None)

    def _limit(self, feature: Feature) -> Limit:
        given = self.spec.features.get(feature.name) or FeatureSpec()
        # Where the spec does not say, it is safer never to tell someone to be younger.
        protected = is_personal(feature.name) if given.protected is None else given.protected
        limit = Limit("never" if protected else given.change, given.min, given.max, given.step)
        try:
            limit.check(feature)
        except InputError as error:
            raise SpecError(("features", feature.name), str(error).removeprefix(f"{feature.name}: ")) from None
        return limit

    def _level_names(self, name: str) -> dict[str, Value]:
        levels = self.known[name].levels
        return {text: level for level in levels for text in (name_of(level), self.labels.value(name, level))}

    def level(self, name: str, text: str) -> Value:
        """The level of a category that one of the vocabulary's phrases stands for."""
        return self._level_names(name).get(text)

    @cached_property
    def vocabulary(self) -> dict[str, object]:
        """The words by which people may name this decider's features and outcomes."""
        spec, labels, space = self.spec, self.labels, self.known
        described = {**spec.features, **spec.concepts}
        return {
            "features": {
                name: [name, labels.feature(name), *(described[name].synonyms if name in described else ())]
                + [context.labels[name] for context in spec.contexts.values() if name in context.labels]
                for name in dict.fromkeys([*space.names, *described])
            },
            "levels": {
                feature.name: list(self._level_names(feature.name))
                for feature in space.features
                if 0 < len(feature.levels) <= MOST_LINKED_LEVELS
            },
            "outcomes": {name: [*labels.outcome_names(name), *one.synonyms] for name, one in self.outcomes.items()},
            "contexts": {name: [labels.context(name), *one.synonyms] for name, one in spec.contexts.items()},
            "nouns": [noun for noun in (spec.nouns.decision, spec.nouns.subject) if noun],
        }


def numbers_if_all(column: "pd.Series[Any]") -> "pd.Series[Any]":
    numbers = pd.to_numeric(column, errors="coerce")
    return numbers if np.isfinite(numbers).sum() == column.notna().sum() else column


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]


def pack(data: pd.DataFrame) -> bytes:
    """Reference data as a version stores it: compressed JSON, which no change of library makes unreadable."""
    return zlib.compress(json.dumps({name: [plain(value) for value in data[name]] for name in data.columns}).encode())


def unpack(content: bytes) -> pd.DataFrame:
    return table_of(json.loads(zlib.decompress(content)))


def table_of(columns: Mapping[str, Sequence[Value]]) -> pd.DataFrame:
    """Columns in the types that pandas gives them on reading a file, which is how models are trained."""
    return pd.DataFrame({name: [math.nan if v is None else v for v in values] for name, values in columns.items()})
