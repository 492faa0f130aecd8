from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts, StandIn
from actions.explaining.reasons import MOST_REASONS, SMALLEST_GROUP, stand_ins
from actions.understanding import mentions
from actions.understanding.question import Question
from ciu_core import Value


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
    candidates: list[str]

    def noted(self) -> dict[str, Any]:
        return {"features": [one.name for one in self.definitions]}


def define(setting: Setting, question: Question) -> Define:
    terms = list(dict.fromkeys(mention.value for mention in question.named("term")))
    named = mentions.outcomes(setting, question)
    outcomes = list(dict.fromkeys([*named.affirmed, *named.denied]))
    # A word of ours or an outcome's name outranks a feature that merely resembles it.
    is_settled = bool(terms or outcomes) and all(one.partial for one in question.named("feature"))
    names = [] if is_settled else mentions.in_view(setting, question)[:MOST_REASONS]
    inputs = setting.decision.inputs if isinstance(setting, Case) else {}
    return Define(
        terms=terms if is_settled or not names else [],
        definitions=[_definition(setting, name) for name in names],
        outcomes=[] if names else outcomes,
        values={name: inputs[name] for name in names if name in inputs},
        candidates=mentions.features(setting, question, sure=False)[:3],
    )


def _definition(setting: Setting, name: str) -> Definition:
    spec, explainer = setting.decider.spec, setting.decider.explainer
    if concept := spec.concepts.get(name):
        return Definition(name=name, description=concept.description, members=concept.members)
    description = spec.features[name].description if name in spec.features else None
    if name not in explainer.space:
        return Definition(name=name, description=description, is_used=False, stand_ins=stand_ins(setting, name))
    feature, reference = explainer.space[name], explainer.reference
    levels = [
        level
        for level in feature.levels
        if setting.scope.role == "staff" or reference.count(name, level) >= SMALLEST_GROUP
    ]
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
