"""The decision log: every table and every query."""

from db.conversations import Conversation, Exchange, Turn
from db.decisions import Decision, Entry
from db.errors import ConflictError, LogError, NotFoundError
from db.log import Log
from db.reviews import Review
from db.scope import OPERATOR, Scope
from db.search import Filter, Search
from db.threads import Thread
from db.versions import Version

__all__ = [
    "OPERATOR",
    "ConflictError",
    "Conversation",
    "Decision",
    "Entry",
    "Exchange",
    "Filter",
    "Log",
    "LogError",
    "NotFoundError",
    "Review",
    "Scope",
    "Search",
    "Thread",
    "Turn",
    "Version",
]
