"""The decision log: every table and every query."""

from db.conversations import Conversation, Turn
from db.decisions import Decision, Entry
from db.errors import ConflictError, LogError, NotFoundError
from db.log import Log
from db.scope import OPERATOR, Scope
from db.versions import Version

__all__ = [
    "OPERATOR",
    "ConflictError",
    "Conversation",
    "Decision",
    "Entry",
    "Log",
    "LogError",
    "NotFoundError",
    "Scope",
    "Turn",
    "Version",
]
