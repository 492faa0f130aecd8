"""What this asker may be told. Facts pass through here before any word or picture is made of them."""

from actions.disclosure.allowances import is_rationed, may_name, permitted, speaks_for_subject
from actions.disclosure.logged import DISCLOSED, logged_answer, logged_decision
from actions.disclosure.rounder import disclose, ends_of
from actions.disclosure.stated import is_stated, states_its_figure

__all__ = [
    "DISCLOSED",
    "disclose",
    "ends_of",
    "is_rationed",
    "is_stated",
    "logged_answer",
    "logged_decision",
    "may_name",
    "permitted",
    "speaks_for_subject",
    "states_its_figure",
]
