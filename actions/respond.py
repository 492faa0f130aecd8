"""From a message's requests to one answer, and to the slots that the conversation keeps."""

from dataclasses import dataclass, replace

from actions.answer import Answer
from actions.answering import Answerer
from actions.explaining.facts import Awaited, Facts
from actions.phrasing.phraser import Phraser, Said
from actions.request import Group, Request
from actions.understanding.doubts import Confirm, LeftOut, NothingDone, Together, WhichDecision, WhichOne
from actions.understanding.focus import Focus
from actions.understanding.memory import Memory
from actions.understanding.parts import Parts
from actions.understanding.replies import REPLIES, Message
from actions.understanding.requests import Understood, features_in
from actions.understanding.resolving import ASIDES
from actions.versions.cache import Deciders
from ciu_core import ModelError
from db import Log, Turn

MOST_SUGGESTIONS, KEPT_OFFERS = 7, 24


@dataclass(frozen=True)
class Slots:
    decider: str | None = None
    decision: str | None = None
    awaited: Awaited | None = None
    memory: Memory = Memory()  # noqa: RUF009  It is frozen.

    @property
    def topic(self) -> str | None:
        """While the assistant waits for a name or a yes, a short reply is that, whatever was spoken of before."""
        return (
            None
            if self.awaited in ("decision", "feature", "yes") or (self.memory.unfinished and self.awaited == "choice")
            else self.memory.topic
        )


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
        answers: list[Answer] = []
        for one in asks:
            # The notes that close a first answer come after the last of its parts.
            answer, slots = self._one(
                one, focus, slots, replace(one.focus.turn, is_first=turn.is_first and one is asks[-1]), failure
            )
            answers, focus = [*answers, answer], one.focus
        return _joined(answers), slots

    def _one(
        self, asked: Understood, before: Focus, slots: Slots, turn: Turn, failure: ModelError | None
    ) -> tuple[Answer, Slots]:
        request, decision = asked.request, asked.focus.decision
        memory = _memory_for(request, slots.memory, has_moved=decision != before.decision)
        if asked.doubt:
            facts, said = self._answerer.tell(asked.doubt, asked.setting, turn, failure=failure)
        else:
            left = before.decision if decision != before.decision else None
            facts, said = self._answerer.answer(
                request.but(heard=memory.heard), asked.setting, turn, left=left, failure=failure
            )
            said = self._with_notes(said, asked, memory, replace(turn, is_first=False), failure)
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
        return answer, _remembering(after, asked, facts, said, answer)

    def _with_notes(
        self, said: Said, asked: Understood, memory: Memory, turn: Turn, failure: ModelError | None
    ) -> Said:
        request, last = asked.request, memory.last
        if asked.left_out:
            note = LeftOut(words=asked.left_out, is_search=request.is_of_many)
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
    is_same = last.kind == request.kind == "what_if" and (last.decision, last.group) == (
        request.decision,
        request.group,
    )
    changes = {**last.changes, **request.changes}
    if (
        not is_same
        or not request.changes
        or changes.keys() == request.changes.keys()
        or any(one.towards for one in changes.values())
    ):
        return None
    return request.but(changes=changes, claim=None, unused=[], assumed=[], features=[], kept=[])


def _memory_for(request: Request, memory: Memory, *, has_moved: bool) -> Memory:
    if has_moved:
        return Memory(context=request.context or memory.context)
    if request.context not in (None, memory.context):
        # Another context has other goals and concepts, so its answers are new.
        return memory.model_copy(update={"context": request.context, "goal": None, "answered": []})
    return memory


def _remembering(slots: Slots, asked: Understood, facts: Facts, said: Said, answer: Answer) -> Slots:
    memory, awaited = slots.memory, slots.awaited
    if isinstance(facts, NothingDone) or awaited == "yes":
        # A "yes" counts only straight after its question.
        memory, awaited = memory.model_copy(update={"choices": [], "unfinished": None, "confirming": None}), None
    if isinstance(facts, Confirm):
        said = replace(said, offers={said.suggestions[0]: asked.request, **said.offers})
    if asked.doubt and not isinstance(facts, WhichOne | NothingDone):
        memory, awaited = _while_asking(memory, asked, facts.awaits, said), facts.awaits
    elif not asked.doubt and (asked.request.kind not in ASIDES or facts.picks()):
        # Small talk interrupts a conversation without moving it on.
        memory = _once_answered(memory, asked.request, facts, said, answer)
        proposes = [one.kind for one in memory.choices] == ["contest"]
        awaited = facts.awaits or ("yes" if proposes else "choice" if memory.choices else None)
    # What has an effect is never kept for later.
    kept = {text: one for text, one in memory.offers.items() if text not in said.offers and one.kind != "contest"}
    offers = dict([*kept.items(), *said.offers.items()][-KEPT_OFFERS:])
    return replace(slots, awaited=awaited, memory=memory.model_copy(update={"offers": offers}))


def _while_asking(memory: Memory, asked: Understood, awaited: Awaited | None, said: Said) -> Memory:
    offered, request = [said.offers[text] for text in said.suggestions if text in said.offers], asked.request
    if awaited == "value":
        noted = {"topic": request.kind, "last": request, "features": features_in(request)[-1:], "choices": []}
        return memory.model_copy(update={**noted, "unfinished": None})
    if awaited == "yes":
        return memory.model_copy(
            update={"choices": [request], "unfinished": None, "confirming": asked.focus.turn.sequence}
        )
    choices = [one for one in offered if awaited and (one.features or one.changes or awaited != "feature")]
    return memory.model_copy(update={"choices": choices, "unfinished": asked.unfinished if awaited else None})


def _once_answered(memory: Memory, request: Request, facts: Facts, said: Said, answer: Answer) -> Memory:
    return memory.after(
        {
            "topic": answer.kind,
            "answered": [answer.kind],
            "last": request,
            "features": features_in(request),
            "gist": said.gist,
            "told_of": sorted(id_ for _, id_ in answer.other_decisions()),
            "choices": facts.picks(),
            **facts.noted(),
            **({"topic": "group"} if request.group != Group() and request.kind not in ("find", "what_if") else {}),
        }
    )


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
            "text": "\n\n".join(dict.fromkeys(one.text for one in answers)),
            "facts": first.facts | ({"told_of": told_of} if told_of else {}),
            "suggestions": last.suggestions,
            "understood": [request for one in answers for request in one.understood],
        }
    )
