from actions.explaining.asides import Aside, aside
from actions.explaining.case import Setting
from actions.request import Request


class Greet(Aside): ...


def greet(setting: Setting | None, request: Request) -> Greet:
    return Greet(**aside(setting, "greet"))
