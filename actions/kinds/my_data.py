from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts
from actions.request import Request


class MyData(Facts):
    """Only the operator can export or erase, so this says whom to ask."""

    decider: str
    decision_id: str | None


def my_data(setting: Setting, request: Request) -> MyData:
    decision_id = setting.decision.decision_id if isinstance(setting, Case) else None
    return MyData(decider=setting.wording.spec.name, decision_id=decision_id)
