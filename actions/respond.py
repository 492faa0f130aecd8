"""From a message's requests to one answer, and to the slots that the conversation keeps."""

from dataclasses import replace

from actions.answer import Answer
from actions.answering import Answerer
from actions.explaining.facts import Facts
from actions.phrasing.joining import in_one, with_note
from actions.phrasing.phraser import MOST_SUGGESTIONS, Phraser, Said
from actions.request import Change, Request
from actions.slots import Slots, heard_before, memory_for, remembering, tried
from actions.understanding.doubts import LeftOut, Together, WhichDecision
from actions.understanding.focus import Focus
from actions.understanding.follow_ups import followed, left_supposition
from actions.understanding.memory import Memory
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
        if not slots.memory.looks_back and (current := focus.current()) != focus:
            # It has been amended since the last turn, and what was said of it no longer holds.
            focus, slots = current, replace(slots, awaited=None, memory=Memory(context=slots.memory.context))
        message = Message(parts, focus, slots.memory, slots.awaited)
        asks = REPLIES[action](message) if action in REPLIES else message.read_as(action)
        if slots.memory.confirming and action not in REPLIES and all(one.request.kind != "contest" for one in asks):
            asks[0] = replace(asks[0], is_unconfirmed=True)
        answers: dict[int, Answer] = {}
        # A list of every detail would bury the answers that came after it.
        for place, each in sorted(enumerate(asks), key=lambda pair: _lists_details(pair[1], asks)):
            one = followed(each, slots.memory, was_offered=action == "suggestion")
            # The notes that close a first answer come after the last of its parts.
            part = replace(one.focus.turn, is_first=turn.is_first and len(answers) + 1 == len(asks))
            answer, slots = self._one(one, focus, slots, part, failure, goes_on=bool(answers))
            answers[place], focus = answer, one.focus
        return _joined(answers), slots

    def _one(
        self, asked: Understood, before: Focus, slots: Slots, turn: Turn, failure: ModelError | None, *, goes_on: bool
    ) -> tuple[Answer, Slots]:
        request, decision = asked.request, asked.focus.decision
        has_moved = decision != before.decision
        keeps_line = bool(decision and before.decision and decision.first == before.decision.first)
        memory = memory_for(request, slots.memory, has_moved=has_moved, keeps_line=keeps_line)
        if asked.doubt:
            facts, said = self._answerer.tell(asked.doubt, asked.setting, turn, failure=failure)
        else:
            left = before.decision if has_moved and not keeps_line else None
            informed = request.but(heard=heard_before(request, memory, goes_on=goes_on))
            facts, said = self._answerer.answer(informed, asked.setting, turn, left=left, failure=failure)
            said = self._with_notes(said, asked, facts, memory, replace(turn, is_first=False), failure)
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
        self, said: Said, asked: Understood, facts: Facts, memory: Memory, turn: Turn, failure: ModelError | None
    ) -> Said:
        request = asked.request
        if aside := left_supposition(request, memory):
            words = self._answerer.tell(aside, asked.setting, turn, failure=failure)[1].text
            said = replace(said, text=with_note(said.text, words))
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
        if both := _both(memory, request, tried(request, facts)):
            offer = self._answerer.tell(Together(both=both), asked.setting, turn, failure=failure)[1]
            suggestions = [*offer.suggestions[:1], *said.suggestions][:MOST_SUGGESTIONS]
            said = replace(said, suggestions=suggestions, offers={**said.offers, offer.suggestions[0]: both})
        return said


def _both(memory: Memory, request: Request, new: dict[str, Change]) -> Request | None:
    """Two what-ifs in a row on the same case, as one. `new` are the changes that the second one tried."""
    changes, last = {**memory.supposed, **new}, memory.last
    is_same = last is not None and (last.decision, last.group) == (request.decision, request.group)
    if is_same and request.kind == "what_if" and 0 < len(new) < len(changes):
        return request.but(changes=changes, claim=None, unused=[], assumed=[], features=[], kept=[])
    return None


def _lists_details(one: Understood, asks: list[Understood]) -> bool:
    is_of_one = len({(each.request.decision, bool(each.doubt)) for each in asks}) == 1
    return is_of_one and (one.request.kind, one.request.aspect) == ("outcome", "details")


def _joined(by_place: dict[int, Answer]) -> Answer:
    """The kind, the facts and the chart are those of the first that was asked, and the text answers all."""
    answers = list(by_place.values())
    first, last = by_place[0], answers[-1]
    if len(answers) == 1:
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
            "understood": [request for place in sorted(by_place) for request in by_place[place].understood],
        }
    )
