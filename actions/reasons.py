"""Which features count as reasons."""

from collections.abc import Iterable

from actions.case import Case
from actions.facts import Reason
from ciu_core import Attribution, Value

MOST_REASONS = 4

# A feature that pushed less than this share as hard as the strongest one is not worth a sentence.
LEAST_SHARE = 0.05
LEAST_INFLUENCE = 1e-6

# A category that fewer reference rows have could be one person's, so it is never shown to another.
SMALLEST_GROUP = 5


def is_shareable(case: Case, name: str, value: Value) -> bool:
    explainer = case.decider.explainer
    if explainer.space[name].kind != "category" or case.scope.role == "staff" or value == case.survey.inputs[name]:
        return True
    return explainer.reference.count(name, value) >= SMALLEST_GROUP


def as_reason(case: Case, attribution: Attribution) -> Reason:
    explainer, name = case.decider.explainer, attribution.name
    typical = None if attribution.members else explainer.reference.typical(name)
    return Reason(
        feature=name,
        value=attribution.value,
        importance=attribution.importance,
        utility=attribution.utility,
        influence=attribution.influence,
        reference_utility=attribution.reference_utility,
        typical=typical if typical is not None and is_shareable(case, name, typical) else None,
        unusual=not attribution.members and explainer.space[name].is_unusual(attribution.value),
        neutral=abs(attribution.influence) < floor(case),
        members=list(attribution.members),
    )


def floor(case: Case) -> float:
    return max(LEAST_SHARE * abs(case.explanation.features[0].influence), LEAST_INFLUENCE)


def support(case: Case, attribution: Attribution | Reason) -> float:
    """How hard it pushed towards what was decided. For an estimate, a push either way is part of the reason."""
    if case.outcome is None:
        return abs(attribution.influence)
    return attribution.influence if case.judged == case.outcome else -attribution.influence


def supporting(case: Case, among: Iterable[Attribution] | None = None) -> list[Reason]:
    """What pushed towards the decision, hardest first. By default, among the features."""
    among = case.explanation.features if among is None else among
    return [as_reason(case, one) for one in among if support(case, one) >= floor(case)]


def opposing(case: Case) -> list[Reason]:
    return [as_reason(case, one) for one in case.explanation.features if -support(case, one) >= floor(case)]
