"""A decision's place in the goal tree."""

from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts


class Aim(Facts):
    """A goal of the spec, or one that was logged with a decision in its own words."""

    name: str
    text: str
    how: str | None = None
    """How it serves the next goal up."""
    concepts: list[str] = []


class Goal(Decided):
    goal: Aim | None

    def noted(self) -> dict[str, Any]:
        return {"topic": "goal", "goal": self.goal.name if self.goal else None}


def declared_link(case: Case) -> tuple[str | None, str | None]:
    """The goal that the spec says this outcome serves, and how."""
    described = case.decider.outcomes[case.outcome] if case.outcome else case.decider.spec.estimate
    own = context_goal(case)
    return (described.serves, described.how) if own in (None, described.serves) else (own, None)


def context_goal(case: Case) -> str | None:
    context = case.decider.spec.contexts[case.context] if case.context else None
    return context.serves.get(case.outcome or "", context.goal) if context else None


def ladder(case: Case) -> list[Aim]:
    """The decision's goal, and each wider one in turn."""
    goals = case.decider.spec.goals
    name = context_goal(case) or case.decision.goal or declared_link(case)[0]
    name = next((key for key, goal in goals.items() if goal.text == name and name not in goals), name)
    if name is not None and name not in goals:
        return [Aim(name=name, text=name if " " in name else name.replace("_", " "))]
    aims = []
    while name is not None:
        aims.append(Aim(name=name, text=goals[name].text, how=goals[name].how, concepts=goals[name].concepts))
        name = goals[name].serves
    return aims


def rung(aims: list[Aim], name: str | None) -> int:
    """How far up the conversation has come."""
    return next((place for place, aim in enumerate(aims) if aim.name == name), 0)
