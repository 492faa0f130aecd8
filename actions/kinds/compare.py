from actions.explaining.case import Case
from actions.explaining.comparison import Comparison
from actions.explaining.comparison import compare as between
from actions.explaining.facts import Decided, Facts
from actions.explaining.periods import parts
from actions.request import Request
from db import Decision


class Compare(Decided):
    other: Decided
    comparison: Comparison
    """In its changes, `before` is the other decision's value and `after` this one's."""

    def noted(self) -> dict[str, object]:
        return {"features": [change.feature for change in self.comparison.changes[:1]]}

    def picks(self) -> list[Request]:
        return self.factors(change.feature for change in self.comparison.changes)


class NothingToCompare(Decided):
    other_decider: bool


def compare(case: Case, request: Request) -> Facts:
    found = _other(case, request)
    if found is None or found.decider != case.decision.decider:
        return NothingToCompare(**case.header, other_decider=found is not None)
    other = case.about(found)
    return Compare(**case.header, other=Decided(**other.header), comparison=between(other, case))


def _other(case: Case, request: Request) -> Decision | None:
    decision, named = case.decision, case.log.decisions.named
    if request.other is not None:
        decider, _, id_ = request.other.partition("/")
        found = named(case.scope, [decision.decider], request.other) or named(case.scope, [decider], id_)
        return next((one for one in found if one != decision), None)
    history = case.history
    if request.periods:
        history = history.during(*(part for period in request.periods for part in parts(period)))
    return history.before(decision).last() or history.after(decision).first()
