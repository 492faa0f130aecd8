"""A decision as the API and exports show it."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from actions.disclosure import logged_decision
from db import Decision, Scope
from whybot.home import Home


class LoggedDecision(BaseModel):
    decider: str
    version: int
    decision_id: str
    subject_id: str | None
    decided_at: datetime | None
    decision: str | float | None
    label: str = Field(description="What was decided, in the spec's words.")
    decided_by: str | None
    goal: str | None
    trigger: str | None
    amends: str | None
    logged_at: datetime
    inputs: dict[str, Any]
    scores: dict[str, float]

    @classmethod
    def of(cls, home: Home, found: Decision, scope: Scope) -> "LoggedDecision":
        wording = home.deciders.wording(found.version_id)
        found, labels = logged_decision(found, scope, wording), wording.labels
        return cls(
            **vars(found),
            version=home.deciders.version(found.version_id).number,
            decision=found.outcome or found.estimate,
            label=labels.outcome(found.outcome) if found.outcome else labels.estimate(found.estimate or 0),
        )
