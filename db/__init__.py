"""The decision log: every table and every query."""

from db.conversations import Conversation, Turn
from db.decisions import Decision, Entry
from db.errors import ConflictError, LogError, NotFoundError
from db.log import Log
from db.scope import OPERATOR, Scope
from db.search import Filter, Search
from db.versions import Version

__all__ = [
    "OPERATOR",
    "ConflictError",
    "Conversation",
    "Decision",
    "Entry",
    "Filter",
    "Log",
    "LogError",
    "NotFoundError",
    "Scope",
    "Search",
    "Turn",
    "Version",
]
