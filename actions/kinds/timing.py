from actions.explaining.case import Case
from actions.explaining.comparison import Comparison, compare
from actions.explaining.facts import Decided
from actions.understanding import mentions
from actions.understanding.focus import Period, periods
from actions.understanding.question import Question

MOST_LATER = 1000


class Timing(Decided):
    trigger: str | None
    earlier: Decided | None
    comparison: Comparison | None
    later: list[str]
    """The ids of the subject's later decisions. Of more than `MOST_LATER`, those just before the last are left out."""
    later_count: int
    in_crowd: bool
    """The subject id may stand for strangers, so no other decision is known to be the same subject's."""
    unknown_date: Period | None
    """A date that the question named, in which the log has no earlier decision."""
    claimed: str | None
    """What the question said that the earlier outcome was."""
    answer: bool | None


def timing(case: Case, question: Question) -> Timing:
    candidates, later = case.history.before(case.decision), case.history.after(case.decision)
    if (ids := [mention.value for mention in question.named("decision")]) and candidates.among(ids).last():
        candidates = candidates.among(ids)
    dates = periods(question)
    parts = [part for date in dates for part in date.parts()]
    dated = candidates.during(*parts).last() if dates else None
    claimed = next((name for name in mentions.outcomes(case, question).affirmed if name != case.outcome or dated), None)
    if not dated and "first" in [mention.value for mention in question.named("place")]:
        found = candidates.first()
    else:
        candidates = candidates.during(*parts) if dated else candidates
        found = (candidates.with_outcome(claimed).last() if claimed else None) or dated or candidates.last()
    earlier, later_ids = case.about(found) if found else None, later.ids(MOST_LATER)
    later_count = len(later_ids)
    if later_count == MOST_LATER:
        later_ids[-1:], later_count = later.ids(1, backwards=True), later.count()
    comparison = compare(earlier, case) if earlier else None
    return Timing(
        **case.header,
        trigger=case.decision.trigger,
        earlier=Decided(**earlier.header) if earlier else None,
        comparison=comparison,
        later=later_ids,
        later_count=later_count,
        in_crowd=case.decision.in_crowd,
        unknown_date=None if dated else next((date for date in dates if not date.holds(case.decision)), None),
        claimed=claimed,
        answer=_answer(question, comparison) if comparison else None,
    )


def _answer(question: Question, comparison: Comparison) -> bool | None:
    changed = {"model": comparison.model_changed, "cutoff": comparison.cutoff_changed}
    changed |= {"rules": any(changed.values()) or comparison.rules_changed, "details": bool(comparison.changes)}
    asked, way = question.stance(*changed), question.stance("changed", "same")
    return changed[asked] == (way == "changed") if asked and way else None
