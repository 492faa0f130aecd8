"""What would change the outcomes of a group."""

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import not_for_group
from actions.request import Request


def group_how_to(setting: Setting, request: Request) -> Facts:
    return not_for_group(setting, request)
