"""Conversations: their state, and every question and answer."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, delete, exists, func, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from db.engine import Database, now
from db.errors import ConflictError, LogError, NotFoundError
from db.rows import Decision
from db.scope import IN_CROWD, SUBJECT_COLUMNS, Scope, in_line, scope_from, visible
from db.tables import conversations, decisions, mentions, objections, reviews, turns

Key = tuple[str, str]
"""A decider's name and a decision's id."""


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


@dataclass(frozen=True)
class Exchange:
    conversation: str
    turn: str
    question: str | None
    asked_at: datetime
    answer: dict[str, Any] | None


def is_theirs(scope: Scope) -> ColumnElement[bool]:
    """Of a conversation: it began on one of this subject's decisions."""
    return conversations.c.subject_of.in_(select(decisions.c.sequence).where(visible(scope)).correlate(None))


def _owned(scope: Scope) -> ColumnElement[bool]:
    """Staff's conversations belong to their key. A subject's belong to the subject, whose links come and go."""
    if scope.role != "subject":
        return and_(conversations.c.credential == scope.credential, conversations.c.subject_of.is_(None))
    # An operator who asks in a subject's place has no credential.
    has_credential = conversations.c.credential.is_not(None)
    return and_(is_theirs(scope), ~has_credential if scope.credential is None else has_credential)


def _is(key: Key) -> ColumnElement[bool]:
    return and_(decisions.c.decider == key[0], decisions.c.decision_id == key[1])


def tells_of_others(scope: Scope, *which: ColumnElement[bool]) -> ColumnElement[bool]:
    """Of a turn. Staff's may; so may a subject's, from before their id was known to be a crowd's."""
    theirs = select(decisions.c.sequence).where(visible(scope)).correlate(None)
    other = select(1).select_from(decisions).where(decisions.c.sequence.not_in(theirs), *which).correlate(turns)
    in_focus = other.where(decisions.c.sequence == turns.c.decision)
    return in_focus.exists() | other.join(mentions).where(mentions.c.turn == turns.c.sequence).exists()


def _may_have_narrowed(scope: Scope) -> bool:
    return scope.role == "subject" and scope.subject_id is None


def exchanges(connection: Connection, *conditions: ColumnElement[bool]) -> list[Exchange]:
    query = select(turns.c.conversation, turns.c.id, turns.c.question, turns.c.asked_at, turns.c.answer)
    rows = connection.execute(query.join(conversations).where(*conditions).order_by(turns.c.sequence))
    return [Exchange(*row[:3], row.asked_at.replace(tzinfo=UTC), row.answer) for row in rows]


class Conversations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, scope: Scope, conversation: str) -> Conversation:
        query = select(conversations.c.slots).where(conversations.c.id == conversation, _owned(scope))
        with self._database.reading() as connection:
            if (row := connection.execute(query).first()) is None:
                raise NotFoundError("there is no such conversation; leave `conversation` out to start one")
            if _may_have_narrowed(scope):
                last = select(tells_of_others(scope, IN_CROWD)).where(turns.c.conversation == conversation)
                if connection.scalar(last.order_by(turns.c.sequence.desc()).limit(1)):
                    return Conversation(conversation, {})
        return Conversation(conversation, row.slots)

    def latest(self, scope: Scope) -> str | None:
        """The last conversation that a subject began from a link to the same decision, amended or not."""
        line = select(decisions.c.sequence).where(in_line(scope.origin or scope.sequence)).correlate(None)
        query = select(conversations.c.id).where(_owned(scope), conversations.c.subject_of.in_(line))
        with self._database.reading() as connection:
            return connection.scalars(query.order_by(conversations.c.started_at.desc()).limit(1)).first()

    def requested(self, scope: Scope, request: str) -> Exchange | None:
        """The turn that was asked under this name."""
        with self._database.reading() as connection:
            return next(iter(exchanges(connection, turns.c.request == f"{scope.credential}:{request}")), None)

    def ask(
        self,
        scope: Scope,
        conversation: Conversation | None,
        question: str | None,
        request: str | None = None,
        focus: Decision | None = None,
    ) -> tuple[str, str]:
        """Store a question, in a new conversation if none is given. Gives the conversation's id and the turn's."""
        if scope.role not in ("staff", "subject"):
            raise LogError(f"a key for {scope.role} cannot ask questions")
        conversation_id = conversation.id if conversation else secrets.token_hex(16)
        turn = secrets.token_hex(16)
        row = {"id": turn, "conversation": conversation_id, "question": question, "asked_at": now(), "probe": False}
        details = {"request": request and f"{scope.credential}:{request}", "decision": focus and focus.sequence}
        try:
            # Storing the answer puts both on disk, before the asker hears of either.
            with self._database.writing(synced=False) as connection:
                if conversation is None:
                    owner = {"credential": scope.credential, "subject_of": scope.sequence, "rehearsal": scope.rehearsal}
                    start = {"id": conversation_id, "slots": {}, "answered": 0, "started_at": now()}
                    connection.execute(insert(conversations), {**start, **owner})
                connection.execute(insert(turns), {**row, **details})
        except IntegrityError:
            # Another replica has taken the same request, or the decision has just been erased.
            raise ConflictError("this question crossed with another change; send it again") from None
        return conversation_id, turn

    def waiting(self, turn: str) -> Turn:
        """Who asked. The id of a turn is good only until it is answered."""
        query = (
            select(
                turns.c.sequence.label("turn"),
                conversations.c.credential,
                conversations.c.answered,
                conversations.c.rehearsal,
                *SUBJECT_COLUMNS,
            )
            .select_from(
                turns.join(conversations).outerjoin(decisions, decisions.c.sequence == conversations.c.subject_of)
            )
            .where(turns.c.id == turn, turns.c.answer.is_(None))
        )
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        if row is None:
            raise NotFoundError("no such turn is waiting for an answer")
        scope = scope_from("staff" if row.sequence is None else "subject", row.credential, row)
        return Turn(row.turn, replace(scope, rehearsal=row.rehearsal), is_first=not row.answered)

    def allow_probe(self, turn: Turn, daily: int) -> bool:
        """Count the turn among the subject's what-ifs, unless the last 24 hours already have as many as are allowed."""
        others = (turns.c.probe, turns.c.asked_at > now() - timedelta(days=1), turns.c.sequence != turn.sequence)
        count = select(func.count()).select_from(turns.join(conversations)).where(_owned(turn.scope), *others)
        with self._database.writing(
            f"probes {turn.scope.subject_id or turn.scope.sequence}", synced=False
        ) as connection:
            if is_allowed := connection.execute(count).scalar_one() < daily:
                connection.execute(update(turns).where(turns.c.sequence == turn.sequence).values(probe=True))
        return is_allowed

    def answer(
        self,
        conversation: str,
        turn: str,
        answer: dict[str, Any],
        slots: dict[str, Any],
        moved_to: Key | None = None,
        mentioned: Collection[Key] = (),
    ) -> None:
        """`moved_to` is the decision in focus if the question changed it, and `mentioned` the others in the answer."""
        this, change = turns.c.id == turn, dict[str, Any](answer=answer)
        if moved_to:
            change["decision"] = select(decisions.c.sequence).where(_is(moved_to)).scalar_subquery()
        with self._database.writing() as connection:
            # If the turn was erased while it was being answered, nothing of it is kept.
            if not connection.execute(update(turns).where(this).values(change)).rowcount:
                return
            for decider in {key[0] for key in mentioned}:
                ids = self._database.among(decisions.c.decision_id, [id_ for name, id_ in mentioned if name == decider])
                pairs = select(turns.c.sequence, decisions.c.sequence)
                pairs = pairs.join_from(turns, decisions, (decisions.c.decider == decider) & ids)
                new = self._database.upsert(mentions).from_select(list(mentions.c), pairs.where(this))
                connection.execute(new.on_conflict_do_nothing())
            state = {"slots": slots, "answered": conversations.c.answered + 1}
            connection.execute(update(conversations).where(conversations.c.id == conversation).values(state))

    def transcript(self, scope: Scope, conversation: str) -> list[Exchange]:
        hidden = [~tells_of_others(scope, IN_CROWD)] if _may_have_narrowed(scope) else []
        with self._database.reading() as connection:
            return exchanges(connection, conversations.c.id == conversation, _owned(scope), *hidden)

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
            opened = select(objections.c.review).join(turns).where(turns.c.conversation == conversation)
            touched = connection.scalars(opened).all()
            connection.execute(delete(conversations).where(conversations.c.id == conversation, _owned(scope)))
            is_empty = ~exists().where(objections.c.review == reviews.c.id)
            connection.execute(delete(reviews).where(reviews.c.id.in_(touched), is_empty))
