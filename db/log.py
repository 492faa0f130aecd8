from pathlib import Path

from db.actuals import Actuals
from db.conversations import Conversations
from db.credentials import Credentials
from db.decisions import Decisions
from db.dossiers import Dossiers
from db.engine import PATIENCE_SECONDS, Database
from db.erasure import Erasure
from db.intake import Intake
from db.outbox import Outbox
from db.reasons import Reasons
from db.repairs import Repairs
from db.reviews import Reviews
from db.storage import Storage
from db.subjects import Subjects
from db.threads import Threads
from db.versions import Versions


class Log:
    """The decision log in a SQLite file or at a database's URL, migrated on opening. Threads can share one."""

    def __init__(self, address: str | Path, patience: float = PATIENCE_SECONDS) -> None:
        self._database = Database(address, patience)
        self.storage = Storage(self._database)
        self.storage.migrate()
        self.versions = Versions(self._database)
        self.intake = Intake(self._database)
        self.decisions = Decisions(self._database)
        self.subjects = Subjects(self._database)
        self.actuals = Actuals(self._database)
        self.reasons = Reasons(self._database)
        self.repairs = Repairs(self._database)
        self.credentials = Credentials(self._database)
        self.conversations = Conversations(self._database)
        self.reviews = Reviews(self._database)
        self.outbox = Outbox(self._database)
        self.threads = Threads(self._database)
        self.dossiers = Dossiers(self._database)
        self.erasure = Erasure(self._database)

    def close(self) -> None:
        self._database.close()
