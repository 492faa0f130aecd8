"""Putting right what whybot itself worked out wrongly. No decision is changed; a wrong one is amended."""

from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import delete, exists, func, select, update

from db.engine import Database
from db.rows import Decision, read
from db.tables import decisions, reasons, studies, versions
from db.versions import Version


class Repairs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def candidates(self, version: Version, size: int) -> Iterator[list[Decision]]:
        """The version's decisions that still stand and whose outcome may have been computed, a page at a time."""
        later = decisions.alias()
        line = func.coalesce(decisions.c.origin, decisions.c.sequence)
        query = select(decisions).where(
            decisions.c.decider == version.decider,
            decisions.c.version_id == version.id,
            decisions.c.computed.is_not(False),
            ~exists().where(later.c.origin == line, later.c.sequence > decisions.c.sequence),
        )
        last = 0
        while True:
            with self._database.reading() as connection:
                page = read(
                    connection, query.where(decisions.c.sequence > last).order_by(decisions.c.sequence).limit(size)
                )
            if not page:
                return
            yield page
            last = page[-1].sequence

    def restudy(self, version: Version, outline: dict[str, Any], study: bytes, misexplained: Collection[int]) -> None:
        """Replace what was worked out from the version, and drop the stored reasons of these decisions."""
        with self._database.writing("versions") as connection:
            connection.execute(update(versions).where(versions.c.id == version.id).values(outline=outline))
            connection.execute(update(studies).where(studies.c.version_id == version.id).values(content=study))
            connection.execute(delete(reasons).where(self._database.among(reasons.c.decision, misexplained)))
