"""From a message's requests to one answer, and to the slots that the conversation keeps."""

from dataclasses import replace

from actions.answer import Answer
from actions.answering import Answerer
from actions.phrasing.phraser import MOST_SUGGESTIONS, Phraser, Said
from actions.phrasing.repeats import in_one
from actions.request import Request
from actions.slots import Slots, heard_before, memory_for, remembering
from actions.understanding.doubts import LeftOut, Together, WhichDecision
from actions.understanding.focus import Focus
from actions.understanding.parts import Parts
from actions.understanding.replies import REPLIES, Message
from actions.understanding.requests import Understood
from actions.versions.cache import Deciders
from ciu_core import ModelError
from db import Log, Turn


class Responder:
    def __init__(self, log: Log, deciders: Deciders, phraser: Phraser, daily_what_ifs: int) -> None:
        self._log = log
        self._deciders = deciders
        self._answerer = Answerer(log, deciders, phraser, daily_what_ifs)

    def respond(
        self, action: str, turn_id: str, parts: Parts, slots: Slots, failure: ModelError | None = None
    ) -> tuple[Answer, Slots]:
        """`action` is the first ask's kind, or a sort of reply. With a `failure`, the model is not tried again."""
        turn = self._log.conversations.waiting(turn_id)
        focus = Focus(turn, self._log, self._deciders, runs_model=not failure).opened(slots.decider, slots.decision)
        message = Message(parts, focus, slots.memory, slots.awaited)
        asks = REPLIES[action](message) if action in REPLIES else message.read_as(action)
        if slots.memory.confirming and action not in REPLIES and all(one.request.kind != "contest" for one in asks):
            asks[0] = replace(asks[0], is_unconfirmed=True)
        answers: list[Answer] = []
        for one in asks:
            # The notes that close a first answer come after the last of its parts.
            part = replace(one.focus.turn, is_first=turn.is_first and one is asks[-1])
            answer, slots = self._one(one, focus, slots, part, failure, goes_on=bool(answers))
            answers, focus = [*answers, answer], one.focus
        return _joined(answers), slots

    def _one(
        self, asked: Understood, before: Focus, slots: Slots, turn: Turn, failure: ModelError | None, *, goes_on: bool
    ) -> tuple[Answer, Slots]:
        request, decision = asked.request, asked.focus.decision
        memory = memory_for(request, slots.memory, has_moved=decision != before.decision)
        if asked.doubt:
            facts, said = self._answerer.tell(asked.doubt, asked.setting, turn, failure=failure)
        else:
            left = before.decision if decision != before.decision else None
            informed = request.but(heard=heard_before(request, memory, goes_on=goes_on))
            facts, said = self._answerer.answer(informed, asked.setting, turn, left=left, failure=failure)
            said = self._with_notes(
                said, asked, memory.last if facts.is_probe else None, replace(turn, is_first=False), failure
            )
        answer = Answer(
            kind=facts.kind or request.kind,
            decider=asked.focus.decider,
            decision=decision.decision_id if decision and not isinstance(facts, WhichDecision) else None,
            text=said.text,
            facts=facts.model_dump(mode="json") | ({"thinned": True} if said.is_thinned else {}),
            suggestions=said.suggestions,
            chart=said.chart,
            understood=[request],
        )
        after = replace(
            slots, decider=asked.focus.decider, decision=decision.decision_id if decision else None, memory=memory
        )
        return answer, remembering(after, asked, facts, said, answer, goes_on=goes_on)

    def _with_notes(
        self, said: Said, asked: Understood, last: Request | None, turn: Turn, failure: ModelError | None
    ) -> Said:
        request = asked.request
        if asked.left_out or asked.unanswered or asked.is_unconfirmed:
            note = LeftOut(
                words=asked.left_out,
                is_search=request.is_of_many,
                unanswered=asked.unanswered,
                is_unconfirmed=asked.is_unconfirmed,
            )
            said = replace(
                said, text=f"{self._answerer.tell(note, asked.setting, turn, failure=failure)[1].text}\n\n{said.text}"
            )
        if last and (both := _both(last, request)):
            offer = self._answerer.tell(Together(both=both), asked.setting, turn, failure=failure)[1]
            suggestions = [*offer.suggestions[:1], *said.suggestions][:MOST_SUGGESTIONS]
            said = replace(said, suggestions=suggestions, offers={**said.offers, offer.suggestions[0]: both})
        return said


def _both(last: Request, request: Request) -> Request | None:
    """Two what-ifs in a row on the same case, as one."""
    changes = {**last.changes, **request.changes}
    is_same = (last.kind, last.decision, last.group) == ("what_if", request.decision, request.group)
    adds = request.kind == "what_if" and 0 < len(request.changes) < len(changes)
    if is_same and adds and not any(one.towards for one in changes.values()):
        return request.but(changes=changes, claim=None, unused=[], assumed=[], features=[], kept=[])
    return None


def _joined(answers: list[Answer]) -> Answer:
    """The kind, the facts and the chart are the first's, and the text answers all."""
    first, last = answers[0], answers[-1]
    if first is last:
        return first
    others = {id_ for one in answers for _, id_ in one.other_decisions()} | {
        one.decision for one in answers if one.decision
    }
    told_of = sorted(others - {first.decision})
    return first.model_copy(
        update={
            "text": in_one(one.text for one in answers),
            "facts": first.facts | ({"told_of": told_of} if told_of else {}),
            "suggestions": last.suggestions,
            "understood": [request for one in answers for request in one.understood],
        }
    )
