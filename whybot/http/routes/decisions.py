"""Logging decisions, and reading them back."""

import asyncio
import logging
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from actions.explaining.case import Case
from actions.versions.processes.deadlines import LateError, within
from ciu_core import ModelError
from db import Decision, Scope, Search, Turn
from whybot import metrics
from whybot.errors import UnavailableError, WhybotError
from whybot.home import Home
from whybot.http.guards import Body, Paging, Reader, TheHome, Writer
from whybot.ingest import scoring
from whybot.ingest.actuals import record_actuals
from whybot.ingest.records import Actual, Id, Name, Record, RecordError
from whybot.reports.logged_decision import LoggedDecision

logger = logging.getLogger(__name__)

LARGEST_BATCH = 10_000

router = APIRouter()
Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2999, 12, 31))]


class Batch(Body):
    decider: Name
    version: int | None = Field(None, ge=1, lt=2**31, description="The version that decided; by default the newest.")
    decisions: list[Record] = Field(max_length=LARGEST_BATCH)


class Actuals(Body):
    decider: Name
    actuals: list[Actual] = Field(max_length=LARGEST_BATCH)


class Added(BaseModel):
    added: int


class Logged(BaseModel):
    decision_ids: list[str]
    added: int


class Wanted(Paging):
    decider: Name
    id: Id = Field(None, description="Part of a decision's id or a subject's.")
    outcome: Id = None
    since: Day | None = None
    until: Day | None = Field(None, description="The last day, in UTC.")


class WithStanding(LoggedDecision):
    replaced_by: LoggedDecision | None = Field(description="Its last amendment, which stands in its place.")
    changed_on_review: bool = Field(description="Staff have changed the decision, and have not logged to what.")


class Found(BaseModel):
    count: int
    decisions: list[WithStanding]


class Decider(BaseModel):
    name: str
    outcomes: dict[str, str] = Field(description="The label of each.")


@router.post("/decisions")
async def log_decisions(batch: Batch, _: Writer, home: TheHome) -> Logged:
    """Log all of the decisions, or none. Sending one again changes nothing."""
    try:
        parts = await within(
            home.settings.timeout, lambda: scoring.scored(home, batch.decider, batch.decisions, batch.version)
        )
    except RecordError as error:
        raise WhybotError(error.within("decisions")) from None
    except ModelError as error:
        logger.error("The model of %s failed; `whybot doctor` says more", batch.decider, exc_info=error)
        problem, trouble = (
            ("late", "is taking too long") if isinstance(error, LateError) else ("failed", "does not run")
        )
        metrics.MODEL_FAILURES.labels(batch.decider, problem).inc()
        raise UnavailableError(
            f"the decider's model {trouble} just now, so nothing was logged; send it again"
        ) from None
    ids, added = await asyncio.to_thread(scoring.store, home, batch.decider, parts)
    metrics.DECISIONS.labels(batch.decider).inc(added)
    return Logged(decision_ids=ids, added=added)


@router.post("/actuals")
def log_actuals(batch: Actuals, _: Writer, home: TheHome) -> Added:
    """Log what really happened after decisions: all of it, or none."""
    try:
        return Added(added=record_actuals(home, home.log.versions.find(batch.decider), batch.actuals))
    except RecordError as error:
        raise WhybotError(error.within("actuals")) from None


@router.get("/decisions")
def find_decisions(wanted: Annotated[Wanted, Query()], scope: Reader, home: TheHome) -> Found:
    """Those logged last come first."""
    before = wanted.until and wanted.until + timedelta(days=1)
    search = Search((wanted.outcome,) if wanted.outcome else (), since=wanted.since, before=before, any_id=wanted.id)
    found = home.log.decisions.search(scope, wanted.decider, search, wanted.offset, wanted.limit)
    return Found(count=found.count, decisions=[_with_standing(home, one, scope) for one in found.page])


@router.get("/decisions/{decider}/{decision_id:path}")
def read_decision(decider: Name, decision_id: Name, scope: Reader, home: TheHome) -> WithStanding:
    return _with_standing(home, home.log.decisions.get(scope, decider, decision_id), scope)


@router.get("/deciders")
def list_deciders(scope: Reader, home: TheHome) -> list[Decider]:
    labels = {
        name: home.deciders.wording(version).labels for name, version in home.log.versions.newest_ids(scope).items()
    }
    return [Decider(name=name, outcomes=one.outcomes) for name, one in labels.items()]


def _with_standing(home: Home, decision: Decision, scope: Scope) -> WithStanding:
    case = Case(Turn(0, scope, is_first=False), home.log, home.deciders, decision.version_id, decision)
    return WithStanding(
        **dict(LoggedDecision.of(home, decision, scope)),
        replaced_by=LoggedDecision.of(home, case.line[-1], scope) if case.is_replaced else None,
        changed_on_review=bool(case.course and case.course.unlogged),
    )
