"""What this asker may be told. Facts pass through here before any word or picture is made of them."""

from actions.disclosure.logged import DISCLOSED, logged_answer, logged_decision
from actions.disclosure.rounder import disclose, ends_of

__all__ = ["DISCLOSED", "disclose", "ends_of", "logged_answer", "logged_decision"]
