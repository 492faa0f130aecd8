"""The one place where a message becomes requests. Nothing after this sees its words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from actions.explaining.case import Setting
from actions.request import Change, Request
from actions.understanding import deciders, mentions
from actions.understanding import focus as foci
from actions.understanding.columns.links import PLAIN
from actions.understanding.doubts import MOST_QUOTED, Doubt
from actions.understanding.fields import filled
from actions.understanding.focus import Focus
from actions.understanding.memory import Memory, Unfinished
from actions.understanding.parts import Ask, Parts
from actions.understanding.reading import VALUES, Reading
from actions.understanding.resolving import plain_request, resolved
from ciu_core import ModelError
from db import Decision

MOST_ASKS = 4
# A further ask whose kind is less likely than this is said to be left out.
LEAST_CHANCE = 0.45
# From this chance, a figure that differs from the record tips a question into a what-if.
SUPPOSABLE = 0.15

SMALL_TALK = ("greet", "thanks", "goodbye", "acknowledge", "upset", "affirm", "deny")
_SAID_ONCE, _LISTS = ("count", "claim", "outcome"), ("features", "unused", "assumed")


@dataclass(frozen=True)
class Understood:
    request: Request
    focus: Focus
    setting: Setting | None
    left_out: list[str] = field(default_factory=list)
    """Those of the unused words that could change the answer."""
    doubt: Doubt | None = None
    """What is asked in place of an answer."""
    unfinished: Unfinished | None = None
    picked_from: list[Request] = field(default_factory=list)
    """The list that it was picked from, which the next message can pick from again."""
    unanswered: list[str] = field(default_factory=list)
    """Further questions of the message that were unclear, or too many."""
    is_unconfirmed: bool = False


def understand(
    parts: Parts, kinds: Sequence[str], focus: Focus, memory: Memory, given: Decision | None = None
) -> list[Understood]:
    """`kinds` are those of the last asks, and `given` a decision named in reply. Only the last can have a doubt."""
    asks = list(zip(parts.asks[len(parts.asks) - len(kinds) :], kinds, strict=True))
    real = [pair for pair in asks if pair[1] not in SMALL_TALK] or asks[:1]
    # Words that lead up to a plain question need not be a question themselves.
    is_preamble = real[0][1] == "clarify" and any(ask.readings[0][1] >= PLAIN for ask, _ in real[1:])
    aside, real = (real[:1], real[1:]) if is_preamble and "?" not in parts.words(real[0][0]) else ([], real)
    unclear = [ask for ask, _ in real[1:] if ask.readings[0][1] < LEAST_CHANCE]
    real = [pair for pair in real if pair[0] not in unclear]
    unclear += [ask for ask, _ in real[MOST_ASKS:]]
    found: list[Understood] = []
    for ask, kind in real[:MOST_ASKS]:
        reading, one = _read(parts, ask, kind, focus, memory, given, follows=bool(found))
        own = reading.parts
        if unclear and not found:
            request = one.request.but(unused=[*one.request.unused, *reading.quoted(unclear)])
            one = replace(one, request=request, unanswered=reading.quoted(unclear, MOST_QUOTED))
        if one.doubt:
            starts = [mention.start for mention in own.mentions]
            place = starts.index(reading.doubted.start) if reading.doubted else None
            rest = [kind for other, kind in asks if other.start >= ask.start]
            return [*found, replace(one, unfinished=Unfinished(parts=own, kinds=rest, mention=place))]
        found = _with(found, one)
        focus, given, memory = one.focus, None, _after(memory, one.request)
    skipped = [ask for ask, kind in asks if (ask, kind) in aside or (kind in SMALL_TALK and (ask, kind) not in real)]
    return _with_the_rest_unused(found, parts, skipped, memory)


def _read(
    parts: Parts, ask: Ask, kind: str, focus: Focus, memory: Memory, given: Decision | None, *, follows: bool
) -> tuple[Reading, Understood]:
    """Words that may be a what-if are one, if they give figures that all have a place, and that the record has not."""

    def read_as(kind: str) -> tuple[Reading, Understood]:
        own = mentions.corrected(parts, ask, kind)
        reading = Reading(own, ask, mentions.of_ask(own, ask, borrows=not follows and focus.decision is None), memory)
        return reading, _understood(reading, kind, focus, given, follows=follows)

    reading, one = read_as(kind)
    # Either of these answers for the case that is supposed.
    if kind == "clarify" and reading.chance("what_if", "how_to") >= PLAIN and reading.having(VALUES, ("if",)):
        return read_as(reading.intent)
    if kind in ("factor", "clarify") and parts.figures and reading.chance("what_if", "name_value") >= SUPPOSABLE:
        other, supposed = read_as("what_if")
        changes = supposed.request.changes.items()
        is_new = any(not new.towards and new != Change(to=other.record.get(name)) for name, new in changes)
        if is_new and not (supposed.doubt or supposed.left_out):
            return other, supposed
    return reading, one


def _with(found: list[Understood], new: Understood) -> list[Understood]:
    """An ask that says the last one again, or names more features for it, is one request with it."""
    if not found:
        return [new]
    last, request = found[-1].request, new.request
    apart = {"unused", "assumed", *_SAID_ONCE, *(["features"] if last.kind == "factor" else [])}
    both = [(getattr(last, key), getattr(request, key)) for key in _SAID_ONCE]
    is_same = last.model_dump(exclude=apart) == request.model_dump(exclude=apart)
    if not is_same or any(None not in pair and pair[0] != pair[1] for pair in both):
        return [*found, new]
    keys = {key: first or second for key, (first, second) in zip(_SAID_ONCE, both, strict=True)}
    keys |= {key: list(dict.fromkeys([*getattr(last, key), *getattr(request, key)])) for key in _LISTS}
    keys |= {} if last.features == request.features else {"claim": None}
    return [*found[:-1], replace(found[-1], request=last.but(**keys), left_out=[*found[-1].left_out, *new.left_out])]


def features_in(request: Request) -> list[str]:
    """What "it" can then refer to."""
    limited = [name for one in request.where for name, tests in one.items() if not tests.one_of and not tests.none_of]
    return (
        [name for name in request.changes if name not in request.kept]
        or request.features
        or (list(request.stated) if request.kind == "contest" else [])
        or list(dict.fromkeys(limited))
    )


def _understood(reading: Reading, kind: str, focus: Focus, given: Decision | None, *, follows: bool) -> Understood:
    request = plain_request(kind)
    if not given and deciders.is_of_many(reading, request.kind):
        before, focus = focus, deciders.named(focus, reading)
        reading.memory = reading.memory if focus.decider == before.decider else Memory()
    if given:
        reading.place(*reading.having(("id", "when", "place")))
    named = (
        [given] if given else [] if request.kind in ("find", "clarify") else foci.meant(focus, reading, request.kind)
    )
    moved = _moved(focus, named, request.kind)
    if moved.decision != focus.decision:
        reading.memory = Memory(context=reading.memory.context, last=reading.memory.last if follows else None)
    reading.setting = _loaded(moved.setting(reading.memory.context))
    others = [one for one in (*named, focus.decision) if one and one != moved.decision and named]
    request = filled(reading, request, others, is_named=bool(named), follows=follows)
    request, moved = resolved(reading, request, moved)
    if reading.doubt and reading.doubt.awaits == "decision":
        request = request.but(decision=None)
    setting = moved.setting(request.context)
    request = request.but(
        unused=reading.unused, assumed=[one for one in reading.assumed if one in (*request.features, *request.changes)]
    )
    return Understood(request, moved, setting, reading.left_out_words, reading.doubt)


def _moved(focus: Focus, named: list[Decision], kind: str) -> Focus:
    current = focus.decision
    if not named or (kind == "compare" and current and (len(named) == 1 or current in named)):
        return focus
    if kind == "timing" and not focus.deciders.wording(named[0].version_id).spec.agent:
        # In "what changed since 988?", the later decision is the topic.
        ids = [one.decision_id for one in (current, *named) if one and one.decider == named[0].decider]
        return focus.on(focus.log.decisions.history(focus.scope, named[0]).among(ids).last() or named[0])
    return focus.on(named[0])


def _loaded(setting: Setting | None) -> Setting | None:
    """The words are read with as much of the decider as can be had."""
    for one in (setting, replace(setting, runs_model=False)) if setting else ():
        try:
            return one if one.decider else None
        except ModelError:
            continue
    return None


def _after(memory: Memory, request: Request) -> Memory:
    """As far as it is known before the answer is."""
    return memory.after(
        {"topic": request.kind, "last": request, "features": features_in(request), "context": request.context}
    )


def _with_the_rest_unused(
    found: list[Understood], parts: Parts, skipped: list[Ask], memory: Memory
) -> list[Understood]:
    rest = [word for ask in skipped for word in Reading(parts, ask, mentions.of_ask(parts, ask), memory).unused]
    first = found[0].request
    return [replace(found[0], request=first.but(unused=[*first.unused, *rest])), *found[1:]]
