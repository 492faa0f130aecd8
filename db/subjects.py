"""Which subject ids stand for one subject: what the operator has said, and else what their numbers suggest.

The verdict is kept as decisions come, so that reading it is one look-up.
"""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from db import tallies
from db.crowds import FILLERS, crowds
from db.engine import Database
from db.search import Search
from db.tables import decisions, subjects, versions

Meaning = Literal["one", "nobody"]
# How many of a decider's busiest ids are kept for the test.
_BUSIEST = 50


@dataclass(frozen=True)
class Subject:
    subject_id: str
    size: int
    """The decisions that have come with this id, without amendments. Removing some leaves the rest strangers still."""
    meaning: Meaning | None
    is_crowd: bool


class Subjects:
    def __init__(self, database: Database) -> None:
        self._database = database

    def noted(self, decider: str) -> list[Subject]:
        """The crowds, and the ids of which the operator has spoken, busiest first."""
        with self._database.reading() as connection:
            return _read(connection, decider, subjects.c.is_crowd | subjects.c.meaning.is_not(None))

    def declare(self, decider: str, subject_id: str, meaning: Meaning) -> None:
        """It holds for what is logged and for what is to come, until the operator says otherwise."""
        word = {"meaning": meaning, "is_crowd": meaning == "nobody"}
        with self._database.writing(decider) as connection:
            size = _sizes(connection, decider, decisions.c.subject_id == subject_id).get(subject_id, 0)
            row = self._database.upsert(subjects).values(decider=decider, subject_id=subject_id, size=size, **word)
            connection.execute(row.on_conflict_do_update(index_elements=list(subjects.primary_key), set_=word))
            judge(connection, decider)

    def forget_unused(self, decider: str, subject_id: str) -> bool:
        """Remove what was said of an id that no decision has. Gives whether there was anything."""
        with self._database.writing(decider) as connection:
            return forget_unused(connection, decider, subjects.c.subject_id == subject_id)


def count_in(connection: Connection, decider: str, after: int) -> list[Subject]:
    """Count the decisions that came after this sequence. Gives the unexplained crowds among them."""
    own, noted = decisions.c, select(subjects.c.subject_id).where(subjects.c.decider == decider)
    grown = _sizes(connection, decider, own.subject_id.in_(noted), own.sequence > after)
    for subject_id, more in grown.items():
        connection.execute(update(subjects).where(*_key(decider, subject_id)).values(size=subjects.c.size + more))
    # Any other id has few earlier decisions, or it would be among the busiest.
    others = select(own.subject_id).where(own.decider == decider)
    lately = others.where(own.sequence > after, own.subject_id.not_in(noted)).correlate(None)
    others = others.where(own.subject_id.in_(lately) if after else own.subject_id.is_not(None))
    others = others.group_by(own.subject_id).having(own.subject_id.not_in(noted))
    # The index alone finds them; it takes their rows to leave out amendments.
    busiest = connection.scalars(others.order_by(func.count().desc(), own.subject_id).limit(_BUSIEST)).all()
    fillers = connection.scalars(lately.where(own.subject_id.in_(FILLERS)).distinct()).all()
    if new := busiest and _sizes(connection, decider, own.subject_id.in_([*busiest, *fillers])):
        rows = [{"subject_id": subject_id, "size": size} for subject_id, size in new.items()]
        connection.execute(insert(subjects).values(decider=decider, is_crowd=False), rows)
    return [one for one in judge(connection, decider) if one.subject_id in (*grown, *new)]


def judge(connection: Connection, decider: str) -> list[Subject]:
    """Bring the verdicts up to date. Gives the crowds that the operator has to explain."""
    unexplained = _read(connection, decider, subjects.c.meaning.is_(None))
    newest = select(versions.c.spec).where(versions.c.decider == decider).order_by(versions.c.number.desc()).limit(1)
    before, found = {one.subject_id for one in unexplained if one.is_crowd}, set[str]()
    # An agent's id is an episode, which may have any number of steps.
    if not connection.execute(newest).scalar_one().get("agent"):
        total, _ = tallies.count(connection, decider, Search())
        found = crowds({one.subject_id: one.size for one in unexplained}, total, before)
    for subject_id in found ^ before:
        connection.execute(update(subjects).where(*_key(decider, subject_id)).values(is_crowd=subject_id in found))
    if quiet := [one.subject_id for one in unexplained[_BUSIEST:] if one.subject_id not in found]:
        connection.execute(delete(subjects).where(subjects.c.decider == decider, subjects.c.subject_id.in_(quiet)))
    return [one for one in unexplained if one.subject_id in found]


def forget_unused(connection: Connection, decider: str, which: ColumnElement[bool]) -> bool:
    is_used = exists().where(decisions.c.decider == decider, decisions.c.subject_id == subjects.c.subject_id)
    return bool(connection.execute(delete(subjects).where(subjects.c.decider == decider, which, ~is_used)).rowcount)


def means_nobody(connection: Connection, decider: str, subject_id: str) -> bool:
    return bool(connection.scalar(select(subjects.c.meaning == "nobody").where(*_key(decider, subject_id))))


def _key(decider: str, subject_id: str) -> list[ColumnElement[bool]]:
    return [subjects.c.decider == decider, subjects.c.subject_id == subject_id]


def _read(connection: Connection, decider: str, which: ColumnElement[bool]) -> list[Subject]:
    query = select(*subjects.c[tuple(Subject.__dataclass_fields__)]).where(subjects.c.decider == decider, which)
    return [Subject(*row) for row in connection.execute(query.order_by(subjects.c.size.desc(), subjects.c.subject_id))]


def _sizes(connection: Connection, decider: str, *which: ColumnElement[bool]) -> dict[str, int]:
    own = decisions.c
    query = select(own.subject_id, func.count()).where(own.decider == decider, own.origin.is_(None), *which)
    return {row[0]: row[1] for row in connection.execute(query.group_by(own.subject_id))}
