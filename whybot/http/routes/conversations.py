"""Asking, and reading what was said."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StringConstraints

from actions.answer import Answer
from db import Exchange
from db.scope import Role
from whybot.chat import LONGEST_MESSAGE, Chat, Reply
from whybot.http.guards import Body, Reader, TheHome
from whybot.ingest.records import Id, Name

router = APIRouter()


class Topic(Body):
    conversation: Id = None
    decider: Id = None
    decision: Id = None
    request: Id = Field(None, description="Any unique text. Sent again, it gets the same answer, in one turn.")


class Message(Topic):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE)]


class Asker(BaseModel):
    role: Role
    decider: str | None
    decision: str | None = Field(description="For a subject, their link's decision as it stands, after any amendments.")
    conversation: str | None = Field(description="For a subject, their latest conversation about this decision.")


class Said(BaseModel):
    question: str | None = Field(description="None where the assistant spoke first.")
    asked_at: datetime
    answer: Answer | None

    @classmethod
    def of(cls, exchange: Exchange) -> "Said":
        return cls.model_validate(exchange, from_attributes=True)


@router.get("/me")
def who_is_asking(scope: Reader, home: TheHome) -> Asker:
    if scope.decider is None or scope.decision_id is None:
        return Asker(role=scope.role, decider=None, decision=None, conversation=None)
    decisions, latest = home.log.decisions, home.log.conversations.latest(scope)
    current = decisions.current(scope, decisions.get(scope, scope.decider, scope.decision_id))
    return Asker(role=scope.role, decider=scope.decider, decision=current.decision_id, conversation=latest)


@router.post("/conversations")
async def open_conversation(topic: Topic, scope: Reader, request: Request) -> Reply:
    """The assistant's greeting, which says how the decision stands: to start a conversation, or on coming back."""
    chat: Chat = request.app.state.chat
    return await chat.ask(scope, None, topic.conversation, topic.decider, topic.decision, topic.request)


@router.get("/conversations/{conversation}")
def read_conversation(conversation: Name, scope: Reader, request: Request) -> list[Said]:
    chat: Chat = request.app.state.chat
    return [Said.of(one) for one in chat.transcript(scope, conversation)]


@router.post("/chat")
async def ask(message: Message, scope: Reader, request: Request) -> Reply:
    chat: Chat = request.app.state.chat
    return await chat.ask(scope, message.text, message.conversation, message.decider, message.decision, message.request)
