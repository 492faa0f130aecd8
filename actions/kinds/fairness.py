from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Decided, Facts, Reason, StandIn
from actions.explaining.groups.selection import not_for_group
from actions.explaining.groups.totals import blurred, rough
from actions.explaining.reasons.ranking import as_reason, features_in, stand_ins
from actions.request import Request
from actions.spec.labels import trait_of
from actions.versions.study import judged
from ciu_core import Value, audit

MOST_FEATURES, MOST_GROUPS = 3, 6
READS = {"where"}


class Rate(Facts):
    low: Value
    high: Value
    count: int
    rate: float
    """Of `Fairness.outcome`; for a regressor, the mean estimate."""


class Protected(Facts):
    feature: str
    is_used: bool
    here: Reason | None
    can_tip: bool
    stand_ins: list[StandIn]
    rates: list[Rate]


class Fairness(Facts):
    features: list[Protected]
    others: list[str]
    """Protected features that there was no room for."""
    not_on_record: list[str] = []
    """Characteristics that were asked about, and for which there is no column."""
    outcome: str | None
    reversals: list[audit.Reversal]
    score_of: str | None
    decision: Decided | None

    def noted(self) -> dict[str, Any]:
        return {"features": [one.feature for one in self.features[:1]]}


def fairness(setting: Setting, request: Request) -> Facts:
    known = setting.decider.known
    picked_by = list(dict.fromkeys(name for option in request.where for name in option))
    # The rates by one feature speak of any group that it picks out, but not of one that takes two.
    if len(picked_by) > 1:
        return not_for_group(setting, request)
    traits = {trait: [name for name in known.names if trait_of(name) == trait] for trait in request.traits}
    asked = (one for name in request.features for one in ([name] if name in known else features_in(setting, [name])))
    named = list(dict.fromkeys([*(name for names in traits.values() for name in names), *asked, *picked_by]))
    missing = [trait for trait, names in traits.items() if not names]
    found = examine(
        setting,
        named if named or missing else setting.decider.protected,
        MOST_FEATURES,
        reversals=not (named or missing),
    )
    return found.model_copy(update={"not_on_record": missing})


def examine(setting: Setting, names: list[str], most: int, *, reversals: bool = True) -> Fairness:
    decider = setting.decider
    case = setting if isinstance(setting, Case) and setting.is_explainable else None
    outcome = decider.favourable or (case.outcome if case else None) or next(reversed(decider.outcomes), None)

    def protected(name: str) -> Protected:
        is_used = name in decider.explainer.space
        groups = [one for one in setting.study.rates.get(name, ()) if one.count >= setting.allowance.smallest_group]
        return Protected(
            feature=name,
            is_used=is_used,
            here=as_reason(case, case.explanation[name]) if case and is_used else None,
            can_tip=bool(case and name in case.survey.tipping_features),
            stand_ins=stand_ins(setting, name),
            rates=[_rate(setting, one, outcome) for one in groups[:MOST_GROUPS]] if len(groups) > 1 else [],
        )

    return Fairness(
        features=list(map(protected, names[:most])),
        others=names[most:],
        outcome=outcome,
        reversals=setting.study.reversals if reversals else [],
        score_of=judged(decider),
        decision=Decided(**case.header) if case else None,
    )


def _rate(setting: Setting, group: audit.Group, outcome: str | None) -> Rate:
    rate = blurred(setting, group.outcomes[outcome] / group.count, group.count) if outcome else group.mean_score
    return Rate(low=group.low, high=group.high, count=rough(setting, group.count), rate=rate)
