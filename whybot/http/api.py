"""The public HTTP API, and the chat page."""

import asyncio
import time
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from ciu_core import ModelError
from db import Scope
from whybot import ingest
from whybot.chat import LONGEST_MESSAGE, Chat, Reply
from whybot.errors import UnavailableError, WhybotError
from whybot.home import Home
from whybot.http import guards

LARGEST_BATCH = 10_000
# Anyone may call /readyz and it takes a real turn, so its result is shared for a moment.
READY_SECONDS = 1

PAGE = Path(__file__).parents[1] / "page"
PAGE_FILES = {"/": "index.html", "/chat.js": "chat.js", "/chat.css": "chat.css"}
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

Reader = Annotated[Scope, Depends(guards.allow("staff", "subject"))]
Writer = Annotated[Scope, Depends(guards.allow("ingest"))]

router = APIRouter()


class Batch(BaseModel):
    model_config = ConfigDict(extra="forbid")

    decider: Annotated[str, StringConstraints(max_length=200)]
    version: int | None = Field(None, ge=1, lt=2**31, description="The version that decided; by default the newest.")
    decisions: list[ingest.Record] = Field(max_length=LARGEST_BATCH)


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
    decided_by: str | None
    goal: str | None
    trigger: str | None
    inputs: dict[str, Any]
    scores: dict[str, float]


class Topic(BaseModel):
    model_config = ConfigDict(extra="forbid")

    decider: ingest.Id = None
    decision: ingest.Id = None


class Message(Topic):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE)]
    conversation: ingest.Id = None


@router.post("/api/decisions")
def log_decisions(batch: Batch, _: Writer, request: Request) -> Logged:
    """Log all of the decisions, or none. Sending one again changes nothing."""
    home: Home = request.app.state.home
    try:
        ids, added = ingest.record(home, home.log.versions.find(batch.decider, batch.version), batch.decisions)
    except ingest.RecordError as error:
        raise WhybotError(f"decisions.{error.position}: {error}") from None
    except ModelError as error:
        raise UnavailableError(f"the decider's model cannot be loaded: {error}") from error
    return Logged(decision_ids=ids, added=added)


@router.get("/api/decisions/{decider}/{decision_id:path}")
def read_decision(decider: str, decision_id: str, scope: Reader, request: Request) -> LoggedDecision:
    home: Home = request.app.state.home
    found = home.log.decisions.get(scope, decider, decision_id)
    version = home.deciders.version(found.version_id).number
    return LoggedDecision(**vars(found), version=version, decision=found.outcome or found.estimate)


@router.post("/api/conversations")
async def open_conversation(topic: Topic, scope: Reader, request: Request) -> Reply:
    """Start a conversation with the assistant's greeting."""
    chat: Chat = request.app.state.chat
    return await chat.ask(scope, None, None, topic.decider, topic.decision)


@router.post("/api/chat")
async def ask(message: Message, scope: Reader, request: Request) -> Reply:
    chat: Chat = request.app.state.chat
    return await chat.ask(scope, message.text, message.conversation, message.decider, message.decision)


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def ready(request: Request) -> dict[str, str]:
    state = request.app.state
    if state.readiness is None or (state.readiness.done() and time.monotonic() > state.checked + READY_SECONDS):
        state.readiness, state.checked = asyncio.create_task(state.chat.is_ready()), time.monotonic()
    if not await asyncio.shield(state.readiness):
        raise HTTPException(503, "the assistant cannot answer just now")
    return {"status": "ready"}


async def page(request: Request) -> FileResponse:
    return FileResponse(PAGE / PAGE_FILES[request.url.path], headers=PAGE_HEADERS)


def public_app(home: Home, chat: Chat) -> FastAPI:
    # The stock documentation pages load scripts from a third party.
    app = FastAPI(title="whybot", docs_url=None, redoc_url=None)
    app.state.home, app.state.chat, app.state.readiness = home, chat, None
    guards.install(app)
    app.include_router(router)
    for path in PAGE_FILES:
        app.add_route(path, page, include_in_schema=False)
    return app
