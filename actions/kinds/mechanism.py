from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Reasoned
from actions.explaining.goals import Aim, declared_link, ladder, rung
from actions.explaining.reasons.ranking import MOST_REASONS, as_reason, supporting
from actions.request import Request


class Mechanism(Reasoned):
    goals: list[Aim]
    """From the decision's own goal up to the one that the conversation has reached."""
    how: str | None
    bears_on_goal: bool
    """Whether `reasons` are what the spec ties to the goal, or just what weighed most."""

    def noted(self) -> dict[str, Any]:
        return {"topic": "goal", "goal": self.goals[-1].name if self.goals else None}


def mechanism(case: Case, request: Request) -> Mechanism:
    aims = ladder(case)
    aims = aims[: rung(aims, request.heard.goal) + 1]
    served, how = declared_link(case)
    tied = dict.fromkeys(name for aim in aims for name in aim.concepts)
    reasons = [as_reason(case, case.explanation[name]) for name in tied]
    reasons.sort(key=lambda reason: -abs(reason.push))
    reasons = reasons[:MOST_REASONS] or (supporting(case, case.explanation.concepts) or supporting(case))[:2]
    return Mechanism(
        **case.header,
        goals=aims,
        # The spec's account is of the outcome's own goal, and may not be true of another that was logged.
        how=how if served is None or (aims and aims[0].name == served) else None,
        reasons=reasons if case.is_explainable else [],
        bears_on_goal=bool(tied),
    )
