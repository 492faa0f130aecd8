from actions.explaining.asides import Aside, aside
from actions.explaining.case import Setting
from actions.request import Request


class Thanks(Aside): ...


def thanks(setting: Setting | None, request: Request) -> Thanks:
    return Thanks(**aside(setting, request.aspect if request.aspect in ("goodbye", "acknowledge") else "thanks"))
