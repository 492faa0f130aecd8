from typing import ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.changes.usual_error import usual_error
from actions.explaining.claims import answer_to, claim_of, is_automatic
from actions.explaining.facts import Decided, Facts
from actions.explaining.groups.outcomes import group_outcome
from actions.explaining.reasons.ranking import features_in
from actions.request import Request
from actions.spec import FeatureSpec
from ciu_core import Value


class Outcome(Decided):
    kind: ClassVar[str] = "outcome"

    inputs: dict[str, Value]
    asked_for: list[str]
    lists_inputs: bool
    answer: bool | None
    asks_real: bool
    actual: str | None
    """What really happened, if that was asked and is on record."""
    unused: list[str]
    """Columns that were asked about, and that the model is not given."""
    is_automatic: bool | None
    """For someone who asked who decided: whether no person has had a part in it."""
    claimed: str | None = None
    """What the question asserted something of."""
    error: float | None = None
    """An estimate's usual error, if that is known."""
    larger: str | None = None
    """Of two amounts that the question compared."""
    outcome_by_score: str | None = None
    """For someone who asked what the model itself made of it."""
    is_of_replacement: bool = False
    """Operators' templates may read this. An answer is now always true of the decision that it is about."""


def outcome(case: Case, request: Request) -> Outcome:
    asks_real = request.aspect == "real" and not case.decider.spec.agent
    claimed = claim.that if (claim := claim_of(request)) else None
    return Outcome(
        **case.header,
        inputs=case.survey.inputs if case.runs_model else case.decision.inputs,
        asked_for=features_in(case, request.features),
        lists_inputs=request.aspect == "details",
        answer=None if asks_real else answer_to(case, request),
        asks_real=asks_real,
        actual=case.log.actuals.of(case.decision) if asks_real else None,
        unused=[name for name in request.features if not features_in(case, [name])],
        is_automatic=is_automatic(case) if claimed in ("person", "machine") and not request.by_model else None,
        claimed=claimed,
        larger=_larger(case, request),
        error=None if request.features else usual_error(case),
        outcome_by_score=case.survey.result.outcome_by_score if request.by_model and claimed == "outcome" else None,
    )


def _larger(case: Case, request: Request) -> str | None:
    described, labels, sizes = case.wording.spec.features, case.decider.labels, {}
    for name in request.features if request.claim and request.claim.that == "outweighs" else ():
        given, value = described.get(name, FeatureSpec()), case.decision.inputs.get(name)
        if isinstance(value, int | float) and labels.is_amount(name, value):
            sizes[name] = (given.unit, value * given.scale)
    units, amounts = ({size[part] for size in sizes.values()} for part in (0, 1))
    return max(sizes, key=lambda name: sizes[name][1]) if len(sizes) == len(amounts) == 2 and len(units) == 1 else None


def of_group(setting: Setting, request: Request) -> Facts:
    return group_outcome(setting, request)
