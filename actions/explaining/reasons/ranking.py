"""Which features count as reasons."""

from collections.abc import Iterable

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Reason, StandIn, Unmasked
from actions.request import Request
from ciu_core import Attribution, Explainer, Explanation, Value
from ciu_core.explanation import LEAST_SHARE as LEAST_SHARE
from ciu_core.teaching import CANDIDATES, teach

MOST_REASONS, MOST_STAND_INS = 4, 3
# However many are asked for.
LONGEST_LIST = 20
LEAST_INFLUENCE = 1e-6
# A push of under a point is not worth a sentence either, unless it is this share of the strongest.
POINT, SHARE_OF_SMALL = 0.01, 0.15


def is_common(setting: Setting, name: str, value: Value) -> bool:
    """Whether enough reference rows have this value that it may be shown to anyone."""
    explainer, rarest = setting.decider.explainer, setting.allowance.rarest_level
    return explainer.space[name].kind != "category" or not rarest or explainer.reference.count(name, value) >= rarest


def is_shareable(case: Case, name: str, value: Value) -> bool:
    return value == case.survey.inputs[name] or is_common(case, name, value)


def features_in(setting: Setting, names: Iterable[str]) -> list[str]:
    """The model's inputs among these, with each concept's in its place."""
    space, concepts = setting.decider.explainer.space, setting.decider.explainer.concepts
    found = ([space.names[p] for p in concepts[name].positions] if name in concepts else [name] for name in names)
    return list(dict.fromkeys(name for some in found for name in some if name in space))


def described(case: Case, explainer: Explainer, attribution: Attribution, least: float) -> Reason:
    """`least` is the weakest push that counts."""
    name, masking = attribution.name, attribution.masking
    typical = None if attribution.members else explainer.reference.typical(name)
    return Reason(
        feature=name,
        value=attribution.value,
        importance=attribution.importance,
        utility=attribution.utility,
        influence=attribution.influence,
        reference_utility=attribution.reference_utility,
        contribution=attribution.contribution,
        unmasked=masking and Unmasked.model_validate(masking._asdict()),
        typical=typical if typical is not None and is_shareable(case, name, typical) else None,
        unusual=not attribution.members and explainer.space[name].is_unusual(attribution.value),
        neutral=abs(attribution.push) < least,
        members=list(attribution.members),
    )


def as_reason(case: Case, attribution: Attribution) -> Reason:
    reason = described(case, case.decider.explainer, attribution, floor(case))
    return (
        reason
        if has_part(case, attribution)
        else reason.model_copy(update={"stand_ins": stand_ins(case, reason.feature)})
    )


def has_part(case: Case, attribution: Attribution) -> bool:
    """A feature that others mask has no importance, and may still be a reason."""
    return attribution.importance > 0 or abs(attribution.push) >= floor(case)


def stand_ins(setting: Setting, name: str) -> list[StandIn]:
    """To say that a column played no part would mislead, without these. For a decision, only those that did."""
    found = [one for one in setting.study.stand_ins.get(name, ()) if setting.study.weights[one.feature]]
    if not isinstance(setting, Case) or not setting.is_explainable:
        return [StandIn(**vars(one), here=None) for one in found[:MOST_STAND_INS]]
    # For what is kept from the model, or protected, the least part is worth telling of.
    is_sensitive = name in setting.decider.unused or name in setting.decider.protected
    here = {one.feature: setting.explanation[one.feature] for one in found}
    played = [
        name for name, one in here.items() if (is_sensitive and one.importance) or abs(one.push) >= floor(setting)
    ]
    found = [one for one in found if one.feature in played][:MOST_STAND_INS]
    return [StandIn(**vars(one), here=as_reason(setting, setting.explanation[one.feature])) for one in found]


def main_reasons(case: Case) -> list[Reason]:
    """The principal reasons, and as few others as would convince a listener."""
    reasons = supporting(case)
    return chosen(case, reasons, {one.feature: abs(one.push) for one in reasons}, case.runner_up)


def chosen(case: Case, reasons: list[Reason], pushes: dict[str, float], foil: str | None) -> list[Reason]:
    if case.outcome is None or foil is None:
        return reasons[:MOST_REASONS]
    kept = teach(pushes, _evidence(case, reasons[:CANDIDATES], foil), MOST_REASONS)
    return [one for one in reasons if one.feature in kept]


def most_telling(case: Case, said: list[str]) -> str | None:
    """Of the reasons not yet given, the one to ask about next."""
    reasons = [one for one in supporting(case) if one.feature not in said][:CANDIDATES]
    if case.outcome is None or case.runner_up is None or not reasons:
        return next((one.feature for one in reasons), None)
    evidence = _evidence(case, reasons, case.runner_up)
    return max(evidence, key=evidence.__getitem__)


def _evidence(case: Case, reasons: list[Reason], foil: str) -> dict[str, float]:
    facts = {one.feature: one.value for one in reasons}
    return case.study.listener.evidence(case.decider.explainer, facts, str(case.outcome), foil)


def floor(case: Case) -> float:
    return floor_of(case.explanation)


def floor_of(explanation: Explanation) -> float:
    strongest = abs(explanation.features[0].push)
    return max(LEAST_SHARE * strongest, min(POINT, SHARE_OF_SMALL * strongest), LEAST_INFLUENCE)


def support(case: Case, attribution: Attribution | Reason) -> float:
    """How hard it pushed towards what was decided. For an estimate, a push either way is part of the reason."""
    if case.outcome is None:
        return abs(attribution.push)
    return attribution.push if case.judged == case.outcome else -attribution.push


def supporting(case: Case, among: Iterable[Attribution] | None = None) -> list[Reason]:
    """What pushed towards the decision, hardest first. By default, among the features."""
    among = case.explanation.features if among is None else among
    return [as_reason(case, one) for one in among if support(case, one) >= floor(case)]


def opposing(case: Case) -> list[Reason]:
    return [as_reason(case, one) for one in case.explanation.features if -support(case, one) >= floor(case)]


def as_asked(case: Case, request: Request, reasons: Iterable[Reason]) -> list[Reason]:
    """Those that are on the side that was asked for, and were not ruled out."""
    ruled_out, side = features_in(case, request.fixed), request.side
    on_side = (one for one in reasons if side is None or (one.push > 0) == (side == "for"))
    return [one for one in on_side if one.feature not in ruled_out]


def how_many(request: Request, usual: int) -> int:
    return min(request.count or usual, LONGEST_LIST)
