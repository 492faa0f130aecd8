"""From a parsed question to an answer, and to the slots that the conversation keeps."""

import logging
from dataclasses import dataclass, replace
from typing import Any

from actions.answer import Answer
from actions.disclosure import disclose, without_rare_levels
from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts
from actions.explaining.stored_reasons import FromRecord, ModelFailed, Problem, from_record
from actions.kinds import KINDS, needs_decision
from actions.phrasing.phraser import Phraser, Said
from actions.small_talk import SMALL_TALK
from actions.understanding import focus
from actions.understanding.memory import Memory
from actions.understanding.question import Question
from actions.versions.cache import Deciders
from actions.versions.processes.deadlines import LateError
from ciu_core import ModelError
from db import Decision, Log, Scope, Turn

logger = logging.getLogger(__name__)

# In these, an id or a date is something to compare with or to search by, and the focus stays where it is.
_READ_THEIR_OWN_DATES = ("timing", "compare", "find")
_SEEK_REDRESS = ("contest", "review", "how_to")
_ABOUT_AN_ACTION = ("why", "why_not", "goal", "motive", "mechanism", "timing", "confidence", "brief", "more")
_NEED_NO_SCORE = ("find", "outcome", "data", "define", "method", "goal", "motive")


class WhatIfsSpent(Facts):
    daily: int


@dataclass(frozen=True)
class Slots:
    decider: str | None = None
    decision: str | None = None
    pending: dict[str, Any] | None = None
    """The question that was put aside to ask which decision is meant."""


class Responder:
    def __init__(self, log: Log, deciders: Deciders, phraser: Phraser, daily_what_ifs: int) -> None:
        self._daily_what_ifs = daily_what_ifs
        self._log = log
        self._deciders = deciders
        self._phraser = phraser

    def respond(
        self, kind: str, turn_id: str, question: Question, slots: Slots, failure: ModelError | None = None
    ) -> tuple[Answer, Slots, Memory]:
        """With a `failure`, the model is not tried again, and the answer comes from the log."""
        turn = self._log.conversations.waiting(turn_id)
        question = _in_named_context(question)
        # How a feature acts in general needs no decision.
        kind = "overall" if kind == "factor" and "general" in question.cues else kind
        decision = focus.current(self._log, turn.scope, slots.decider, slots.decision)
        chosen = self._choose(kind, turn.scope, slots.decider, decision, question) if kind in KINDS else decision
        asks_back = chosen if isinstance(chosen, focus.WhichDecision) else None
        left = decision if isinstance(chosen, Decision) and chosen != decision else None
        if isinstance(chosen, Decision) and chosen != decision:
            decision, question = chosen, question.model_copy(update={"memory": Memory(context=question.memory.context)})
        decider = decision.decider if decision else slots.decider
        setting = self._setting(turn, decider, decision, question.memory.context)
        if kind in KINDS and not asks_back and (setting is None or (decision is None and needs_decision(kind))):
            asks_back = focus.which(self._log, turn.scope, decider, "unnamed")

        def told(setting: Setting | None) -> tuple[Facts, Said]:
            if asks_back:
                facts: Facts = asks_back
            elif kind in KINDS:
                heard = without_rare_levels(question, setting) if setting else question
                facts = self._rationed(KINDS[kind](setting, heard), turn)
            else:
                facts = SMALL_TALK[kind](setting if isinstance(setting, Case) else None, question)
            facts = disclose(facts, setting, typed=_typed(question)) if setting else facts
            answered = question.memory.answered if kind in KINDS else ()
            return facts, self._phraser.phrase(facts, setting, turn, answered, left)

        try:
            if failure:
                raise failure
            facts, said = told(setting)
        except ModelError as error:
            logger.error("The model of %s failed; `whybot doctor` says more", decider, exc_info=error)
            try:
                if setting is None or kind not in _NEED_NO_SCORE:
                    raise
                facts, said = told(replace(setting, runs_model=False))
            except ModelError:
                facts = asks_back or _without_model(kind, setting, question, error)
                facts = disclose(facts, setting, has_model=False) if setting else facts
                said = self._phraser.phrase(facts, setting if isinstance(facts, FromRecord) else None, turn)

        waits = isinstance(facts, focus.WhichDecision)
        decision_id = decision.decision_id if decision else None
        answer = Answer(
            kind=facts.kind or {"deeper": "why", "context": "why"}.get(kind, kind),
            decider=decider,
            decision=None if waits else decision_id,
            text=said.text,
            facts=facts.model_dump(mode="json") | ({"thinned": True} if said.is_thinned else {}),
            suggestions=said.suggestions,
            chart=said.chart,
        )
        # Small talk interrupts a conversation without moving it on, unless it is only the decision that is awaited.
        is_aside = kind in SMALL_TALK or waits
        others = sorted(id_ for _, id_ in answer.other_decisions())
        noted = {"topic": answer.kind, "answered": [answer.kind], "gist": said.gist, "told_of": others, **facts.noted()}
        memory = question.memory if is_aside else question.memory.after(noted)
        pending = _put_aside(kind, question) if waits else slots.pending if is_aside and decision is None else None
        return answer, Slots(decider, decision_id, pending), memory

    def _rationed(self, facts: Facts, turn: Turn) -> Facts:
        # An operator who asks in a subject's place has no credential, and no limit.
        is_counted = facts.is_probe and turn.scope.role == "subject" and turn.scope.credential is not None
        if is_counted and not self._log.conversations.allow_probe(turn, self._daily_what_ifs):
            return WhatIfsSpent(daily=self._daily_what_ifs)
        return facts

    def _choose(
        self, kind: str, scope: Scope, decider: str | None, current: Decision | None, question: Question
    ) -> Decision | focus.WhichDecision | None:
        named = [] if kind == "find" else focus.named(self._log, scope, decider, question)
        if isinstance(named, list) and len(named) == 1 and kind not in _READ_THEIR_OWN_DATES:
            # In "c-17's first decision", the id is a subject's, and only says whose.
            typed = {one.value.casefold() for one in question.named("decision")}
            if (named[0].subject_id or "").casefold() in typed and named[0].decision_id.casefold() not in typed:
                named = focus.described(self._log, scope, named[0], question) or named
        if not named and kind != "find" and scope.role == "staff":
            named = focus.from_list(self._log, scope, decider, question)
        if current and not named and kind not in _READ_THEIR_OWN_DATES:
            named = focus.described(self._log, scope, current, question)
        if not named and kind in _ABOUT_AN_ACTION and question.named("outcome"):
            named = focus.by_action(self._log, scope, current, self._agents(scope, decider), question)
        if current and not named and kind in _SEEK_REDRESS and "reverse" not in question.cues:
            named = focus.aggrieved(self._log, scope, current, self._deciders.wording(current.version_id).favourable)
        if isinstance(named, focus.WhichDecision):
            return named
        if not named:
            return current
        if kind == "timing" and not self._agents(scope, named[0].decider):
            # In "what changed since 988?", the later decision is the topic.
            history = self._log.decisions.history(scope, named[0])
            return history.among(
                [one.decision_id for one in (current, *named) if one and one.decider == named[0].decider]
            ).last()
        return current if kind == "compare" and current and (len(named) == 1 or current in named) else named[0]

    def _agents(self, scope: Scope, decider: str | None) -> list[str]:
        newest = self._log.versions.newest_ids(scope).items()
        return [name for name, one in newest if decider in (None, name) and self._deciders.wording(one).spec.agent]

    def _setting(
        self, turn: Turn, decider: str | None, decision: Decision | None, context: str | None
    ) -> Setting | None:
        if decision:
            return Case(turn, self._log, self._deciders, decision.version_id, decision, asked_context=context)
        newest = self._log.versions.newest_ids(turn.scope)
        version_id = newest.get(decider) if decider else next(iter(newest.values())) if len(newest) == 1 else None
        return Setting(turn, self._log, self._deciders, version_id, asked_context=context) if version_id else None


def _without_model(kind: str, setting: Setting | None, question: Question, error: ModelError) -> Facts:
    problem: Problem = "late" if isinstance(error, LateError) else "failed"
    if kind in ("thanks", "out_of_scope") or (kind in SMALL_TALK and not isinstance(setting, Case)):
        return SMALL_TALK[kind](None, question)
    if not isinstance(setting, Case):
        return ModelFailed(problem=problem)
    kind = "review" if kind == "contest" and "withdraw" in question.cues else kind
    # The right to object does not wait on the model.
    opened = setting.log.reviews.object(setting.turn, setting.decision, {}) if kind == "contest" else None
    return from_record(setting.about(setting.decision), kind, problem, setting.stored, opened)


def _typed(question: Question) -> list[float]:
    aim = question.memory.aim
    return [*(one.value["number"] for one in question.named("amount")), *([] if aim is None else [aim])]


def _in_named_context(question: Question) -> Question:
    named = [one.value for one in question.named("context") if one.sure or question.intent == "context"]
    if not named or named[0] == question.memory.context:
        return question
    # Another context has other goals and concepts, so its answers are new.
    memory = question.memory.model_copy(update={"context": named[0], "goal": None, "answered": []})
    return question.model_copy(update={"memory": memory})


def _put_aside(kind: str, question: Question) -> dict[str, Any]:
    entities = [entity for entity in question.entities if entity.entity not in ("decision", "date", "place")]
    return {"kind": kind, "question": question.model_copy(update={"entities": entities}).model_dump(mode="json")}
