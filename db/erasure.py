"""Removing a subject, or whatever is older than the operator keeps things. Nothing else ever removes a decision."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, exists, func, or_, select, tuple_, union, update

from db import tallies
from db.engine import Database
from db.redaction import Redaction
from db.rows import Decision
from db.scope import IN_CROWD, visible
from db.subjects import forget_unused
from db.tables import (
    DATED,
    conversations,
    credentials,
    decisions,
    mentions,
    objections,
    reviews,
    subjects,
    threads,
    turns,
)

# Retention removes this many decisions, or turns, in one transaction, so that nothing waits long on it.
_AT_ONCE = 1000
_UNDER_REVIEW = select(turns.c.conversation).select_from(turns.join(objections).join(reviews))
_UNDER_REVIEW = _UNDER_REVIEW.where(reviews.c.closed_at.is_(None)).correlate(None)


@dataclass(frozen=True)
class Removed:
    decisions: int = 0
    turns: int = 0

    def __add__(self, other: "Removed") -> "Removed":
        return Removed(self.decisions + other.decisions, self.turns + other.turns)


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._among = database.among

    def erase(self, decision: Decision) -> Removed:
        """Remove this decision's subject: their decisions with all beside them, and each turn that told of them.

        What is other people's stays, without the subject's ids.
        """
        scope = decision.subject_scope
        with self._database.writing(decision.decider) as connection:
            query = select(decisions.c.sequence, decisions.c.decision_id).where(visible(scope))
            theirs = {row.sequence: row.decision_id for row in connection.execute(query)}
            if not theirs:
                return Removed()
            self._spare_objections(connection, list(theirs))
            removed = self._remove(connection, decision.decider, list(theirs))
            redaction = Redaction(self._database, connection, decision.decider, theirs.values(), scope.subject_id)
            redaction.in_records()
            return removed + self._forget(connection, self._among(turns.c.sequence, redaction.in_conversations()))

    def _spare_objections(self, connection: Connection, sequences: list[int]) -> None:
        """An objection to another's decision keeps its words. Its answer goes, if that told of one of these."""
        mentioning = select(mentions.c.turn).where(self._among(mentions.c.decision, sequences))
        tells = self._among(turns.c.decision, sequences) | turns.c.sequence.in_(mentioning)
        query = select(turns.c.sequence, turns.c.conversation, reviews.c.decision)
        query = query.select_from(turns.join(objections).join(reviews))
        for row in connection.execute(query.where(tells, ~self._among(reviews.c.decision, sequences))).all():
            connection.execute(
                update(turns).where(turns.c.sequence == row.sequence).values(decision=row.decision, answer=None)
            )
            connection.execute(delete(mentions).where(mentions.c.turn == row.sequence))
            connection.execute(update(conversations).where(conversations.c.id == row.conversation).values(slots={}))

    def expire(self, decider: str, before: datetime) -> Removed:
        """Remove the decisions from before this time, but for those amended since, or that an open review needs."""
        young = decisions.alias()
        needed = select(turns.c.sequence, turns.c.decision).where(turns.c.conversation.in_(_UNDER_REVIEW)).subquery()
        spoken_of = union(
            select(reviews.c.decision).where(reviews.c.closed_at.is_(None)),
            select(needed.c.decision).where(needed.c.decision.is_not(None)),
            select(mentions.c.decision).join(needed, needed.c.sequence == mentions.c.turn),
        )
        is_kept = or_(func.coalesce(young.c.decided_at, young.c.logged_at) >= before, young.c.sequence.in_(spoken_of))
        kept = [exists().where(key == decisions.c.sequence, is_kept) for key in (young.c.sequence, young.c.origin)]
        old = select(decisions.c.sequence).where(
            decisions.c.decider == decider, before > DATED, decisions.c.origin.is_(None), ~or_(*kept)
        )
        removed, last = Removed(), 0
        while True:
            with self._database.reading() as connection:
                page = old.where(decisions.c.sequence > last).order_by(decisions.c.sequence).limit(_AT_ONCE)
                if not (found := connection.scalars(page).all()):
                    return removed
            with self._database.writing(decider) as connection:
                # Again, as a review may have been opened since.
                firsts = connection.scalars(old.where(self._among(decisions.c.sequence, found))).all()
                amendments = select(decisions.c.sequence).where(self._among(decisions.c.origin, firsts))
                removed += self._remove(connection, decider, [*firsts, *connection.scalars(amendments)])
            last = found[-1]

    def expire_talk(self, before: datetime) -> Removed:
        """Remove what was said before this time, but for the conversations that an open review needs."""
        old = select(turns.c.sequence).where(turns.c.asked_at < before, turns.c.conversation.not_in(_UNDER_REVIEW))
        removed = Removed()
        while True:
            with self._database.reading() as connection:
                found = connection.scalars(old.order_by(turns.c.sequence).limit(_AT_ONCE)).all()
            if not found:
                return removed
            with self._database.writing() as connection:
                gone = self._among(turns.c.sequence, found)
                touched = connection.scalars(select(turns.c.conversation).where(gone).distinct()).all()
                removed += Removed(turns=connection.execute(delete(turns).where(gone)).rowcount)
                is_empty = ~exists().where(turns.c.conversation == conversations.c.id)
                connection.execute(delete(conversations).where(self._among(conversations.c.id, touched), is_empty))

    def _forget(self, connection: Connection, which: ColumnElement[bool]) -> Removed:
        """Remove turns, and what their conversations remember of them."""
        touched = select(turns.c.conversation).where(which)
        connection.execute(update(conversations).where(conversations.c.id.in_(touched)).values(slots={}))
        return Removed(turns=connection.execute(delete(turns).where(which)).rowcount)

    def _remove(self, connection: Connection, decider: str, sequences: list[int]) -> Removed:
        def gone(column: ColumnElement[int]) -> ColumnElement[bool]:
            return self._among(column, sequences)

        mentioning = turns.c.sequence.in_(select(mentions.c.turn).where(gone(mentions.c.decision)))
        removed = self._forget(connection, gone(turns.c.decision)) + self._forget(connection, mentioning)
        # A link or a conversation that began on one of these goes on, if its subject still has a decision.
        heirs = decisions.alias()
        for table, anchor in ((conversations, conversations.c.subject_of), (credentials, credentials.c.decision)):
            same = (heirs.c.decider == decisions.c.decider, heirs.c.subject_id == decisions.c.subject_id, ~IN_CROWD)
            heir = select(func.max(heirs.c.sequence)).where(
                decisions.c.sequence == anchor, *same, ~gone(heirs.c.sequence)
            )
            moved = {anchor: func.coalesce(heir.scalar_subquery(), anchor)}
            connection.execute(update(table).where(gone(anchor)).values(moved))
            connection.execute(delete(table).where(gone(anchor)))
        ids = select(decisions.c.decider, decisions.c.decision_id).where(gone(decisions.c.sequence))
        connection.execute(delete(threads).where(tuple_(threads.c.decider, threads.c.decision_id).in_(ids)))
        tallies.adjust(self._database, connection, -1, gone(decisions.c.sequence))
        subject_ids = connection.scalars(select(decisions.c.subject_id).where(gone(decisions.c.sequence))).all()
        # Real outcomes, reasons and reviews go with their decision.
        connection.execute(delete(decisions).where(gone(decisions.c.sequence)))
        # That an id is a placeholder says nothing of anyone, and must hold for the next decision that has it.
        is_personal = subjects.c.meaning.is_distinct_from("nobody")
        forget_unused(connection, decider, is_personal & self._among(subjects.c.subject_id, set(subject_ids)))
        return removed + Removed(decisions=len(sequences))
