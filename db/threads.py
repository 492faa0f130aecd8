"""What a chat service needs remembered across restarts: which events were answered, and what its threads are about."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select, update

from db.engine import Database, now
from db.tables import deliveries, threads

# Slack retries at once, after a minute and after five; and, if the app is set to, for a day.
ABANDONED_AFTER = timedelta(minutes=4)
KEPT_FOR = timedelta(days=3)


@dataclass(frozen=True)
class Thread:
    conversation: str | None = None
    decider: str | None = None
    decision_id: str | None = None


class Threads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, event: str) -> bool:
        """Whether the caller is to answer this event: nobody has, and nobody else is about to."""
        abandoned = ~deliveries.c.done & (deliveries.c.taken_at < now() - ABANDONED_AFTER)
        claim = self._database.upsert(deliveries).values(event=event, taken_at=now(), done=False)
        claim = claim.on_conflict_do_update(index_elements=["event"], set_={"taken_at": now()}, where=abandoned)
        with self._database.writing() as connection:
            connection.execute(delete(deliveries).where(deliveries.c.taken_at < now() - KEPT_FOR))
            return connection.execute(claim.returning(deliveries.c.event)).first() is not None

    def done(self, event: str) -> None:
        with self._database.writing() as connection:
            connection.execute(update(deliveries).where(deliveries.c.event == event).values(done=True))

    def get(self, key: str) -> Thread:
        query = select(threads.c.conversation, threads.c.decider, threads.c.decision_id).where(threads.c.key == key)
        with self._database.reading() as connection:
            return Thread(*(connection.execute(query).first() or ()))

    def put(self, key: str, thread: Thread) -> None:
        row = self._database.upsert(threads).values(key=key, **vars(thread))
        with self._database.writing() as connection:
            connection.execute(row.on_conflict_do_update(index_elements=["key"], set_=vars(thread)))
