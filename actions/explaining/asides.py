"""Replies that need no decision, though they speak of one if it is open."""

from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Decided, Facts


class Aside(Facts):
    intent: str
    decision: Decided | None


def aside(setting: Setting | None, intent: str) -> dict[str, Any]:
    return {"intent": intent, "decision": Decided(**setting.header) if isinstance(setting, Case) else None}
