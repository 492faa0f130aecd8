from actions.explaining.case import Case
from actions.explaining.comparison import Comparison
from actions.explaining.comparison import compare as between
from actions.explaining.facts import Decided, Facts
from actions.understanding import focus
from actions.understanding.question import Question


class Compare(Decided):
    other: Decided
    comparison: Comparison
    """In its changes, `before` is the other decision's value and `after` this one's."""

    def noted(self) -> dict[str, object]:
        return {"features": [change.feature for change in self.comparison.changes[:1]]}


class NothingToCompare(Decided):
    other_decider: bool


def compare(case: Case, question: Question) -> Facts:
    decision = case.decision
    named = focus.named(case.log, case.scope, decision.decider, question) or focus.described(
        case.log, case.scope, decision, question
    )
    others = [one for one in named if one != decision] if isinstance(named, list) else []
    if not others and not question.named("date"):
        others = list(filter(None, [case.history.before(decision).last() or case.history.after(decision).first()]))
    if not others or others[0].decider != decision.decider:
        return NothingToCompare(**case.header, other_decider=bool(others))
    other = case.about(others[0])
    return Compare(**case.header, other=Decided(**other.header), comparison=between(other, case))
