"""The custom actions, as rasa-sdk runs them."""

import asyncio
from typing import Any

from rasa_sdk.events import FollowupAction, SlotSet
from rasa_sdk.executor import ActionExecutor, CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.kinds import KINDS
from actions.question import Question
from actions.respond import Responder
from actions.small_talk import SMALL_TALK

Events = list[dict[str, Any]]


class AnswerAction(Action):
    def __init__(self, kind: str, responder: Responder) -> None:
        self._kind = kind
        self._responder = responder

    def name(self) -> str:
        return f"action_{self._kind}"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        question = Question.parse(tracker.latest_message, tracker.slots)
        if tracker.latest_action_name == ResumeAction.NAME and (pending := tracker.get_slot("pending")):
            waited = Question.model_validate(pending["question"])
            question = waited.model_copy(update={"entities": [*waited.entities, *question.named("decision")]})
        # Rasa's sender is the id of the turn.
        answer, slots = await asyncio.to_thread(
            self._responder.respond, self._kind, tracker.sender_id, question, tracker.slots
        )
        dispatcher.utter_message(json_message=answer.model_dump(mode="json"))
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
        has_id = any(tracker.get_latest_entity_values("decision"))
        kind = "clarify" if not has_id else pending["kind"] if pending else "outcome"
        # After a what-if, a bare number is the next value to try.
        if (
            tracker.get_slot("tried")
            and not pending
            and any(one.get("bare") for one in tracker.latest_message["entities"])
        ):
            kind = "what_if"
        return [FollowupAction(f"action_{kind}")]


def executor(responder: Responder) -> ActionExecutor:
    actions = ActionExecutor()
    for action in (ResumeAction(), *(AnswerAction(kind, responder) for kind in (*KINDS, *SMALL_TALK))):
        actions.register_action(action)
    return actions
