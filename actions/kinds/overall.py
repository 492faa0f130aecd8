from typing import Any, ClassVar

from actions.explaining.case import Setting
from actions.explaining.facts import Facts, Probing, StandIn
from actions.explaining.groups.reasons import asks_every_rule, weights
from actions.explaining.reasons.in_general import in_general
from actions.explaining.reasons.ranking import LEAST_SHARE, features_in, how_many, stand_ins
from actions.request import Request
from ciu_core import whole
from ciu_core.whole import population

MOST_FEATURES, MOST_INTERACTIONS = 5, 3


class Weight(Facts):
    feature: str
    importance: float
    influence: float
    contribution: float
    """Its mean size, by which features are ranked."""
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

    def picks(self) -> list[Request]:
        return [
            Request(kind="factor", features=[one.feature], is_of_many=True)
            for one in self.features
            if "features" in self.shows
        ]


def overall(setting: Setting, request: Request) -> Facts:
    decider, study, aspect = setting.decider, setting.study, request.aspect
    if request.features and aspect not in ("together", "rules"):
        name, *others = request.features
        return weights(setting, request) if others or name not in decider.known else in_general(setting, name)
    named = [name for name in request.features if name in decider.known]
    around = [one for name in named for one in study.rule_sets[1:] if one.around == name and one.rules]
    strengths, ruled_out = setting.deciders.strengths(setting.version_id), features_in(setting, request.fixed)
    effects = sorted(study.effects, key=lambda one: -strengths[one.feature])
    least = LEAST_SHARE * max(strengths.values())
    effects = effects[::-1] if aspect == "least" else [one for one in effects if strengths[one.feature] > least]
    effects = [one for one in effects if one.feature not in ruled_out]
    pairs = [one for one in study.interactions if set(named) <= set(one.features) or aspect != "together"]
    shows = {"together": ["interactions"], "rules": ["rules"]}.get(aspect or "")
    return Overall(
        features=[
            Weight(
                feature=one.feature,
                importance=one.importance,
                influence=one.influence,
                contribution=strengths[one.feature],
                stand_ins=[] if one.importance else stand_ins(setting, one.feature),
            )
            for one in effects[: how_many(request, MOST_FEATURES)]
        ],
        least_first=aspect == "least",
        interactions=pairs[:MOST_INTERACTIONS],
        rules=next(iter(around), study.rule_sets[0]),
        thirds=None if decider.outcomes else population.thirds(decider.explainer.decider),
        shows=shows or (["features"] if request.count else ["features", "interactions"]),
        not_around=[] if around else named,
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return (overall if asks_every_rule(request) else weights)(setting, request)
