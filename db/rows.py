"""A logged decision, as it is read from its row."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from sqlalchemy import Connection, Select

from db.scope import IN_CROWD, Scope
from db.versions import features_of

_IN_CROWD = IN_CROWD.label("in_crowd")


@dataclass(frozen=True, kw_only=True)
class Decision:
    sequence: int
    decider: str
    decision_id: str
    version_id: int
    subject_id: str | None
    decided_at: datetime | None
    inputs: dict[str, Any]
    outcome: str | None
    estimate: float | None
    scores: dict[str, float]
    decided_by: str | None
    goal: str | None
    trigger: str | None
    amends: str | None
    origin: int | None
    logged_at: datetime
    computed: bool | None
    in_crowd: bool
    """Its subject id is not known to stand for one subject, and so ties it to no other decision."""

    @property
    def first(self) -> int:
        """The place in the log of the decision as it was first made, which all its amendments share."""
        return self.origin or self.sequence

    @property
    def subject_scope(self) -> Scope:
        """What this decision's subject may see, for an operator who asks in their place."""
        subject_id = None if self.in_crowd else self.subject_id
        return Scope("subject", None, self.sequence, self.decider, self.decision_id, subject_id, self.origin)


def read(connection: Connection, query: Select) -> list[Decision]:  # type: ignore[type-arg]
    """The decisions that a query of whole rows gives."""
    found = []
    for row in map(dict, connection.execute(query.add_columns(_IN_CROWD)).mappings().all()):
        row["inputs"] = dict(zip(features_of(connection, row["version_id"]), row["inputs"], strict=True))
        offset, row["logged_at"] = row.pop("utc_offset"), row["logged_at"].replace(tzinfo=UTC)
        if row["decided_at"]:
            row["decided_at"] = (
                row["decided_at"].replace(tzinfo=UTC).astimezone(timezone(timedelta(minutes=offset or 0)))
            )
        found.append(Decision(**row))
    return found
