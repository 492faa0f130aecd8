"""The custom actions, as rasa-sdk runs them."""

import asyncio
from functools import partial
from typing import Any

from rasa_sdk.events import FollowupAction, SlotSet
from rasa_sdk.executor import ActionExecutor, CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.kinds import KINDS
from actions.respond import Responder, Slots
from actions.small_talk import SMALL_TALK
from actions.understanding.question import Question
from actions.versions.processes.deadlines import LateError, within

# After these topics, a bare number is a value for this kind of question, and no id.
_WANT_A_VALUE = {"what_if": "what_if", "how_to": "what_if", "how_to_keep": "what_if", "estimate": "how_to"}

Events = list[dict[str, Any]]


class AnswerAction(Action):
    def __init__(self, kind: str, responder: Responder, patience: float) -> None:
        self._patience = patience
        self._kind = kind
        self._responder = responder

    def name(self) -> str:
        return f"action_{self._kind}"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        question = Question.parse(tracker.latest_message, tracker.slots)
        if tracker.latest_action_name == ResumeAction.NAME and (pending := tracker.get_slot("pending")):
            waited = Question.model_validate(pending["question"])
            question = waited.model_copy(
                update={
                    "entities": [
                        *waited.entities,
                        *(one for one in question.entities if one.entity in ("decision", "date", "place")),
                    ]
                }
            )
        if question.memory.topic in _WANT_A_VALUE and not tracker.get_slot("pending"):
            question = question.model_copy(update={"entities": [one for one in question.entities if not one.bare]})
        before = Slots(*map(tracker.get_slot, ("decider", "decision", "pending")))
        # Rasa's sender is the id of the turn.
        respond = partial(self._responder.respond, self._kind, tracker.sender_id, question, before)
        try:
            answer, after, memory = await within(self._patience, respond)
        except LateError as error:
            answer, after, memory = await asyncio.to_thread(respond, error)
        dispatcher.utter_message(json_message=answer.model_dump(mode="json"))
        slots = {**vars(after), "topic": memory.topic, "memory": memory.model_dump(mode="json", exclude_defaults=True)}
        changed = [SlotSet(name, value) for name, value in slots.items() if value != tracker.slots.get(name)]
        # Each turn has one answer, also when it was reached by way of another action, where no rule applies.
        return [*changed, FollowupAction("action_listen")]


class ResumeAction(Action):
    """Hands a decision's id to the question that was waiting for one."""

    NAME = "action_resume"

    def name(self) -> str:
        return self.NAME

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        pending = tracker.get_slot("pending")
        entities = tracker.latest_message["entities"]
        picks_one = any(one["entity"] in ("decision", "date", "place") for one in entities)
        kind = "clarify" if not picks_one else pending["kind"] if pending else "outcome"
        if not pending and any(one.get("bare") for one in entities):
            kind = _WANT_A_VALUE.get(tracker.get_slot("topic") or "", kind)
        return [FollowupAction(f"action_{kind}")]


class CorrectAction(Action):
    """After an objection, "my income is 52,000" is a correction, and "what if it were 52,000?" still a question."""

    def name(self) -> str:
        return "action_correct"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        question = Question.parse(tracker.latest_message, tracker.slots)
        gives_a_value = any(one.entity in ("amount", "state") or one.level for one in question.entities)
        kind = {"nlu_fallback": "clarify"}.get(question.intent, question.intent)
        return [FollowupAction("action_contest" if gives_a_value and "asks" not in question.cues else f"action_{kind}")]


def executor(responder: Responder, patience: float) -> ActionExecutor:
    """`patience` is how many seconds an answer waits on the model."""
    actions = ActionExecutor()
    for action in (
        ResumeAction(),
        CorrectAction(),
        *(AnswerAction(kind, responder, patience) for kind in (*KINDS, *SMALL_TALK)),
    ):
        actions.register_action(action)
    return actions
