"""Keys and links. Only a hash is stored, so a copy of the database opens nothing."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import insert, or_, select

from db.decisions import Decision
from db.engine import Database, now
from db.scope import SUBJECT_COLUMNS, Role, Scope, scope_from
from db.tables import credentials, decisions


def _digest(secret: str) -> str:
    # A secret is 256 random bits, which no guessing reaches, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database

    def new_key(self, role: Literal["staff", "ingest"]) -> str:
        return self._new(role, None, None)

    def new_link(self, decision: Decision, lifetime: timedelta) -> str:
        return self._new("subject", decision.sequence, now() + lifetime)

    def _new(self, role: Role, decision: int | None, expires_at: datetime | None) -> str:
        secret = f"wb_{role}_{secrets.token_hex(32)}"
        row = {"digest": _digest(secret), "role": role, "decision": decision, "expires_at": expires_at}
        with self._database.writing() as connection:
            connection.execute(insert(credentials).values(created_at=now(), **row))
        return secret

    def scope(self, secret: str) -> Scope | None:
        """What the secret reaches, or None if it is unknown or has expired."""
        query = (
            select(credentials.c.id, credentials.c.role, *SUBJECT_COLUMNS)
            .select_from(credentials.outerjoin(decisions))
            .where(credentials.c.digest == _digest(secret))
            .where(or_(credentials.c.expires_at.is_(None), credentials.c.expires_at > now()))
        )
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return scope_from(row.role, row.id, row) if row else None
