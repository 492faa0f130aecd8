"""What a reply to the assistant's own question or list means. Rasa's rules say which sort of reply it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from actions.explaining.facts import Awaited
from actions.kinds import ABOUT_THE_DECIDER
from actions.request import Request
from actions.understanding import consent, deciders
from actions.understanding.columns import links
from actions.understanding.doubts import Doubt, NothingDone, WhichOne
from actions.understanding.focus import ORDINALS, Focus, described, named
from actions.understanding.memory import Memory, Unfinished
from actions.understanding.parts import Link, Parts
from actions.understanding.reading import OF_FEATURES, SHORT, VALUES, Reading
from actions.understanding.requests import SMALL_TALK, Understood, understand
from actions.understanding.resolving import ASIDES
from db import Decision

# In words: "I mean the car loans model".
LONGEST_NAMING = 6


@dataclass(frozen=True)
class Message:
    parts: Parts
    focus: Focus
    memory: Memory
    awaited: Awaited | None

    def read_as(self, kind: str) -> list[Understood]:
        """The first ask is of this kind, and any others of the parser's."""
        # A decider's name may read as anything.
        is_asked = self.memory.unfinished and any(one.decider for one in self.memory.choices)
        if (
            is_asked
            and len(self.parts.text.split()) <= LONGEST_NAMING
            and (name := deciders.in_reply(self.focus, self.parts.text))
        ):
            return _with_decider(self, name)
        kinds = [kind, *(ask.readings[0][0] for ask in self.parts.asks[1:])]
        return understand(self.parts, kinds, self.focus, self.memory)

    @property
    def reading(self) -> Reading:
        parts = self.parts
        return Reading(parts, parts.asks[0], parts.mentions, self.memory, self.focus.setting(self.memory.context))

    def asked_back(self, doubt: Doubt) -> list[Understood]:
        setting, unfinished = self.focus.setting(self.memory.context), self.memory.unfinished
        return [
            Understood(
                Request(kind=str(doubt.kind or "outcome")), self.focus, setting, doubt=doubt, unfinished=unfinished
            )
        ]


def suggestion(message: Message) -> list[Understood]:
    request = message.memory.offers.get(message.parts.text.strip())
    return _taken(message, request) if request else message.read_as("clarify")


def pick(message: Message) -> list[Understood]:
    choices, reading = message.memory.choices, message.reading
    numbers = [round(one.amounts[0].number) for one in message.parts.figures if one.amounts]
    # An id that is on the list comes before the place of that number.
    for request in (one for one in choices if one.kind == "outcome" and one.decision in list(map(str, numbers))):
        return _taken(message, request)
    places = [ORDINALS[one] for one in reading.senses(ORDINALS)] or [number - 1 for number in numbers if number > 0]
    # There may be more deciders than suggestions.
    names = deciders.names_of(message.focus) if any(one.decider for one in choices) else []
    if places and places[0] < len(names):
        return _with_decider(message, names[places[0]])
    if places and choices and places[0] < len(choices):
        return _taken(message, choices[places[0]])
    if reading.intent == "digit" and message.memory.topic == "how_to":
        return message.read_as("what_if")
    return message.asked_back(WhichOne(count=len(choices), to=message.awaited))


def agree(message: Message) -> list[Understood]:
    choices = message.memory.choices
    if message.awaited == "choice" and not message.memory.unfinished:
        return message.read_as("acknowledge")
    if len(choices) != 1 and not (choices and message.awaited == "yes"):
        return message.asked_back(WhichOne(count=len(choices), to=message.awaited))
    found = _taken(message, choices[0])
    last, further = found[-1], [ask.readings[0][0] for ask in message.parts.asks[1:]]
    if message.awaited == "yes" and not last.doubt and not consent.is_given(message.reading):
        return [replace(last, doubt=consent.confirm(last.request, last.focus))]
    further = [] if last.doubt or {*further} <= {*SMALL_TALK, "contest", "withdraw"} else further
    focus = replace(last.focus, turn=message.focus.turn)
    return [*found, *(understand(message.parts, further, focus, message.memory) if further else ())]


def decline(message: Message) -> list[Understood]:
    unfinished = message.memory.unfinished
    if message.awaited == "feature" and unfinished and (place := unfinished.mention) is not None:
        # If the words meant none of those features, the rest of the question still stands.
        mentions = list(unfinished.parts.mentions)
        mentions[place] = mentions[place].model_copy(update={"links": [], "unknown": 1.0, "of": None})
        parts = unfinished.parts.model_copy(update={"mentions": mentions})
        rest = understand(parts, unfinished.kinds, message.focus, message.memory)
        if not rest[-1].doubt and (rest[0].request.changes or rest[0].request.where):
            return rest
    asked = message.awaited if message.memory.unfinished or message.awaited != "choice" else None
    return [replace(message.asked_back(NothingDone(to=asked))[0], unfinished=None)]


def give_decision(message: Message) -> list[Understood]:
    reading, focus = message.reading, message.focus
    reading.mentions = [one.model_copy(update={"role": "id"}) if one.role == "to" else one for one in reading.mentions]
    found = named(focus, reading) or (described(focus, reading, focus.decision) if focus.decision else [])
    if not found and reading.intent in ("digit", "pick", "name_decision") and not reading.having(("when",)):
        picked = pick(message)
        return (
            picked
            if not reading.doubt or not isinstance(picked[0].doubt, WhichOne)
            else message.asked_back(reading.doubt)
        )
    if reading.doubt or not found:
        return message.asked_back(reading.doubt or focus.which("unknown"))
    return _with_decision(message, found[0])


def give_feature(message: Message) -> list[Understood]:
    unfinished, reading = message.memory.unfinished, message.reading
    if unfinished and unfinished.mention is not None and reading.setting:
        found = [links.chances(reading, one) for one in reading.having(OF_FEATURES)]
        # Of the features that were offered, any likeness is enough.
        offered = [name for one in message.memory.choices for name in one.features]
        meant = [
            name
            for one in found
            for name, chance in one.items()
            if chance >= (links.OFFERED if name in offered else links.TAKEN)
        ]
        if len(meant) == 1:
            return _with_feature(message, unfinished, meant[0])
    return message.read_as(unfinished.kinds[0] if unfinished else "factor")


def correct(message: Message) -> list[Understood]:
    """After an objection, "my income is 52,000" is a correction, and "did my income matter?" still a question."""
    as_correction, ask = message.read_as("contest"), message.parts.asks[0]
    is_question = "?" in message.parts.text or message.reading.flag(
        "cause", "mattered", "helped", "hurt", "outcome", "value"
    )
    is_supposed = message.reading.chance("what_if") >= consent.PLAINLY
    if as_correction[0].request.stated and not (is_question or is_supposed):
        return as_correction
    return message.read_as(ask.readings[0][0] if ask.readings[0][1] >= links.TAKEN else "clarify")


def regroup(message: Message) -> list[Understood]:
    """After a question about a group, "and renters?" asks the same of those, and "and income?" what part it plays."""
    last, parts, reading = message.memory.last, message.parts, message.reading
    # Words that could be a search are the same question only if they go on from it: "and for renters".
    if reading.intent == "find" and not (last and last.is_of_many and reading.flag("also")):
        return message.read_as("find")
    # A plain figure picks out next to nobody, and is a value to try unless a group is being varied.
    is_figure = any((one := reading.figure(value)) and not one.test for value in reading.having(VALUES, ("if",)))
    if is_figure and not (last and last.where):
        return message.read_as("what_if")
    if last is None or not reading.having((*VALUES, "outcome", "no_outcome", "when")):
        return message.read_as("data" if last and last.kind == "data" else "factor")
    conditions = [one.model_copy(update={"use": "where"}) if one.use != "or" else one for one in parts.mentions]
    found = replace(message, parts=_as_bare(parts.model_copy(update={"mentions": conditions}))).read_as("find")
    first = found[0].request
    again = last.but(**dict(first.group), unused=first.unused, offset=0, is_of_many=True)
    return [replace(found[0], request=again), *found[1:]]


def unsure_of_group(message: Message) -> list[Understood]:
    """A bare name, a bare value and "and for" a group are easily confused, and here they all mean the same."""
    reading = message.reading
    alike = (*SHORT, *(("find",) if reading.flag("also", least=links.HINTED) else ()))
    if reading.chance(*alike) < links.TAKEN or not reading.having(VALUES):
        return message.read_as("clarify")
    return regroup(replace(message, parts=_as_bare(message.parts)))


def _as_bare(parts: Parts) -> Parts:
    first = parts.asks[0].model_copy(update={"readings": [("name_value", 1.0)]})
    return parts.model_copy(update={"asks": [first, *parts.asks[1:]]})


REPLIES: dict[str, Callable[[Message], list[Understood]]] = {
    one.__name__: one
    for one in (suggestion, pick, agree, decline, give_decision, give_feature, correct, regroup, unsure_of_group)
}


def _taken(message: Message, request: Request) -> list[Understood]:
    """A request that was offered. If it answers a question back, the message that raised it is taken up again."""
    focus, memory, unfinished = message.focus, message.memory, message.memory.unfinished
    if request.decider and request.decider in deciders.names_of(focus):
        if unfinished and request in memory.choices:
            return _with_decider(message, request.decider)
        focus = deciders.turned_to(focus, request.decider)
    is_listed = request in memory.choices and not unfinished
    if request.decision and not (focus.decision and focus.decision.decision_id == request.decision):
        found = focus.by_id(request.decision)
        if len(found) != 1:
            return message.asked_back(focus.which("unknown"))
        focus = focus.on(found[0])
    if message.awaited == "yes" and memory.confirming and request in memory.choices:
        focus = replace(focus, turn=replace(focus.turn, sequence=memory.confirming))
    if message.awaited == "decision" and request.decision and focus.decision:
        return _with_decision(message, focus.decision)
    if unfinished and request in memory.choices and message.awaited == "feature" and unfinished.mention is not None:
        return _with_feature(message, unfinished, request.features[0])
    if (
        unfinished
        and request in memory.choices
        and unfinished.kinds[0] == "clarify"
        and request.kind not in ("contest", "help")
    ):
        return understand(unfinished.parts, [request.kind, *unfinished.kinds[1:]], focus, memory)
    is_of_many = request.decision == "" or request.is_of_many or request.kind in (*ABOUT_THE_DECIDER, *ASIDES)
    decision = focus.decision.decision_id if focus.decision and not is_of_many else None
    request = request.but(decision=decision, is_of_many=is_of_many, context=request.context or memory.context)
    if request.kind == "more" and memory.topic == "find" and memory.last:
        request = memory.last.but(offset=memory.last.offset + len(memory.choices))
    setting = focus.setting(request.context)
    if request.kind not in ASIDES and (setting is None or not (request.decision or request.is_of_many)):
        parts = message.parts.model_copy(update={"asks": message.parts.asks[:1]})
        return [
            Understood(
                request,
                focus,
                setting,
                doubt=focus.which("unnamed"),
                unfinished=Unfinished(parts=parts, kinds=[request.kind]),
            )
        ]
    listed = memory.choices if message.awaited == "choice" and len(memory.choices) > 1 and is_listed else []
    return [Understood(request, focus, setting, picked_from=listed)]


def _with_decision(message: Message, decision: Decision) -> list[Understood]:
    unfinished = message.memory.unfinished or Unfinished(parts=message.parts, kinds=["outcome"])
    return understand(unfinished.parts, unfinished.kinds, message.focus, message.memory, decision)


def _with_decider(message: Message, name: str) -> list[Understood]:
    unfinished = message.memory.unfinished or Unfinished(parts=message.parts, kinds=["overall"])
    return understand(unfinished.parts, unfinished.kinds, deciders.turned_to(message.focus, name), Memory())


def _with_feature(message: Message, unfinished: Unfinished, name: str) -> list[Understood]:
    mentions = list(unfinished.parts.mentions)
    assert unfinished.mention is not None
    doubted = mentions[unfinished.mention]
    # Only the feature was asked about, so a level that was a guess is still one.
    spelt = [one for one in doubted.links if one.name == name and one.level and one.exact]
    levels = [one.model_copy(update={"chance": 1.0}) for one in spelt[:1]]
    for place in {unfinished.mention, doubted.of} - {None}:
        assert place is not None
        mentions[place] = mentions[place].model_copy(update={"links": [Link(name=name, chance=1, exact=True), *levels]})
    parts = unfinished.parts.model_copy(update={"mentions": mentions})
    return understand(parts, unfinished.kinds, message.focus, message.memory)
