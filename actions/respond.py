"""From a parsed question to an answer, and to the slots that the conversation keeps."""

import logging
from collections.abc import Mapping
from typing import Any

from actions import focus
from actions.answer import Answer
from actions.case import Case
from actions.deciders import Deciders
from actions.facts import Facts
from actions.kinds import KINDS
from actions.phrasing import phrase
from actions.question import Question
from actions.small_talk import SMALL_TALK
from ciu_core import ModelError
from db import Decision, Log, Scope

logger = logging.getLogger(__name__)

Slots = dict[str, Any]


class ModelFailed(Facts):
    """The model that made the decision does not load, or does not run."""


class Responder:
    def __init__(self, log: Log, deciders: Deciders) -> None:
        self._log = log
        self._deciders = deciders

    def respond(self, kind: str, turn_id: str, question: Question, slots: Mapping[str, Any]) -> tuple[Answer, Slots]:
        turn = self._log.conversations.waiting(turn_id)
        decider, decision_id = slots.get("decider"), slots.get("decision")
        decision = focus.current(self._log, turn.scope, decider, decision_id)
        named = (
            focus.named(
                self._log, turn.scope, decider, question, tries_value=kind == "what_if" and bool(question.tried)
            )
            if kind in KINDS
            else []
        )
        if decision and not named and kind in KINDS and kind != "timing":
            named = focus.dated(self._log, turn.scope, decision, question)
        facts: Facts | None = None
        if isinstance(named, focus.WhichDecision):
            facts = named
        elif named:
            chosen = self._choose(kind, turn.scope, decision, named)
            if chosen != decision:
                question = question.model_copy(update={"goal": None, "said": [], "tried": []})
            decision, decider, decision_id = chosen, chosen.decider, chosen.decision_id
        elif decision is None and kind in KINDS:
            facts = focus.which(self._log, turn.scope, decider, "unnamed")

        case = Case(decision, turn.scope, self._log, self._deciders) if decision else None
        try:
            facts = facts or (
                KINDS[kind](case, question) if case and kind in KINDS else SMALL_TALK[kind](case, question)
            )
            said = phrase(facts, case, turn)
        except ModelError:
            logger.exception("The model of %s failed", decider)
            facts = ModelFailed()
            said = phrase(facts, None, turn)

        remembered = facts.slots()
        waits = isinstance(facts, focus.WhichDecision)
        new_slots = {
            "decider": decider,
            "decision": decision_id,
            "goal": remembered.get("goal", question.goal if kind in SMALL_TALK else None),
            "said": list(dict.fromkeys([*question.said, *remembered.get("said", [])])),
            "tried": remembered.get("tried", question.tried if kind in SMALL_TALK else []),
            "pending": _put_aside(kind, question) if waits else slots.get("pending") if decision is None else None,
        }
        answer = Answer(
            kind=facts.kind or (question.intent if kind == "decline" else kind),
            decider=decider,
            decision=None if waits else decision_id,
            text=said.text,
            facts=facts.model_dump(mode="json"),
            suggestions=said.suggestions,
        )
        return answer, new_slots

    def _choose(self, kind: str, scope: Scope, current: Decision | None, named: list[Decision]) -> Decision:
        """In "what changed since 988?", the id is what to compare with, and the later decision is the topic."""
        if kind != "timing":
            return named[0]
        return next(one for one in reversed(self._log.decisions.history(scope, named[0])) if one in (current, *named))


def _put_aside(kind: str, question: Question) -> dict[str, Any]:
    entities = [entity for entity in question.entities if entity.entity != "decision"]
    return {"kind": kind, "question": question.model_copy(update={"entities": entities}).model_dump(mode="json")}
