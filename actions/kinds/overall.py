from typing import Any, ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Decided, Facts, Probing, StandIn
from actions.explaining.reasons import LEAST_SHARE, SMALLEST_GROUP, stand_ins
from actions.kinds.factor import Finding, finding
from actions.kinds.similar import similar
from actions.understanding import mentions
from actions.understanding.question import Question
from actions.versions.study import judged
from ciu_core import Value, whole
from ciu_core.whole import population

MOST_FEATURES, MOST_INTERACTIONS = 5, 3


class Weight(Facts):
    feature: str
    importance: float
    influence: float
    stand_ins: list[StandIn]


class Overall(Facts):
    rests_on: ClassVar[Probing] = "study"

    features: list[Weight]
    least_first: bool
    interactions: list[whole.Interaction]
    rules: whole.RuleSet
    thirds: list[float] | None
    """For a regressor, the estimates from which its rules' "middle" and "high" start."""
    shows: list[str]
    """Which of features, interactions and rules were asked for."""
    not_around: list[str]
    """Features that were named, and around which no rules were made."""

    def noted(self) -> dict[str, Any]:
        return {"topic": None if "rules" in self.shows else "overall"}


class Mean(Facts):
    value: Value
    score: float


class InGeneral(Facts):
    rests_on: ClassVar[Probing] = "study"
    kind: ClassVar[str] = "factor"

    feature: str
    is_used: bool
    stand_ins: list[StandIn] = []
    rank: int = 0
    score_of: str | None = None
    average: list[Mean] = []
    """Partial dependence: the mean score when every case is given each value."""
    own: Finding | None = None
    decision: Decided | None = None

    def noted(self) -> dict[str, Any]:
        return {"features": [self.feature]}


def overall(setting: Setting, question: Question) -> Facts:
    if isinstance(setting, Case) and {"typical", "unusual"} & set(question.cues):
        return similar(setting, question)
    decider, study = setting.decider, setting.study
    named = [name for name in mentions.features(setting, question, sure=True) if name in decider.known]
    wants_rules = "if_then" in question.cues or question.intent == "more" or bool(question.named("outcome"))
    if named and "together" not in question.cues and (question.intent == "factor" or "if_then" not in question.cues):
        return _in_general(setting, named[0])
    around = [one for name in named for one in study.rule_sets[1:] if one.around == name and one.rules]
    shows = (
        ["interactions"] if "together" in question.cues else ["rules"] if wants_rules else ["features", "interactions"]
    )
    least = LEAST_SHARE * study.effects[0].influence
    effects = (
        study.effects[::-1] if "least" in question.cues else [one for one in study.effects if one.influence > least]
    )
    pairs = [one for one in study.interactions if set(named) <= set(one.features) or "together" not in question.cues]
    return Overall(
        features=[
            Weight.model_validate(vars(one) | {"stand_ins": [] if one.importance else stand_ins(setting, one.feature)})
            for one in effects[:MOST_FEATURES]
        ],
        least_first="least" in question.cues,
        interactions=pairs[:MOST_INTERACTIONS],
        rules=next(iter(around), study.rule_sets[0]),
        thirds=None if decider.outcomes else population.thirds(decider.explainer.decider),
        shows=shows,
        not_around=[] if around else named,
    )


def _in_general(setting: Setting, name: str) -> InGeneral:
    decider, effects = setting.decider, setting.study.effects
    if name in decider.unused:
        return InGeneral(feature=name, is_used=False, stand_ins=stand_ins(setting, name))
    case = setting if isinstance(setting, Case) and setting.is_explainable else None
    explainer, rank = decider.explainer, [one.feature for one in effects].index(name)
    scored = judged(decider) or (case.judged if case and explainer.rule.classes else None)
    scored = scored or next(iter(explainer.rule.classes), None)
    column = population.columns(explainer.decider, scored)[0]
    is_open = explainer.space[name].kind != "category" or setting.scope.role == "staff"
    return InGeneral(
        feature=name,
        is_used=True,
        stand_ins=[] if effects[rank].importance else stand_ins(setting, name),
        rank=rank + 1,
        score_of=scored,
        average=[
            Mean(value=value, score=scores[column])
            for value, scores in zip(effects[rank].values, effects[rank].scores, strict=True)
            if is_open or explainer.reference.count(name, value) >= SMALLEST_GROUP
        ],
        own=finding(case, name) if case else None,
        decision=Decided(**case.header) if case else None,
    )
