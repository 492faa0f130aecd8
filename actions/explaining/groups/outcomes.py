"""What was decided of a group."""

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import tally
from actions.request import Request


def group_outcome(setting: Setting, request: Request) -> Facts:
    return tally(setting, request)
