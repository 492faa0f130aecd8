"""Deciders and their versions. A version's spec, model and data are never changed or removed."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, func, insert, select

from db.engine import Database, now
from db.errors import NotFoundError
from db.scope import Scope
from db.tables import blobs, deciders, studies, versions


@dataclass(frozen=True)
class Version:
    id: int
    decider: str
    number: int
    spec: dict[str, Any]
    model_digest: str
    data_digest: str
    attachments: dict[str, str]
    outline: dict[str, Any]


_VERSIONS = select(*(versions.c[name] for name in Version.__dataclass_fields__))


def _newest(decider: str) -> Select:  # type: ignore[type-arg]
    return _VERSIONS.where(versions.c.decider == decider).order_by(versions.c.number.desc()).limit(1)


def features_of(connection: Connection, version_id: int) -> list[str]:
    """What the values in the `inputs` of the version's decisions are called."""
    known: dict[int, list[str]] = connection.info.setdefault("features", {})
    if version_id not in known:
        known[version_id] = connection.scalar(select(versions.c.outline["features"]).where(versions.c.id == version_id))
    return known[version_id]


class Versions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        decider: str,
        spec: dict[str, Any],
        outline: dict[str, Any],
        model: bytes,
        data: bytes,
        attachments: Mapping[str, bytes] | None = None,
    ) -> tuple[Version, bool]:
        """The decider's newest version, and whether it is new: adding the same again changes nothing."""
        with self._database.writing("versions") as connection:
            content: dict[str, Any] = {
                "spec": spec,
                "model_digest": _store(connection, model),
                "data_digest": _store(connection, data),
            }
            content["attachments"] = {name: _store(connection, one) for name, one in (attachments or {}).items()}
            last = connection.execute(_newest(decider)).first()
            if last is None:
                connection.execute(insert(deciders).values(name=decider, last_number=0))
            elif all(getattr(last, name) == value for name, value in content.items()):
                return Version(*last), False
            number = last.number + 1 if last else 1
            content |= {"decider": decider, "number": number, "outline": outline, "added_at": now()}
            connection.execute(insert(versions).values(content))
            return Version(*connection.execute(_newest(decider)).one()), True

    def find(self, decider: str, number: int | None = None) -> Version:
        """One version of a decider; by default the newest."""
        query = _newest(decider) if number is None else _newest(decider).where(versions.c.number == number)
        with self._database.reading() as connection:
            if row := connection.execute(query).first():
                return Version(*row)
            names = connection.scalars(select(deciders.c.name).order_by(deciders.c.name)).all()
        if decider in names:
            raise NotFoundError(f"decider {decider!r} has no version {number}")
        known = f"the deciders are {', '.join(names)}" if names else "add one with `whybot add`"
        raise NotFoundError(f"there is no decider {decider!r}; {known}")

    def get(self, version_id: int) -> Version:
        with self._database.reading() as connection:
            return Version(*connection.execute(_VERSIONS.where(versions.c.id == version_id)).one())

    def all(self) -> list[Version]:
        with self._database.reading() as connection:
            return [
                Version(*row) for row in connection.execute(_VERSIONS.order_by(versions.c.decider, versions.c.number))
            ]

    def newest_ids(self, scope: Scope) -> dict[str, int]:
        """The id of the newest version of each decider that the asker may know of."""
        query = select(versions.c.decider, func.max(versions.c.id)).group_by(versions.c.decider)
        if scope.role == "subject":
            query = query.where(versions.c.decider == scope.decider)
        with self._database.reading() as connection:
            return {row[0]: row[1] for row in connection.execute(query.order_by(versions.c.decider))}

    def study(self, version_id: int) -> bytes | None:
        with self._database.reading() as connection:
            return connection.scalars(select(studies.c.content).where(studies.c.version_id == version_id)).first()

    def keep_study(self, version_id: int, content: bytes) -> None:
        """The first that is kept stays, so that a question always gets the same answer."""
        row = self._database.upsert(studies).values(version_id=version_id, content=content)
        with self._database.writing() as connection:
            connection.execute(row.on_conflict_do_nothing())

    def blob(self, digest: str) -> bytes:
        with self._database.reading() as connection:
            return bytes(connection.execute(select(blobs.c.content).where(blobs.c.digest == digest)).scalar_one())


def _store(connection: Connection, content: bytes) -> str:
    digest = hashlib.sha256(content).hexdigest()
    if not connection.scalar(select(blobs.c.digest).where(blobs.c.digest == digest)):
        connection.execute(insert(blobs).values(digest=digest, content=content))
    return digest
