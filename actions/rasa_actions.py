"""The custom actions, as rasa-sdk runs them. Rasa's rules choose one, and it answers."""

import asyncio
from functools import partial
from typing import Any

from rasa_sdk.events import FollowupAction, SlotSet
from rasa_sdk.executor import ActionExecutor, CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.kinds import KINDS
from actions.respond import Responder
from actions.slots import Slots
from actions.understanding.memory import Memory
from actions.understanding.parts import Parts
from actions.understanding.replies import REPLIES
from actions.understanding.resolving import VARIANTS
from actions.versions.processes.deadlines import LateError, within


class AnswerAction(Action):
    def __init__(self, name: str, responder: Responder, timeout: float) -> None:
        self._name = name
        self._responder = responder
        self._timeout = timeout

    def name(self) -> str:
        return f"action_{self._name}"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        memory = Memory.model_validate(tracker.get_slot("memory") or {})
        before = Slots(tracker.get_slot("decider"), tracker.get_slot("decision"), tracker.get_slot("awaited"), memory)
        parts = Parts.model_validate(tracker.latest_message["parts"])
        # Rasa's sender is the id of the turn.
        respond = partial(self._responder.respond, self._name, tracker.sender_id, parts, before)
        try:
            answer, after = await within(self._timeout, respond)
        except LateError as error:
            answer, after = await asyncio.to_thread(respond, error)
        dispatcher.utter_message(json_message=answer.model_dump(mode="json"))
        slots = {
            **vars(after),
            "topic": after.topic,
            "memory": after.memory.model_dump(mode="json", exclude_defaults=True),
        }
        changed = [SlotSet(name, value) for name, value in slots.items() if value != tracker.slots.get(name)]
        # Each turn has one answer, so Rasa need not predict what follows it.
        return [*changed, FollowupAction("action_listen")]


def executor(responder: Responder, timeout: float) -> ActionExecutor:
    """`timeout` is how many seconds an answer waits on the model."""
    actions = ActionExecutor()
    for name in {*KINDS, *VARIANTS, *REPLIES, "clarify"}:
        actions.register_action(AnswerAction(name, responder, timeout))
    return actions
