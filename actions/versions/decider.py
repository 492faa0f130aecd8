"""One version of a decider, loaded: its spec, its model and its reference data."""

import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from propcache.api import cached_property
from pydantic_core import from_json, to_json

from actions.spec import FeatureSpec, Spec, waiting
from actions.spec.checks import SpecError, check, check_columns, check_scales
from actions.spec.explainers import build, build_causes, build_output, spec_codes
from actions.spec.labels import is_personal
from actions.spec.wording import Wording
from actions.versions.population import Cases
from ciu_core import Feature, InputError, Limit, Value
from ciu_core.features import LONGEST_EXACT
from ciu_core.models import Model
from ciu_core.space import Space
from ciu_core.values import name_of, plain

# A column with more levels than this holds names or codes, which would match ordinary words.
MOST_LINKED_LEVELS = 100


class Decider(Wording):
    """`outputs` are the models by which contexts judge, and `settings` those of `Explainer` that no spec has.

    The spec of a version that `is_stored` was checked when it was added, and is not refused by a later check.
    """

    def __init__(
        self,
        spec: Spec,
        model: Model,
        data: pd.DataFrame,
        held_out: Callable[[], pd.DataFrame | None] = lambda: None,
        outputs: Mapping[str, Model] | None = None,
        *,
        is_stored: bool = False,
        **settings: Any,
    ) -> None:
        check_columns(spec, model, list(data.columns))
        self.explainer = build(spec, model, data, **settings)
        if not is_stored:
            check(spec, self.explainer, list(data.columns))
        super().__init__(spec, self.explainer.rule.classes, self.explainer.rule.outcomes)
        self.labels = self.labels.knowing(self.explainer.space.features)
        self.limits = {feature.name: self._limit(feature) for feature in self.explainer.space.features}
        self.causes = build_causes(spec, self.explainer)
        self._data, self._held_out = data, held_out
        if not is_stored:
            check_scales(spec, self.known)
        self.outputs = {
            name: build_output(spec, name, one, self.explainer, **settings) for name, one in (outputs or {}).items()
        }

    @cached_property
    def unused(self) -> dict[str, "pd.Series[Any]"]:
        """The columns that the spec lists and that have no part in the decision."""
        names = [name for name in self.spec.features if name not in self.explainer.space and name != self.spec.target]
        return {name: numbers_if_all(self._data[name]) for name in names}

    @cached_property
    def known(self) -> Space:
        """The features, and then the unused columns."""
        space, codes = self.explainer.space, spec_codes(self.spec)
        unused = (Feature.infer(name, column, special=codes.get(name)) for name, column in self.unused.items())
        return replace(space, features=(*space.features, *unused))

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
        return self._held_out()

    @cached_property
    def held_out_cases(self) -> Cases | None:
        if self.held_out is None or self.spec.target is None:
            return None
        return Cases.of(
            self.explainer.space, self.known, records(self.held_out), list(map(plain, self.held_out[self.spec.target]))
        )

    def try_out(self) -> None:
        """Explain one reference row, so that a model which cannot be probed fails now and not in a conversation."""
        row = zip(self.explainer.space.features, self.explainer.reference.rows[0], strict=True)
        self.explainer.explain({feature.name: feature.decode(code) for feature, code in row})

    def _limit(self, feature: Feature) -> Limit:
        given = self.spec.features.get(feature.name) or FeatureSpec()
        # Where the spec does not say, it is safer never to tell someone to be younger.
        protected = is_personal(feature.name) if given.protected is None else given.protected
        is_settled = protected or (given.change == "any" and waiting.is_past_date(feature.name, given))
        limit = Limit("never" if is_settled else given.change, given.min, given.max, given.step)
        if waiting.grows_with_time(feature.name, given) and (given.grows_with_time or feature.kind != "category"):
            if (unit := waiting.unit_of_time(feature.name, given)) is None:
                raise SpecError(("features", feature.name), "expected a `unit` of years, months, weeks or days")
            change = "up" if limit.change == "any" else limit.change
            limit = replace(limit, change=change, year=waiting.IN_A_YEAR[unit] / given.scale)
        try:
            limit.check(feature)
        except InputError as error:
            raise SpecError(("features", feature.name), str(error).removeprefix(f"{feature.name}: ")) from None
        return limit

    def _level_names(self, name: str) -> dict[str, Value]:
        # Stored vocabularies may have a code as an amount, with separators.
        labels, levels = (self.labels, self.labels.knowing(())), self.known[name].levels
        return {text: one for one in levels for text in (name_of(one), *(by.value(name, one) for by in labels))}

    def level(self, name: str, text: str) -> Value:
        """The level of a category that one of the vocabulary's phrases stands for."""
        return self._level_names(name).get(text)

    @property
    def outline(self) -> dict[str, Any]:
        """What a version stores for the day that its model no longer loads."""
        names = {"classes": self.classes, "outcomes": self.outcomes, "features": self.explainer.space.names}
        return {**{key: list(one) for key, one in names.items()}, "vocabulary": self._vocabulary()}

    def _vocabulary(self) -> dict[str, object]:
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
    return zlib.compress(to_json({name: _values(data[name]) for name in data.columns}, inf_nan_mode="null"), 1)


def _values(column: "pd.Series[Any]") -> list[Value]:
    return column.tolist() if column.dtype.kind in "biuf" else list(map(plain, column.tolist()))


def unpack(content: bytes) -> pd.DataFrame:
    """In the types that pandas gives columns on reading a file, which is how models are trained."""
    return pd.DataFrame({name: with_nan(values) for name, values in from_json(zlib.decompress(content)).items()})


def with_nan(values: Sequence[Value]) -> Any:
    if None not in values:
        return values
    # Beside a gap, pandas would make a float of a long code, and lose its last digits.
    is_long = any(type(value) is int and abs(value) >= LONGEST_EXACT for value in values)
    filled = [math.nan if value is None else value for value in values]
    return np.array(filled, dtype=object) if is_long else filled
