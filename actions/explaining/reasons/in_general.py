"""How one feature acts across all cases."""

from typing import Any, ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Decided, Facts, Probing, StandIn
from actions.explaining.reasons.findings import Finding, finding
from actions.explaining.reasons.ranking import is_common, stand_ins
from actions.versions.study import judged
from ciu_core import Value
from ciu_core.whole import population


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


def in_general(setting: Setting, name: str) -> InGeneral:
    decider, effects = setting.decider, setting.study.effects
    if name in decider.unused:
        return InGeneral(feature=name, is_used=False, stand_ins=stand_ins(setting, name))
    case = setting if isinstance(setting, Case) and setting.is_explainable else None
    explainer, effect = decider.explainer, next(one for one in effects if one.feature == name)
    scored = judged(decider) or (case.judged if case and explainer.rule.classes else None)
    scored = scored or next(iter(explainer.rule.classes), None)
    column = population.columns(explainer.decider, scored)[0]
    return InGeneral(
        feature=name,
        is_used=True,
        stand_ins=[] if effect.importance else stand_ins(setting, name),
        rank=list(setting.deciders.strengths(setting.version_id)).index(name) + 1,
        score_of=scored,
        average=[
            Mean(value=value, score=scores[column])
            for value, scores in zip(effect.values, effect.scores, strict=True)
            if is_common(setting, name, value)
        ],
        own=finding(case, name) if case else None,
        decision=Decided(**case.header) if case else None,
    )
