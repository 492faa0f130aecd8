from actions import mentions
from actions.case import Case
from actions.changes import Comparison, compare
from actions.facts import Decided
from actions.focus import Period, periods
from actions.question import Question


class Timing(Decided):
    trigger: str | None
    earlier: Decided | None
    comparison: Comparison | None
    later: list[str]
    """The ids of the subject's later decisions."""
    unknown_date: Period | None
    """A date that the question named, in which the log has no earlier decision."""
    claimed: str | None
    """What the question said that the earlier outcome was."""
    answer: bool | None


def timing(case: Case, question: Question) -> Timing:
    candidates = case.earlier
    ids = {mention.value.casefold() for mention in question.named("decision")}
    candidates = [one for one in candidates if one.decision.decision_id.casefold() in ids] or candidates
    dates = periods(question)
    dated = [one for one in candidates if any(date.holds(one.decision) for date in dates)]
    if "first" in [mention.value for mention in question.named("place")]:
        candidates = candidates[:1]
    claimed = next((name for name in mentions.outcomes(case, question).affirmed if name != case.outcome or dated), None)
    candidates = dated or candidates
    candidates = [one for one in candidates if one.outcome == claimed] or candidates
    earlier = candidates[-1] if candidates else None
    comparison = compare(earlier, case) if earlier else None
    return Timing(
        **case.header,
        trigger=case.decision.trigger,
        earlier=Decided(**earlier.header) if earlier else None,
        comparison=comparison,
        later=[one.decision.decision_id for one in case.history[len(case.earlier) + 1 :]],
        unknown_date=None if dated else next((date for date in dates if not date.holds(case.decision)), None),
        claimed=claimed,
        answer=_answer(question, comparison) if comparison else None,
    )


def _answer(question: Question, comparison: Comparison) -> bool | None:
    changed = {"model": comparison.model_changed, "cutoff": comparison.cutoff_changed}
    changed |= {"rules": any(changed.values()) or comparison.rules_changed, "details": bool(comparison.changes)}
    asked, way = question.stance(*changed), question.stance("changed", "same")
    return changed[asked] == (way == "changed") if asked and way else None
