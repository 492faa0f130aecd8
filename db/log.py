from pathlib import Path

from db.actuals import Actuals
from db.conversations import Conversations
from db.credentials import Credentials
from db.decisions import Decisions
from db.engine import Database
from db.outbox import Outbox
from db.reviews import Reviews
from db.threads import Threads
from db.versions import Versions


class Log:
    """The decision log in a SQLite file or at a SQLAlchemy URL, migrated on opening. Threads can share one."""

    def __init__(self, address: str | Path) -> None:
        self._database = Database(address)
        self._database.migrate()
        self.versions = Versions(self._database)
        self.decisions = Decisions(self._database)
        self.actuals = Actuals(self._database)
        self.credentials = Credentials(self._database)
        self.conversations = Conversations(self._database)
        self.reviews = Reviews(self._database)
        self.outbox = Outbox(self._database)
        self.threads = Threads(self._database)

    def back_up(self, path: Path) -> None:
        self._database.back_up(path)

    def close(self) -> None:
        self._database.close()
