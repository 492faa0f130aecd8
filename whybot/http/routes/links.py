"""Subjects' links, for the operator's back end. A link reads decisions, so an ingest key cannot make one."""

from datetime import UTC, datetime, timedelta

from fastapi import APIRouter
from pydantic import BaseModel, Field

from whybot.http.guards import Body, Staff, TheHome
from whybot.ingest.records import Name
from whybot.settings import LINK_DAYS, LONGEST_LINK_DAYS

router = APIRouter()


class Wanted(Body):
    decider: Name
    decision: Name
    days: float = Field(LINK_DAYS, gt=0, le=LONGEST_LINK_DAYS)


class Link(BaseModel):
    token: str
    url: str
    expires_at: datetime
    in_crowd: bool = Field(description="The subject id may stand for strangers, so the link opens this decision alone.")


class Revoked(BaseModel):
    revoked: int


@router.post("/links")
def make_link(wanted: Wanted, scope: Staff, home: TheHome) -> Link:
    lifetime = timedelta(days=wanted.days)
    expires_at = datetime.now(UTC) + lifetime
    decision = home.log.decisions.get(scope, wanted.decider, wanted.decision)
    token = home.log.credentials.new_link(decision, lifetime)
    return Link(token=token, url=home.link(token), expires_at=expires_at, in_crowd=decision.in_crowd)


@router.delete("/links/{decider}/{decision_id:path}")
def revoke_links(decider: Name, decision_id: Name, scope: Staff, home: TheHome) -> Revoked:
    """End every link of this decision's subject."""
    return Revoked(revoked=home.log.credentials.revoke_links(home.log.decisions.get(scope, decider, decision_id)))
