"""One ask of a message, read against a record. It keeps account of the words that have found a place."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from propcache.api import cached_property

from actions.explaining.case import Case, Setting
from actions.understanding.doubts import MOST_QUOTED, Doubt
from actions.understanding.memory import Memory
from actions.understanding.parts import Ask, Figure, Mention, Name, Parts, Role, Span, Use
from actions.versions.decider import Decider
from ciu_core import ModelError, Value

VALUES: tuple[Role, ...] = ("to", "up", "down", "is", "not", "missing")
OF_FEATURES: tuple[Role, ...] = ("name", *VALUES)
OF_GROUP: tuple[Use, ...] = ("where", "or")
SHORT = ("mention", "name_value", "number", "digit")
"""Messages that say nothing of what is asked."""

Words = TypeVar("Words", bound=Span)


@dataclass
class Reading:
    parts: Parts
    ask: Ask
    mentions: list[Mention]
    """The ask's own, and those of another ask that say what this one is about."""
    memory: Memory
    setting: Setting | None = None
    doubt: Doubt | None = None
    doubted: Mention | None = None
    assumed: list[str] = field(default_factory=list)
    left_out: list[Span] = field(default_factory=list)
    """Words that found no place, and could change the answer."""
    _placed: list[Span] = field(default_factory=list)
    _named: list[Span] = field(default_factory=list)

    @property
    def intent(self) -> str:
        return self.ask.readings[0][0]

    @property
    def decider(self) -> Decider:
        assert self.setting, "this needs a decider"
        return self.setting.decider

    @property
    def case(self) -> Case | None:
        return self.setting if isinstance(self.setting, Case) else None

    @cached_property
    def record(self) -> dict[str, Value]:
        """The inputs of the decision in focus, if there is one."""
        if self.case is None:
            return {}
        with suppress(ModelError):
            return dict(self.case.survey.inputs)
        return dict(self.case.decision.inputs)

    @cached_property
    def header(self) -> dict[str, Any]:
        """The fields of `Decided` for the decision in focus, if there is one."""
        if self.case is None:
            return {}
        with suppress(ModelError):
            return self.case.header
        return self.case.unchecked_header(self.case.stored)

    def chance(self, *intents: str) -> float:
        return sum(chance for intent, chance in self.ask.readings if intent in intents)

    def flag(self, *names: str, least: float = 0.5) -> str | None:
        """The likeliest of these, if together they are likely enough."""
        chances = {name: self.ask.flags.get(name, 0.0) for name in names}
        return max(chances, key=chances.__getitem__) if sum(chances.values()) >= least else None

    def having(self, roles: Collection[str], uses: Collection[str] | None = None) -> list[Mention]:
        return [one for one in self.mentions if one.role in roles and (uses is None or one.use in uses)]

    def senses(self, among: Collection[str]) -> list[str]:
        found = [one for one in self.mentions if one.sense in among]
        self.place(*found)
        return list(dict.fromkeys(str(one.sense) for one in found))

    def figure(self, mention: Span) -> Figure | None:
        return next((one for one in self.parts.figures if one.meets(mention)), None)

    def name_of(self, mention: Mention) -> Mention | None:
        """Words that plainly mean one feature are no value of another."""
        name = None if mention.of is None else self.parts.mentions[mention.of]
        own = {one.name for one in self.parts.names if one.of == "feature" and one.meets(mention) and not one.level}
        own |= {one.name for one in mention.links if one.exact and one.chance > 0.5}
        is_other = name and own and not self.figure(mention) and not own & {one.name for one in name.links[:1]}
        return None if is_other else name

    def is_negated(self, span: Span) -> bool:
        return any(one.meets(span) for one in self.parts.negations)

    @property
    def loose_negations(self) -> list[Span]:
        """Those that are no part of a value, as that of "no savings" is, and have no place yet."""
        values = self.having(VALUES)
        return [one for one in self.unplaced(self.parts.negations) if not any(map(one.meets, values))]

    def place(self, *spans: Span | None) -> None:
        for span in filter(None, spans):
            self._placed += filter(None, [span, self.name_of(span) if isinstance(span, Mention) else None])

    def place_name(self, mention: Mention) -> None:
        """Only its feature has found a place, and not a figure or a negation in it."""
        self._named += filter(None, [mention, self.name_of(mention)])

    def is_placed(self, span: Span) -> bool:
        is_name = isinstance(span, Mention | Name)
        return any(one.meets(span) for one in (*self._placed, *(self._named if is_name else ())))

    def leave_out(self, mention: Span) -> None:
        """Its name goes with it, and the words between them."""
        name = self.name_of(mention) if isinstance(mention, Mention) else None
        both = [mention, name] if name else [mention]
        self.left_out.append(Span(start=min(one.start for one in both), end=max(one.end for one in both)))

    def ask_back(self, doubt: Doubt, about: Mention | None = None) -> None:
        """One thing is asked at a time."""
        if self.doubt is None:
            self.doubt, self.doubted = doubt, about

    def unplaced(self, spans: Iterable[Words]) -> list[Words]:
        return [one for one in spans if self.ask.start <= one.start < self.ask.end and not self.is_placed(one)]

    @property
    def unused(self) -> list[str]:
        """Every name, figure, date and negation that no request holds."""
        parts = self.parts
        return self.quoted(
            [*self.left_out, *self.unplaced([*self.mentions, *parts.figures, *parts.names, *parts.negations])]
        )

    def quoted(self, spans: Iterable[Span], most: int | None = None) -> list[str]:
        """In order, and joined where they overlap."""
        joined: list[Span] = []
        for one in sorted(spans, key=lambda span: span.start):
            if joined and joined[-1].meets(one):
                one = Span(start=joined[-1].start, end=max(joined.pop().end, one.end))
            joined.append(one)
        return list(dict.fromkeys(self.parts.words(one)[:most] for one in joined))

    @property
    def left_out_words(self) -> list[str]:
        return self.quoted(self.left_out, MOST_QUOTED)
