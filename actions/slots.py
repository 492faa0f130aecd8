"""What a conversation keeps after each answer, for Rasa's rules and the next request to go by."""

from dataclasses import dataclass, replace

from actions.answer import Answer
from actions.explaining.changes.suppositions import Supposed
from actions.explaining.facts import Awaited, Facts
from actions.phrasing.phraser import Said
from actions.request import Change, Group, Heard, Request
from actions.understanding.doubts import Confirm, NothingDone, WhichOne
from actions.understanding.memory import Memory
from actions.understanding.requests import Understood, features_in
from actions.understanding.resolving import ASIDES

KEPT_OFFERS = 24


@dataclass(frozen=True)
class Slots:
    decider: str | None = None
    decision: str | None = None
    awaited: Awaited | None = None
    memory: Memory = Memory()  # noqa: RUF009  It is frozen.

    @property
    def topic(self) -> str | None:
        """While the assistant waits for a name or a yes, a short reply is that, whatever was spoken of before."""
        is_asking = self.awaited in ("decision", "feature", "yes") or self.memory.unfinished
        return None if is_asking else self.memory.topic


def memory_for(request: Request, memory: Memory, *, has_moved: bool, keeps_line: bool) -> Memory:
    """A move `keeps_line` if it is between a decision and its amendments."""
    if has_moved:
        points = [one for one in memory.points if keeps_line and one == "standing"]
        return Memory(context=request.context or memory.context, points=points)
    if request.context not in (None, memory.context):
        # Another context has other goals and concepts, so its answers are new.
        return memory.model_copy(update={"context": request.context, "goal": None, "answered": []})
    return memory


def heard_before(request: Request, memory: Memory, *, goes_on: bool) -> Heard:
    """Someone who asks the same again has not taken it in, and gets it in full."""
    points = [] if request == memory.last and not goes_on else memory.points
    return memory.heard.model_copy(update={"points": points, "is_same_message": goes_on})


def remembering(slots: Slots, asked: Understood, facts: Facts, said: Said, answer: Answer, *, goes_on: bool) -> Slots:
    """An answer that `goes_on` follows another to the same message."""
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
        memory = memory if memory.choices else memory.model_copy(update={"choices": asked.picked_from})
        proposes = [one.kind for one in memory.choices] == ["contest"]
        awaited = facts.awaits or ("yes" if proposes else "choice" if memory.choices else None)
    # What has an effect is never kept for later.
    kept = {text: one for text, one in memory.offers.items() if text not in said.offers and one.kind != "contest"}
    offers = dict([*kept.items(), *said.offers.items()][-KEPT_OFFERS:])
    # A greeting makes points of its own, and "thanks" or a question back leaves the last ones in sight.
    is_passing = asked.doubt or asked.request.kind in ASIDES
    points = sorted({*said.points, *(slots.memory.points if is_passing or goes_on else ())})
    lasting = {"offers": offers, "points": points, "looks_back": asked.focus.current() != asked.focus}
    return replace(slots, awaited=awaited, memory=memory.model_copy(update=lasting))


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
            "supposed": tried(request, facts),
            "said_if": _said_if(request, facts),
            **facts.noted(),
            **({"topic": "group"} if request.group != Group() and request.kind not in ("find", "what_if") else {}),
        }
    )


def tried(request: Request, facts: Facts) -> dict[str, Change]:
    """Those of the request's changes that the model was run on."""
    refused = {*getattr(facts, "unused", ()), *getattr(facts, "faults", ())}
    return {
        name: one for name, one in request.changes.items() if facts.is_probe and not (one.towards or name in refused)
    }


def _said_if(request: Request, facts: Facts) -> list[str]:
    given = [one.feature for one in getattr(facts, "reasons", ())] if isinstance(facts, Supposed) else []
    return [*(request.fixed if request.kind == "more" and request.changes else ()), *given]
