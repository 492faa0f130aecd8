"""Conversations: their state, and every question and answer."""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, func, insert, or_, select, update

from db.engine import Database, now
from db.errors import LogError, NotFoundError
from db.scope import SUBJECT_COLUMNS, Scope, scope_from
from db.tables import conversations, decisions, turns


@dataclass(frozen=True)
class Conversation:
    id: str
    slots: dict[str, Any]


@dataclass(frozen=True)
class Turn:
    """A question that waits for its answer."""

    sequence: int
    scope: Scope
    is_first: bool


def _owned(scope: Scope, conversation: str) -> ColumnElement[bool]:
    return and_(
        conversations.c.id == conversation,
        conversations.c.credential.is_not_distinct_from(scope.credential),
        conversations.c.subject_of.is_not_distinct_from(scope.sequence),
    )


class Conversations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scope: Scope, conversation: str) -> Conversation:
        """A conversation belongs to the credential that started it."""
        with self._database.reading() as connection:
            row = connection.execute(select(conversations.c.slots).where(_owned(scope, conversation))).first()
        if row is None:
            raise NotFoundError("there is no such conversation; leave `conversation` out to start one")
        return Conversation(conversation, row.slots)

    def ask(self, scope: Scope, conversation: Conversation | None, question: str | None) -> tuple[str, str]:
        """Store a question, in a new conversation if none is given. Gives the conversation's id and the turn's."""
        if scope.role == "ingest":
            raise LogError("an ingest key only writes decisions")
        conversation_id = conversation.id if conversation else secrets.token_hex(16)
        turn = secrets.token_hex(16)
        with self._database.writing() as connection:
            if conversation is None:
                owner = {"credential": scope.credential, "subject_of": scope.sequence}
                start = {"id": conversation_id, "slots": {}, "answered": 0, "started_at": now()}
                connection.execute(insert(conversations), {**start, **owner})
            row = {"id": turn, "conversation": conversation_id, "question": question, "asked_at": now()}
            connection.execute(insert(turns), row)
        return conversation_id, turn

    def waiting(self, turn: str) -> Turn:
        """Who asked. The id of a turn is good only until it is answered."""
        query = (
            select(
                turns.c.sequence.label("turn"), conversations.c.credential, conversations.c.answered, *SUBJECT_COLUMNS
            )
            .select_from(turns.join(conversations).outerjoin(decisions))
            .where(turns.c.id == turn, turns.c.answer.is_(None))
        )
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        if row is None:
            raise NotFoundError("no such turn is waiting for an answer")
        scope = scope_from("staff" if row.sequence is None else "subject", row.credential, row)
        return Turn(row.turn, scope, is_first=not row.answered)

    def answer(self, conversation: str, turn: str, answer: dict[str, Any], slots: dict[str, Any]) -> None:
        with self._database.writing() as connection:
            connection.execute(update(turns).where(turns.c.id == turn).values(answer=answer))
            state = {"slots": slots, "answered": conversations.c.answered + 1}
            connection.execute(update(conversations).where(conversations.c.id == conversation).values(state))

    def transcript(self, scope: Scope, conversation: str) -> list[tuple[str | None, dict[str, Any] | None]]:
        """Each question with its answer, in order."""
        query = select(turns.c.question, turns.c.answer).join(conversations).where(_owned(scope, conversation))
        with self._database.reading() as connection:
            return [(row.question, row.answer) for row in connection.execute(query.order_by(turns.c.sequence))]

    def not_understood(self, limit: int) -> list[tuple[str, str, int]]:
        """Questions that were asked back or turned down, or that named no known feature: the kind, and how often."""
        kind, question = turns.c.answer["kind"].as_string(), func.lower(turns.c.question)
        # Only an answer that asks which feature is meant has this fact.
        is_unclear = or_(
            kind.in_(["clarify", "out_of_scope"]), turns.c.answer[("facts", "to_change")].as_string().is_not(None)
        )
        query = select(question, func.min(kind), func.count()).where(is_unclear).group_by(question)
        with self._database.reading() as connection:
            return [
                (row[0], row[1], row[2])
                for row in connection.execute(query.order_by(func.count().desc(), question).limit(limit))
            ]

    def discard(self, scope: Scope, conversation: str) -> None:
        """Forget a conversation that no person took part in, such as a health check's or a script's."""
        with self._database.writing() as connection:
            connection.execute(delete(conversations).where(_owned(scope, conversation)))
