"""The decision log: every table and every query."""

from db.conversations import Conversation, Exchange, Turn
from db.errors import AwayError, ConflictError, LogError, NotFoundError
from db.history import History
from db.intake import Entries
from db.log import Log
from db.reviews import Review
from db.rows import Decision
from db.scope import OPERATOR, Scope
from db.search import Either, Filter, Search
from db.threads import Thread
from db.versions import Version

__all__ = [
    "OPERATOR",
    "AwayError",
    "ConflictError",
    "Conversation",
    "Decision",
    "Either",
    "Entries",
    "Exchange",
    "Filter",
    "History",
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
