from actions.explaining.case import Case
from actions.explaining.claims import answer_to, claim_of
from actions.explaining.comparison import Comparison, compare
from actions.explaining.facts import Decided, Facts
from actions.explaining.periods import holds, parts
from actions.explaining.reasons.ranking import features_in
from actions.request import Request

MOST_LATER = 1000


class Date(Facts):
    year: int | None
    month: int | None
    day: int | None


class Dated(Date):
    """A period with all its keys: a request leaves out those that were not given."""

    relation: str
    through: Date | None


class Timing(Decided):
    trigger: str | None
    earlier: Decided | None
    comparison: Comparison | None
    later: list[str]
    """The ids of the subject's later decisions. Of more than `MOST_LATER`, those just before the last are left out."""
    later_count: int
    in_crowd: bool
    """The subject id may stand for strangers, so no other decision is known to be the same subject's."""
    unknown_date: Dated | None
    """A date that the question named, in which the log has no earlier decision."""
    claimed: str | None
    """What the question said that the earlier outcome was."""
    answer: bool | None
    asked_of: str | None = None
    """The part of the decider that the question said had changed, or had not."""
    asked_for: list[str] = []
    """Or else those features."""
    is_of_course: bool = False
    """`earlier` is this very decision, before it was amended."""

    def picks(self) -> list[Request]:
        return self.factors(change.feature for change in (self.comparison.changes if self.comparison else ()))


def timing(case: Case, request: Request) -> Timing:
    candidates, later = case.history.before(case.decision), case.history.after(case.line[0]).first_made()
    if request.other and candidates.among([request.other]).last():
        candidates = candidates.among([request.other])
    dates = [part for period in request.periods for part in parts(period)]
    dated = candidates.during(*dates).last() if dates else None
    unknown = None if dated else next((one for one in request.periods if not holds(one, case.decision)), None)
    claimed = request.outcome if request.outcome != case.outcome or dated or request.other else None
    candidates = candidates.during(*dates) if dated else candidates
    found = (candidates.with_outcome(claimed).last() if claimed else None) or dated or candidates.last()
    earlier, later_ids = case.about(found) if found else None, later.ids(MOST_LATER)
    later_count = len(later_ids)
    if later_count == MOST_LATER:
        later_ids[-1:], later_count = later.ids(1, backwards=True), later.count()
    comparison = compare(earlier, case) if earlier else None
    claim = claim_of(request)
    return Timing(
        **case.header,
        trigger=case.decision.trigger,
        earlier=Decided(**earlier.header) if earlier else None,
        comparison=comparison,
        later=later_ids,
        later_count=later_count,
        in_crowd=case.decision.in_crowd,
        unknown_date=Dated.model_validate(unknown, from_attributes=True) if unknown else None,
        claimed=claimed,
        answer=answer_to(case, request, comparison=comparison),
        asked_of=claim.part if claim else None,
        asked_for=features_in(case, request.features) if claim else [],
        is_of_course=found in case.line,
    )
