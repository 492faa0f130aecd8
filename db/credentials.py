"""Keys and links. Only a hash is stored, so a copy of the database opens nothing."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, and_, insert, or_, select, update

from db.engine import Database, now
from db.errors import NotFoundError
from db.rows import Decision
from db.scope import SUBJECT_COLUMNS, Role, Scope, scope_from, visible
from db.tables import credentials, decisions


def _digest(secret: str) -> str:
    # A secret is 256 random bits, which no guessing reaches, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(frozen=True)
class Credential:
    id: int
    role: Role
    label: str | None
    decider: str | None
    decision_id: str | None
    created_at: datetime
    expires_at: datetime | None


def _is_live() -> ColumnElement[bool]:
    unexpired = or_(credentials.c.expires_at.is_(None), credentials.c.expires_at > now())
    return and_(unexpired, credentials.c.revoked_at.is_(None))


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database

    def new_key(self, role: Literal["staff", "ingest", "metrics"], label: str | None = None) -> str:
        return self._new(role, label=label)

    def new_link(self, decision: Decision, lifetime: timedelta) -> str:
        return self._new("subject", decision=decision.sequence, expires_at=now() + lifetime)

    def _new(self, role: Role, **details: object) -> str:
        secret = f"wb_{role}_{secrets.token_hex(32)}"
        with self._database.writing() as connection:
            connection.execute(
                insert(credentials), {"digest": _digest(secret), "role": role, "created_at": now(), **details}
            )
        return secret

    def live(self, *roles: Role) -> list[Credential]:
        """Those that still work, oldest first."""
        own = credentials.c
        query = (
            select(
                own.id,
                own.role,
                own.label,
                decisions.c.decider,
                decisions.c.decision_id,
                own.created_at,
                own.expires_at,
            )
            .select_from(credentials.outerjoin(decisions))
            .where(_is_live(), own.role.in_(roles))
        )
        with self._database.reading() as connection:
            return [Credential(*row) for row in connection.execute(query.order_by(own.id))]

    def revoke(self, credential: int) -> None:
        if not self._revoke(credentials.c.id == credential):
            raise NotFoundError(f"no key or link that still works has the number {credential}")

    def revoke_links(self, decision: Decision) -> int:
        """End every link that reaches this decision. Gives how many there were."""
        subject = visible(decision.subject_scope)
        return self._revoke(credentials.c.decision.in_(select(decisions.c.sequence).where(subject)))

    def _revoke(self, which: ColumnElement[bool]) -> int:
        with self._database.writing() as connection:
            return connection.execute(update(credentials).where(which, _is_live()).values(revoked_at=now())).rowcount

    def scope(self, secret: str) -> Scope | None:
        """What the secret reaches, or None if it is unknown, has expired or was revoked."""
        query = (
            select(credentials.c.id, credentials.c.role, *SUBJECT_COLUMNS)
            .select_from(credentials.outerjoin(decisions))
            .where(credentials.c.digest == _digest(secret), _is_live())
        )
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return scope_from(row.role, row.id, row) if row else None
