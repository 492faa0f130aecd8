from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts, StandIn
from actions.explaining.reasons.ranking import MOST_REASONS, is_common, stand_ins
from actions.request import Request
from ciu_core import Value

READS = {"outcomes"}


class Definition(Facts):
    """A feature, or a concept, which has `members`."""

    name: str
    description: str | None
    members: list[str] = []
    is_used: bool = True
    stand_ins: list[StandIn] = []
    low: Value = None
    high: Value = None
    typical: Value = None
    levels: list[Value] = []
    special: list[Value] = []
    sources: list[str] = []


class Define(Facts):
    terms: list[str]
    """Words of the assistant's own."""
    definitions: list[Definition]
    outcomes: list[str]
    values: dict[str, Value]
    """Those of the decision in focus."""
    candidates: list[str] = []

    def noted(self) -> dict[str, Any]:
        return {"features": [one.name for one in self.definitions]}


def define(setting: Setting, request: Request) -> Define:
    names = request.features[:MOST_REASONS]
    inputs = setting.decision.inputs if isinstance(setting, Case) else {}
    return Define(
        terms=request.terms,
        definitions=[_definition(setting, name) for name in names],
        outcomes=request.outcomes,
        values={name: inputs[name] for name in names if name in inputs},
    )


def _definition(setting: Setting, name: str) -> Definition:
    spec, explainer = setting.decider.spec, setting.decider.explainer
    if concept := spec.concepts.get(name):
        return Definition(name=name, description=concept.description, members=concept.members)
    description = spec.features[name].description if name in spec.features else None
    if name not in explainer.space:
        return Definition(name=name, description=description, is_used=False, stand_ins=stand_ins(setting, name))
    feature, reference = explainer.space[name], explainer.reference
    levels = [level for level in feature.levels if is_common(setting, name, level)]
    return Definition(
        name=name,
        description=description,
        low=None if feature.levels else feature.decode(feature.low),
        high=None if feature.levels else feature.decode(feature.high),
        typical=None if feature.levels else reference.typical(name),
        levels=sorted(levels, key=lambda level: -reference.count(name, level)),
        special=list(map(feature.decode, feature.special_seen)),
        sources=list(explainer.derived[name].sources) if name in explainer.derived else [],
    )
