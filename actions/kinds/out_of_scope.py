from actions.explaining.asides import Aside, aside
from actions.explaining.case import Setting
from actions.request import Request


class OutOfScope(Aside):
    other_language: bool

    def picks(self) -> list[Request]:
        is_offered = self.other_language and self.decision
        return [Request(kind="contest")] if is_offered else []


def out_of_scope(setting: Setting | None, request: Request) -> OutOfScope:
    return OutOfScope(**aside(setting, "out_of_scope"), other_language=request.aspect == "language")
