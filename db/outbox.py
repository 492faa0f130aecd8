"""News of reviews that has yet to be sent on. It is sent at least once, and twice only if a sender dies midway."""

from datetime import timedelta

from sqlalchemy import select, update

from db.engine import Database, now
from db.tables import outbox

RETRY_AFTER = timedelta(minutes=5)


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self) -> int | None:
        """The next review to tell of. Unless it is marked `sent`, it comes up again later."""
        is_due = outbox.c.due_at <= now()
        with self._database.reading() as connection:
            review: int | None = connection.scalar(
                select(outbox.c.review).where(is_due).order_by(outbox.c.due_at).limit(1)
            )
        if review is None:
            return None
        claim = update(outbox).where(outbox.c.review == review, is_due).values(due_at=now() + RETRY_AFTER)
        with self._database.writing() as connection:
            return review if connection.execute(claim).rowcount else None

    def sent(self, review: int) -> None:
        with self._database.writing() as connection:
            connection.execute(update(outbox).where(outbox.c.review == review).values(due_at=None))
