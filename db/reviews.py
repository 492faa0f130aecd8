"""Requests that a person look at a decision."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import insert, select

from db.conversations import Turn
from db.decisions import Decision
from db.engine import Database, now
from db.scope import Scope, visible
from db.tables import conversations, decisions, objections, turns


@dataclass(frozen=True)
class Objection:
    decider: str
    decision_id: str
    conversation: str
    by_subject: bool
    words: str
    made_at: datetime


class Reviews:
    """A decision is under review from its first objection. Later ones add to it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def object(self, turn: Turn, decision: Decision) -> bool:
        """Record the turn's question as an objection, once. Gives whether it opened the review."""
        with self._database.writing() as connection:
            made = connection.scalars(select(objections.c.turn).where(objections.c.decision == decision.sequence)).all()
            if turn.sequence not in made:
                connection.execute(
                    insert(objections).values(decision=decision.sequence, turn=turn.sequence, made_at=now())
                )
        return not set(made) - {turn.sequence}

    def objections(self, scope: Scope) -> list[Objection]:
        """Oldest first."""
        asker = conversations.c.subject_of.is_not(None)
        query = (
            select(
                decisions.c.decider,
                decisions.c.decision_id,
                turns.c.conversation,
                asker,
                turns.c.question,
                objections.c.made_at,
            )
            .select_from(
                objections.join(decisions).join(turns).join(conversations, turns.c.conversation == conversations.c.id)
            )
            .where(visible(scope))
        )
        with self._database.reading() as connection:
            return [Objection(*row) for row in connection.execute(query.order_by(objections.c.turn))]
