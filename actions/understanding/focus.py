"""Which decision a question is about. Slots and entities only propose one; the log's scope decides what is found."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from actions.explaining.facts import Facts
from actions.understanding.question import Question
from db import Decision, Log, NotFoundError, Scope, Search

MOST_CHOICES = 3
Problem = Literal["unnamed", "unknown", "ambiguous", "undated", "no_other"]


class WhichDecision(Facts):
    problem: Problem
    decider: str | None = None
    choices: list[str]
    """Ids that can be typed, each behind its decider's name if that is needed."""


class Day(Facts):
    """A year, a month or a day, as a question gave it."""

    year: int | None = None
    month: int | None = None
    day: int | None = None

    def span(self, year: int) -> tuple[date, date]:
        """The first day, and the day after the last."""
        start = date(self.year or year, self.month or 1, 1) + timedelta(days=(self.day or 1) - 1)
        return start, start + (relativedelta(days=1) if self.day else relativedelta(months=1 if self.month else 12))


class Period(Day):
    relation: Literal["in", "since", "after", "before", "until"] = "in"
    through: Day | None = None
    """Where it ends, if it is longer than that one year, month or day."""

    def holds(self, decision: Decision) -> bool:
        moment = decision.decided_at
        return moment is not None and any(
            all(getattr(one, part) in (None, getattr(moment, part)) for part in ("year", "month", "day"))
            for one in self.parts()
        )

    def parts(self) -> list[Day]:
        """The fewest whole years, months and days that make it up."""
        if not self.through:
            return [self]
        (start, end), found = self._ends(date.today()), []
        while start < end:
            sizes = (
                Day(year=start.year),
                Day(year=start.year, month=start.month),
                Day(year=start.year, month=start.month, day=start.day),
            )
            whole = next(one for one in sizes if start == one.span(start.year)[0] and one.span(start.year)[1] <= end)
            found.append(whole if self.year else whole.model_copy(update={"year": None}))
            start = whole.span(start.year)[1]
        return found

    def days(self, latest: date) -> tuple[date | None, date | None]:
        """The first day, and the day after the last. A month with no year is the last such month up to `latest`."""
        start, end = self._ends(latest)
        after = {"in": start, "since": start, "after": end}
        return after.get(self.relation), {"in": end, "before": start, "until": end}.get(self.relation)

    def _ends(self, latest: date) -> tuple[date, date]:
        start, _ = self.span(latest.year - ((self.month or 1) > latest.month))
        last = self.through or self
        return start, last.span(start.year + ((last.month or 12) < start.month))[1]


def periods(question: Question) -> list[Period]:
    """Where details are spoken of, a stretch of time is theirs: "if I had started my job 3 years ago"."""
    is_about_details = question.intent in ("what_if", "name_value") or question.named("feature")
    lengths = [one for one in question.named("amount") if is_about_details and one.value["unit"]]
    return [
        Period(**one.value)
        for one in question.named("date")
        if not any(one.start <= length.start < one.end for length in lengths)
    ]


def current(log: Log, scope: Scope, decider: str | None, decision_id: str | None) -> Decision | None:
    with suppress(NotFoundError):
        return log.decisions.get(scope, decider, decision_id) if decider and decision_id else None
    return None


def named(log: Log, scope: Scope, decider: str | None, question: Question) -> list[Decision] | WhichDecision:
    """The decisions that the question names by id, as in "1042" or "loans/1042"."""
    mentions = question.named("decision")[:MOST_CHOICES]
    deciders = list(log.versions.newest_ids(scope)) if mentions else []
    decisions = []
    for mention in mentions:
        prefix, _, rest = mention.value.partition("/")
        found = log.decisions.named(scope, [decider] if decider else deciders, mention.value)
        found = found or (log.decisions.named(scope, [prefix], rest) if prefix in deciders else [])
        if not found and not mention.value.isdigit():
            # A subject's id stands for their latest decision.
            theirs = (
                log.decisions.of_subject(scope, name, mention.value) for name in ([decider] if decider else deciders)
            )
            found = list(filter(None, theirs))
        if len(found) > 1:
            return WhichDecision(problem="ambiguous", choices=[_typed(one, None) for one in found[:MOST_CHOICES]])
        if not found and mention.sure:
            return which(log, scope, decider, "unknown")
        decisions += found
    return decisions


def from_list(log: Log, scope: Scope, decider: str | None, question: Question) -> list[Decision]:
    """After a list, "the first one" and "the last one" are those of the list."""
    listed = (question.memory.search or {}).get("listed", [])
    ends = {"first": listed[:1], "latest": listed[-1:]}
    ids = [id_ for one in question.named("place") for id_ in ends.get(one.value, [])]
    deciders = [decider] if decider else list(log.versions.newest_ids(scope)) if ids else []
    return [one for id_ in ids for one in log.decisions.named(scope, deciders, id_)][:1]


def described(log: Log, scope: Scope, decision: Decision, question: Question) -> list[Decision] | WhichDecision:
    """The subject's decisions that the question picks by date, or by place: "my last application"."""
    dates, places = periods(question), [mention.value for mention in question.named("place")]
    if not dates and not places:
        return []
    history = log.decisions.history(scope, decision)
    by_place: dict[str, Callable[[], Decision | None]] = {
        "first": history.first,
        "latest": history.last,
        "previous": lambda: history.before(decision).last(),
        "next": lambda: history.after(decision).first(),
    }
    picked = [by_place[place]() for place in places]
    picked += [decision if period.holds(decision) else history.during(*period.parts()).last() for period in dates]
    found = list(filter(None, picked))
    # Beside a feature or a figure, a date is likely part of the story: "my late payment in March".
    if found or question.named("feature") or question.named("amount") or (dates and not history.has_dates):
        return found
    return WhichDecision(
        problem="undated" if dates else "no_other",
        decider=decision.decider,
        choices=history.ids(MOST_CHOICES, backwards=True),
    )


def by_action(
    log: Log, scope: Scope, current: Decision | None, agents: list[str], question: Question
) -> list[Decision]:
    """For "why did you wait?", the agent's last step that was a wait: up to the step in focus, or else after it."""
    actions = tuple(one.value for one in question.named("outcome") if not one.negated)[:1]
    if not actions or not agents:
        return []
    if current is None:
        return [one for name in agents for one in log.decisions.search(scope, name, Search(actions), 0, 1).page][:1]
    if current.outcome in actions:
        return [current]
    same = log.decisions.history(scope, current).with_outcome(actions[0])
    found = same.before(current).last() or same.after(current).first()
    return [found] if found else []


def aggrieved(log: Log, scope: Scope, decision: Decision, favourable: str | None) -> list[Decision]:
    """The refusal that a subject came about, if the talk has wandered to one of theirs that went well."""
    if decision.sequence == scope.sequence or favourable is None or decision.outcome != favourable:
        return []
    own = current(log, scope, scope.decider, scope.decision_id)
    # An amendment, or a review that they asked for, is no wandering.
    if not own or own.outcome == favourable or decision.amends or log.reviews.latest(scope, decision):
        return []
    return [own]


def which(log: Log, scope: Scope, decider: str | None, problem: Problem) -> WhichDecision:
    deciders = list(log.versions.newest_ids(scope))
    decider = decider or (deciders[0] if len(deciders) == 1 else None)
    latest = log.decisions.latest(scope, decider, MOST_CHOICES)
    return WhichDecision(problem=problem, decider=decider, choices=[_typed(decision, decider) for decision in latest])


def _typed(decision: Decision, decider: str | None) -> str:
    return decision.decision_id if decision.decider == decider else f"{decision.decider}/{decision.decision_id}"
