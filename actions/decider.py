"""One version of a decider, loaded: its spec, its model and its reference data."""

import json
import math
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property

import pandas as pd

from actions.labels import Labels
from actions.spec import OutcomeSpec, Spec
from actions.spec.checks import check
from ciu_core import Cutoff, Explainer, Value
from ciu_core.features import plain
from ciu_core.models import Model

# A column with more levels than this holds names or codes, which would match ordinary words.
MOST_LINKED_LEVELS = 100


class Decider:
    def __init__(self, spec: Spec, model: Model, data: pd.DataFrame) -> None:
        check(spec, model, list(data.columns))
        self.spec = spec
        self.explainer = Explainer(
            model,
            data.drop(columns=[spec.target] if spec.target else []),
            concepts={name: concept.members for name, concept in spec.concepts.items()},
            cutoff=Cutoff(spec.cutoff.outcome, spec.cutoff.at_least) if spec.cutoff else None,
        )
        rule = self.explainer.rule
        described = {rule.outcomes[rule.position(name)]: outcome for name, outcome in spec.outcomes.items()}
        self.outcomes = {name: described.get(name, OutcomeSpec()) for name in rule.outcomes}
        self.favourable = next((name for name, outcome in self.outcomes.items() if outcome.favourable), None)
        self.labels = Labels(spec, self.outcomes)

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
                feature.name: [labels.value(feature.name, level) for level in feature.levels]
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
