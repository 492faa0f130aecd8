"""Logging decisions, and reading them back."""

from datetime import date, datetime, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, StringConstraints

from ciu_core import ModelError
from db import Decision, Search
from whybot import ingest
from whybot.errors import UnavailableError, WhybotError
from whybot.home import Home
from whybot.http.guards import Body, Name, Paging, Reader, TheHome, Writer

LARGEST_BATCH = 10_000

router = APIRouter()
Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2999, 12, 31))]


class Batch(Body):
    decider: Annotated[str, StringConstraints(max_length=200)]
    version: int | None = Field(None, ge=1, lt=2**31, description="The version that decided; by default the newest.")
    decisions: list[ingest.Record] = Field(max_length=LARGEST_BATCH)


class Actuals(Body):
    decider: Name
    actuals: list[ingest.Actual] = Field(max_length=LARGEST_BATCH)


class Added(BaseModel):
    added: int


class Logged(BaseModel):
    decision_ids: list[str]
    added: int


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
    inputs: dict[str, Any]
    scores: dict[str, float]


class Wanted(Paging):
    decider: Name
    id: ingest.Id = Field(None, description="Part of a decision's id or a subject's.")
    outcome: ingest.Id = None
    since: Day | None = None
    until: Day | None = Field(None, description="The last day, in UTC.")


class Found(BaseModel):
    count: int
    decisions: list[LoggedDecision]


class Decider(BaseModel):
    name: str
    outcomes: dict[str, str] = Field(description="The label of each.")


@router.post("/decisions")
def log_decisions(batch: Batch, _: Writer, home: TheHome) -> Logged:
    """Log all of the decisions, or none. Sending one again changes nothing."""
    try:
        ids, added = ingest.record(home, home.log.versions.find(batch.decider, batch.version), batch.decisions)
    except ingest.RecordError as error:
        raise WhybotError(f"decisions.{error.position}: {error}") from None
    except ModelError as error:
        raise UnavailableError(f"the decider's model cannot be loaded: {error}") from error
    return Logged(decision_ids=ids, added=added)


@router.post("/actuals")
def log_actuals(batch: Actuals, _: Writer, home: TheHome) -> Added:
    """Log what really happened after decisions: all of it, or none."""
    try:
        return Added(added=ingest.record_actuals(home, home.log.versions.find(batch.decider), batch.actuals))
    except ingest.RecordError as error:
        raise WhybotError(f"actuals.{error.position}: {error}") from None
    except ModelError as error:
        raise UnavailableError(f"the decider's model cannot be loaded: {error}") from error


@router.get("/decisions")
def find_decisions(wanted: Annotated[Wanted, Query()], scope: Reader, home: TheHome) -> Found:
    """Those logged last come first."""
    before = wanted.until and wanted.until + timedelta(days=1)
    search = Search((wanted.outcome,) if wanted.outcome else (), since=wanted.since, before=before, any_id=wanted.id)
    count, _, found = home.log.decisions.search(scope, wanted.decider, search, wanted.offset, wanted.limit)
    return Found(count=count, decisions=[_shown(home, one) for one in found])


@router.get("/decisions/{decider}/{decision_id:path}")
def read_decision(decider: Name, decision_id: Name, scope: Reader, home: TheHome) -> LoggedDecision:
    return _shown(home, home.log.decisions.get(scope, decider, decision_id))


@router.get("/deciders")
def list_deciders(scope: Reader, home: TheHome) -> list[Decider]:
    labels = {name: home.deciders.labels(version) for name, version in home.log.versions.newest_ids(scope).items()}
    return [Decider(name=name, outcomes=one.outcomes) for name, one in labels.items()]


def _shown(home: Home, found: Decision) -> LoggedDecision:
    labels = home.deciders.labels(found.version_id)
    return LoggedDecision(
        **vars(found),
        version=home.deciders.version(found.version_id).number,
        decision=found.outcome or found.estimate,
        label=labels.outcome(found.outcome) if found.outcome else labels.estimate(found.estimate or 0),
    )
