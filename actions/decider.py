"""One version of a decider, loaded: its spec, its model and its reference data."""

import json
import math
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property

import pandas as pd

from actions.labels import Labels, is_personal
from actions.spec import FeatureSpec, OutcomeSpec, Spec
from actions.spec.checks import SpecError, check, check_columns
from actions.spec.explainers import build
from ciu_core import Feature, InputError, Limit, Value
from ciu_core.features import name_of, plain
from ciu_core.models import Model

# A column with more levels than this holds names or codes, which would match ordinary words.
MOST_LINKED_LEVELS = 100


class Decider:
    def __init__(self, spec: Spec, model: Model, data: pd.DataFrame) -> None:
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
        levels = self.explainer.space[name].levels
        return {text: level for level in levels for text in (name_of(level), self.labels.value(name, level))}

    def level(self, name: str, text: str) -> Value:
        """The level of a category that one of the vocabulary's phrases stands for."""
        return self._level_names(name).get(text)

    @cached_property
    def vocabulary(self) -> dict[str, object]:
        """The words by which people may name this decider's features and outcomes."""
        spec, labels, space = self.spec, self.labels, self.explainer.space
        described = {**spec.features, **spec.concepts}
        return {
            "features": {
                name: [name, labels.feature(name), *(described[name].synonyms if name in described else ())]
                for name in dict.fromkeys([*space.names, *described])
            },
            "levels": {
                feature.name: list(self._level_names(feature.name))
                for feature in space.features
                if 0 < len(feature.levels) <= MOST_LINKED_LEVELS
            },
            "outcomes": {name: [*labels.outcome_names(name), *one.synonyms] for name, one in self.outcomes.items()},
            "nouns": [noun for noun in (spec.nouns.decision, spec.nouns.subject) if noun],
        }


def pack(data: pd.DataFrame) -> bytes:
    """Reference data as a version stores it: compressed JSON, which no change of library makes unreadable."""
    return zlib.compress(json.dumps({name: [plain(value) for value in data[name]] for name in data.columns}).encode())


def unpack(content: bytes) -> pd.DataFrame:
    return table_of(json.loads(zlib.decompress(content)))


def table_of(columns: Mapping[str, Sequence[Value]]) -> pd.DataFrame:
    """Columns in the types that pandas gives them on reading a file, which is how models are trained."""
    return pd.DataFrame({name: [math.nan if v is None else v for v in values] for name, values in columns.items()})
