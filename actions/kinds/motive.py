from typing import Any

from actions.explaining.case import Case
from actions.explaining.goals import Aim, Goal, ladder, rung
from actions.request import Request


class Motive(Goal):
    wider_goal: Aim | None
    goal_was_said: bool
    has_more: bool

    def noted(self) -> dict[str, Any]:
        return {"topic": "goal", "goal": self.wider_goal.name} if self.wider_goal else super().noted()


def motive(case: Case, request: Request) -> Motive:
    aims = ladder(case)
    ahead = aims[rung(aims, request.heard.goal) :]
    return Motive(
        **case.header,
        goal=ahead[0] if ahead else None,
        wider_goal=ahead[1] if len(ahead) > 1 else None,
        goal_was_said=request.heard.goal is not None,
        has_more=len(ahead) > 2,
    )
