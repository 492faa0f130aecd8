"""One turn of a conversation, for every channel: who is asking, about what, and what was answered."""

import asyncio
import time
from dataclasses import dataclass, replace
from typing import Any, get_args
from weakref import WeakValueDictionary

from actions.answer import Answer
from actions.disclosure import DISCLOSED, logged_answer
from actions.explaining.reasons.stored import Problem
from db import OPERATOR, ConflictError, Decision, Exchange, LogError, NotFoundError, Scope
from whybot import metrics
from whybot.errors import UnavailableError, WhybotError
from whybot.home import Home
from whybot.rasa.process import Rasa
from whybot.rasa.process import Reply as RasaReply

LONGEST_MESSAGE = 2000


class Reply(Answer):
    conversation: str


@dataclass(frozen=True)
class _Asked:
    conversation: str
    turn: str
    slots: dict[str, Any]
    versions: list[int]


class Chat:
    def __init__(self, home: Home, rasa: Rasa) -> None:
        self._home = home
        self._rasa = rasa
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def ask(
        self,
        scope: Scope,
        text: str | None,
        conversation: str | None = None,
        decider: str | None = None,
        decision: str | None = None,
        request: str | None = None,
    ) -> Reply:
        """Answer a question. With no text, the assistant speaks first. The same `request` is only ever one turn."""
        if text is not None and len(text) > LONGEST_MESSAGE:
            raise WhybotError(f"a message may have {LONGEST_MESSAGE} characters at most, and this has {len(text)}")
        started = time.perf_counter()
        # PostgreSQL cannot store that character, and it says nothing.
        text = text and text.replace("\0", " ")
        # Each turn starts from the slots of the one before, so a conversation's turns wait for each other.
        queue = conversation or request
        async with self._queues.setdefault(queue, asyncio.Lock()) if queue else asyncio.Lock():
            earlier = (
                await asyncio.to_thread(self._home.log.conversations.requested, scope, request) if request else None
            )
            if earlier and (earlier.question != text or conversation not in (None, earlier.conversation)):
                raise ConflictError("that `request` was another question; give each question its own")
            if earlier and earlier.answer:
                said = await asyncio.to_thread(self._as_told, scope, earlier.answer)
                return Reply(conversation=earlier.conversation, **said)
            conversation = earlier.conversation if earlier else conversation
            asked = await asyncio.to_thread(
                self._store_question, scope, text, conversation, decider, decision, earlier or request
            )
            reply = await self._rasa.ask(asked.turn, text or "hello", asked.slots, asked.versions, self._vocabulary)
            answer = Reply(conversation=asked.conversation, **reply.answer)
            await asyncio.to_thread(self._store_answer, asked, answer, reply)
        if not scope.rehearsal:
            metrics.TURN_SECONDS.labels(answer.kind).observe(time.perf_counter() - started)
        if answer.facts.get("problem") in get_args(Problem):
            metrics.MODEL_FAILURES.labels(answer.decider, answer.facts["problem"]).inc()
        return answer

    def transcript(self, scope: Scope, conversation: str) -> list[Exchange]:
        self._home.log.conversations.get(scope, conversation)
        found = self._home.log.conversations.transcript(scope, conversation)
        return [replace(one, answer=one.answer and self._as_told(scope, one.answer)) for one in found]

    def _as_told(self, scope: Scope, answer: dict[str, Any]) -> dict[str, Any]:
        return logged_answer(answer, scope, self._home.log, self._home.deciders)

    @property
    def is_up(self) -> bool:
        return self._rasa.is_up

    def _store_answer(self, asked: _Asked, answer: Reply, reply: RasaReply) -> None:
        focus = (answer.decider, answer.decision) if answer.decider and answer.decision else None
        moved_to = None if focus == (asked.slots.get("decider"), asked.slots.get("decision")) else focus
        stored = {**reply.answer, DISCLOSED: True}
        self._home.log.conversations.answer(
            asked.conversation, asked.turn, stored, reply.slots, moved_to, answer.other_decisions()
        )

    async def is_ready(self) -> bool:
        """Whether a real turn, through the log, Rasa and the actions, succeeds."""
        if not self._rasa.is_up:
            return False
        return await self._rehearse(None, None)

    async def warm_up(self, decider: str) -> None:
        """Have Rasa learn a decider's words, and work out their meanings, before a person waits for that."""
        await self._rehearse("what if it was 5 and rented?", decider)

    async def _rehearse(self, text: str | None, decider: str | None) -> bool:
        asker = replace(OPERATOR, rehearsal=True)
        try:
            await self.discard(asker, (await self.ask(asker, text, None, decider)).conversation)
        except (UnavailableError, LogError):
            return False
        return True

    async def discard(self, scope: Scope, conversation: str) -> None:
        await asyncio.to_thread(self._home.log.conversations.discard, scope, conversation)

    def _store_question(
        self,
        scope: Scope,
        text: str | None,
        conversation_id: str | None,
        decider: str | None,
        decision: str | None,
        request: Exchange | str | None,
    ) -> _Asked:
        log = self._home.log
        conversation = log.conversations.get(scope, conversation_id) if conversation_id else None
        slots = (conversation.slots if conversation else None) or {
            "decider": scope.decider,
            "decision": scope.decision_id,
        }
        decider = decider or slots.get("decider")
        if decision is None and decider == slots.get("decider"):
            decision = slots.get("decision")
        found = self._find(scope, decider, decision) if decision is not None else None
        if found and (not conversation or (found.decider, decision) != (slots.get("decider"), slots.get("decision"))):
            found = self._in_focus(scope, found, slots if conversation else {})
            decision = found.decision_id
        if found:
            decider, versions = found.decider, [found.version_id]
        else:
            newest = log.versions.newest_ids(scope)
            if decider is not None and decider not in newest:
                raise NotFoundError(
                    f"there is no such decider; the deciders are {', '.join(newest) or 'yet to be added'}"
                )
            versions = [newest[decider]] if decider else list(newest.values())
        if (decider, decision) != (slots.get("decider"), slots.get("decision")):
            slots = {"decider": decider, "decision": decision}
        if isinstance(request, Exchange):
            ids = request.conversation, request.turn
        else:
            ids = log.conversations.ask(scope, conversation, text, request, found)
        return _Asked(*ids, slots, versions if text else [])

    def _in_focus(self, scope: Scope, given: Decision, slots: dict[str, Any]) -> Decision:
        """A link, or a caller's `decision`, stands for all its amendments: the one in focus, or else the last."""
        line = self._home.log.decisions.line(scope, given)
        spoken_of = (slots.get("decider"), slots.get("decision"))
        return next((one for one in line if (one.decider, one.decision_id) == spoken_of), line[-1])

    def _find(self, scope: Scope, decider: str | None, decision_id: str) -> Decision:
        log = self._home.log
        if decider is not None:
            return log.decisions.get(scope, decider, decision_id)
        found = [
            one
            for one in log.decisions.named(scope, log.versions.newest_ids(scope), decision_id)
            if one.decision_id == decision_id
        ]
        if len(found) > 1:
            raise WhybotError(
                f"more than one decider has that id; give `decider`: {', '.join(one.decider for one in found)}"
            )
        if not found:
            raise NotFoundError("there is no such decision")
        return found[0]

    async def _vocabulary(self, version_id: int) -> dict[str, Any]:
        version = await asyncio.to_thread(lambda: self._home.deciders.version(version_id))
        return dict(version.outline["vocabulary"])
