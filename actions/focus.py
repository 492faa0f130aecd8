"""Which decision a question is about. Slots and entities only propose one; the log's scope decides what is found."""

from contextlib import suppress
from typing import Literal

from actions.facts import Facts
from actions.question import Question
from db import Decision, Log, NotFoundError, Scope

MOST_CHOICES = 3


class WhichDecision(Facts):
    problem: Literal["unnamed", "unknown", "ambiguous"]
    choices: list[str]
    """Ids that can be typed, each behind its decider's name if that is needed."""


class Month(Facts):
    month: int
    year: int | None

    def holds(self, decision: Decision) -> bool:
        day = decision.decided_at
        return day is not None and day.month == self.month and self.year in (None, day.year)


def dated(log: Log, scope: Scope, decision: Decision, question: Question) -> list[Decision]:
    """The subject's last decision in a month that the question names, unless this one is from that month."""
    months = [Month(**mention.value) for mention in question.named("month")]
    if not months or any(month.holds(decision) for month in months):
        return []
    return [one for one in log.decisions.history(scope, decision) if months[0].holds(one)][-1:]


def current(log: Log, scope: Scope, decider: str | None, decision_id: str | None) -> Decision | None:
    with suppress(NotFoundError):
        return log.decisions.get(scope, decider, decision_id) if decider and decision_id else None
    return None


def named(
    log: Log, scope: Scope, decider: str | None, question: Question, *, tries_value: bool
) -> list[Decision] | WhichDecision:
    """The decisions that the question names by id, as in "1042" or "loans/1042".

    After a what-if (`tries_value`), a bare number is a value and no id.
    """
    mentions = [one for one in question.named("decision") if not (tries_value and one.bare)][:MOST_CHOICES]
    deciders = list(log.versions.newest_ids(scope)) if mentions else []
    decisions = []
    for mention in mentions:
        prefix, _, rest = mention.value.partition("/")
        found = log.decisions.named(scope, [decider] if decider else deciders, mention.value)
        found = found or (log.decisions.named(scope, [prefix], rest) if prefix in deciders else [])
        if len(found) > 1:
            return WhichDecision(problem="ambiguous", choices=[_typed(one, None) for one in found[:MOST_CHOICES]])
        if not found and mention.sure:
            return which(log, scope, decider, "unknown")
        decisions += found
    return decisions


def which(log: Log, scope: Scope, decider: str | None, problem: Literal["unnamed", "unknown"]) -> WhichDecision:
    deciders = list(log.versions.newest_ids(scope))
    decider = decider or (deciders[0] if len(deciders) == 1 else None)
    latest = log.decisions.latest(scope, decider, MOST_CHOICES)
    return WhichDecision(problem=problem, choices=[_typed(decision, decider) for decision in latest])


def _typed(decision: Decision, decider: str | None) -> str:
    return decision.decision_id if decision.decider == decider else f"{decision.decider}/{decision.decision_id}"
