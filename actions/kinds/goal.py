from actions.explaining.case import Case
from actions.explaining.goals import Goal, ladder
from actions.request import Request


def goal(case: Case, request: Request) -> Goal:
    return Goal(**case.header, goal=next(iter(ladder(case)), None))
