"""A decision as the API and exports show it."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from actions.disclosure import logged_decision, states_its_figure
from actions.explaining.case import Setting
from db import Decision, Scope, Turn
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
        setting = Setting(Turn(0, scope, is_first=False), home.log, home.deciders, found.version_id)
        labels, exact = setting.wording.labels, states_its_figure(setting, found)
        found = logged_decision(found, setting)
        return cls(
            **vars(found),
            version=home.deciders.version(found.version_id).number,
            decision=found.outcome or found.estimate,
            label=labels.outcome(found.outcome) if found.outcome else labels.estimate(found.estimate or 0, exact=exact),
        )
