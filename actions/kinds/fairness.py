from dataclasses import replace
from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Decided, Facts, Reason, StandIn
from actions.explaining.reasons import as_reason, stand_ins
from actions.explaining.totals import blurred, rough
from actions.kinds.why import why
from actions.spec.labels import trait_of
from actions.understanding import mentions
from actions.understanding.question import Question
from actions.versions.study import judged
from ciu_core import Value, audit

MOST_FEATURES, MOST_GROUPS = 3, 6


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


def fairness(setting: Setting, question: Question) -> Facts:
    # Where nothing is protected, "is it legal?" is about the context of that name.
    if isinstance(setting, Case) and not setting.decider.protected and (contexts := question.named("context")):
        return why(replace(setting, asked_context=contexts[0].value), question)
    named = [name for name in mentions.features(setting, question, sure=True) if name in setting.decider.known]
    traits = {
        one.value: [n for n in setting.decider.known.names if trait_of(n) == one.value]
        for one in question.named("trait")
    }
    named = list(dict.fromkeys([*(name for names in traits.values() for name in names), *named]))
    missing = [trait for trait, names in traits.items() if not names and not named]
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
        groups = [one for one in setting.study.rates.get(name, ()) if one.count >= setting.smallest_group]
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
