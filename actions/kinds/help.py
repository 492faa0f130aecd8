from actions.explaining.asides import Aside, aside
from actions.explaining.case import Setting
from actions.request import Request


class Help(Aside): ...


def help(setting: Setting | None, request: Request) -> Help:
    return Help(**aside(setting, "upset" if request.aspect == "upset" else "help"))
