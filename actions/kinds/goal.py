from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Decided
from actions.explaining.goals import Aim, ladder
from actions.understanding.question import Question


class Goal(Decided):
    goal: Aim | None

    def noted(self) -> dict[str, Any]:
        return {"topic": "goal", "goal": self.goal.name if self.goal else None}


def goal(case: Case, question: Question) -> Goal:
    return Goal(**case.header, goal=next(iter(ladder(case)), None))
