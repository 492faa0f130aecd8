"""The Rasa component that reads what each amount or description in a question does, and to which feature."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Dict, List, Literal

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from scipy.special import softmax

from bot.encoder.running import ROLES, encoder, head, unit
from bot.nlu.clauses import place_in_clauses
from bot.nlu.figures import misspelt_amount
from bot.nlu.grammar import evidence
from bot.nlu.names import Entity
from bot.nlu.vocabulary import SHELF, Vocabulary
from bot.nlu.words import FILLERS, words

MOST_HINTS = 12
# "My rent was 900" says what the figure is of, and a feature must be this near to that in meaning.
_SUBJECT = re.compile(
    r"\b(?:my|his|her|their|our) ([a-z]+(?: [a-z]+)?) (?:was|were|is|to) (?:only |just )?$", re.IGNORECASE
)
LEAST_LIKENESS = 0.5
# However sure the encoder is, plain grammar can outweigh it.
DOUBT = 0.03
_FIGURES = [ROLES.index(role) for role in ("to", "up", "down")]
_STEPS = _FIGURES[1:]
_WHAT_IFS = ("what_if", "name_value")
_WITH_STATES = (*_WHAT_IFS, "find", "contest", "performance", "data")
_STATES = ("zero", "on", "level")
_SMALL_WORDS = FILLERS | {"had", "was", "being", "even", "up", "all", "with", "it"}
_RELATIONS = {"up": "by", "down": "by", "was": "from", "zero": "aside", "on": "aside", "level": "aside"}


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class ChangeReader(GraphComponent):  # type: ignore[misc]
    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "ChangeReader":
        # Now, so that no question waits for them.
        for name in ("general", "kinds", "changes"):
            encoder(name).sense("hello")
        return cls()

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            text, entities = message.get("text") or "", message.get("entities", [])
            intent = message.get("intent")["name"]
            if intent in _WITH_STATES or any(one["entity"] == "amount" for one in entities):
                vocabularies = SHELF.take((message.get("metadata") or {}).get("vocabularies", []))
                entities = read_changes(text, entities, vocabularies, intent)
                message.set("entities", sorted(entities, key=lambda entity: entity["start"]), add_to_output=True)
        return messages


def read_changes(text: str, entities: list[Entity], vocabularies: Sequence[Vocabulary], intent: str) -> list[Entity]:
    """Amounts get a `relation`, a `direction` and `hints`. Changes with no figure are `state`s."""
    reading = _Reading(text, vocabularies, named={one["value"] for one in entities if one["entity"] == "feature"})
    amounts = [one for one in entities if one["entity"] == "amount"]
    added = []
    for start, end, is_figure in reading.changes() if intent in _WITH_STATES else ():
        if any(_is_settled(one, is_figure) and one["start"] < end and start < one["end"] for one in entities):
            continue
        written = [one for one in amounts if one["start"] < end and start < one["end"]]
        if not is_figure and not any(one["start"] <= start and end <= one["end"] for one in entities if _is_name(one)):
            added.append(reading.state(start, end))
        elif (
            is_figure and len(written) <= 1 and not any(one["start"] <= start and end <= one["end"] for one in written)
        ):
            # Part of it was not read. The word may be misspelt, as in "20 persent".
            whole = [one for one in misspelt_amount(text, start, end) if not written or _differs(one, written[0])]
            entities = [one for one in entities if not (whole and one in written)] + whole
    entities = [*entities, *added]
    place_in_clauses(text, entities)
    amounts = [one for one in entities if one["entity"] == "amount"]
    chances = np.array([reading.weigh(one) for one in amounts]).reshape(-1, len(ROLES))
    changing = chances[:, _FIGURES].sum(axis=1)
    # A what-if changes something: if nothing else does, then the amount that is likeliest to.
    if intent in _WHAT_IFS and amounts and not added and not any(row.argmax() in _FIGURES for row in chances):
        chances[changing.argmax(), _FIGURES] += 1
    for amount, row in zip(amounts, chances, strict=True):
        reading.relate(amount, ROLES[row.argmax()])
    return entities


def _is_settled(entity: Entity, is_figure: bool) -> bool:
    """No guess is made at what the grammar read whole, or refused."""
    is_limit = entity["entity"] == "amount" and "test" in entity["value"]
    return (
        bool(entity.get("literal"))
        or entity["entity"] == "unreadable"
        or (is_figure and (is_limit or entity["entity"] == "date"))
    )


def _is_name(entity: Entity) -> bool:
    return (
        entity["entity"] == "feature"
        and entity["sure"]
        and not (entity["level"] or entity["partial"] or entity["negated"])
    )


def _differs(respelt: Entity, written: Entity) -> bool:
    is_all_of_it = respelt["start"] <= written["start"] and written["end"] <= respelt["end"]
    return is_all_of_it and any(respelt["value"][part] != written["value"][part] for part in ("number", "unit"))


class _Reading:
    def __init__(self, text: str, vocabularies: Sequence[Vocabulary], named: set[str]) -> None:
        self._text, self._named = text, named
        self._tokens = encoder("changes").read(text)
        self._roles = softmax(head("role", self._tokens.inner), axis=1)
        self._features = [pair for vocabulary in vocabularies for pair in vocabulary.feature_phrases]
        self._levels = [pair for vocabulary in vocabularies for pair in vocabulary.level_phrases]

    def roles(self, start: int, end: int) -> Any:
        """The chance of each role. Text past the encoder's reach is taken at its word, as a new value."""
        within = self._tokens.within(start, end)
        return self._roles[within].mean(axis=0) if within.any() else np.eye(len(ROLES))[ROLES.index("to")]

    def changes(self) -> Iterator[tuple[int, int, bool]]:
        """Runs of words that change something, and whether each does so by a figure."""

        def sort(word: Any) -> int:
            chances = self.roles(word.start, word.end)
            figure, state = chances[_FIGURES].sum(), chances[-len(_STATES) :].sum()
            return int(np.argmax([1 - figure - state, figure, state]))

        for place, group in groupby((w for w in words(self._text) if w.start < self._tokens.ends.max()), sort):
            run = list(group)
            if place == 1 or (place and not {word.text for word in run} <= _SMALL_WORDS):
                yield run[0].start, run[-1].end, place == 1

    def weigh(self, amount: Entity) -> Any:
        value, is_limit = amount["value"], "limit" in amount["value"]
        start, end = amount["phrase"] if is_limit else (amount["start"], amount["end"])
        odds = evidence(self._text, start, end, amount["direction"], is_limit=is_limit)
        chances = softmax(np.log(self.roles(amount["start"], amount["end"]) + DOUBT) + odds)
        # The encoder takes "less than" or a minus for a step down. That needs a word of its own, such as "by".
        may_be_level = is_limit or (value["number"] < 0 and value["unit"] != "%")
        # And "fell below 30k" is a level, though "fell more than 5k" is a step.
        is_place = is_limit and self._text[start:end].lower().startswith(("below", "under", "above"))
        if may_be_level and odds[_STEPS].max() <= (1 if is_place else 0):
            chances[ROLES.index("to")] += chances[_STEPS].sum()
            chances[_STEPS] = 0
        return chances

    def relate(self, amount: Entity, role: str) -> None:
        value = amount["value"]
        value["relation"] = _RELATIONS.get(role, role)
        if value["unit"] == "times" and value["relation"] in ("to", "by"):
            is_share = value["relation"] == "by" and value["number"] < 1
            value |= {"unit": "part"} if is_share else {"unit": "", "relation": "times"}
        amount["direction"] = {"up": 1, "down": -1}.get(role, 0)
        if value["relation"] == "by" and value["number"] < 0:
            value["number"], amount["direction"] = -value["number"], -1
        amount["hints"] = self._hints(amount["start"], amount["end"])

    def state(self, start: int, end: int) -> Entity:
        """Its value has the chance that it means none, yes or a level, and how near it is to each feature's levels."""
        hints = self._hints(start, end)
        levels: dict[str, dict[str, float]] = {}
        for name, phrase, nearness in _nearest(self._meant("level", start, end), self._levels):
            if name in hints:
                levels.setdefault(name, {})[phrase] = nearness
        chances = dict(zip(_STATES, self.roles(start, end)[-len(_STATES) :].tolist(), strict=True))
        return {"entity": "state", "value": {**chances, "levels": levels}, "hints": hints, "start": start, "end": end}

    def _hints(self, start: int, end: int) -> dict[str, float]:
        hints: dict[str, float] = {}
        for name, _, nearness in _nearest(self._meant("feature", start, end), self._features):
            if len(hints) < MOST_HINTS or name in self._named:
                hints.setdefault(name, nearness)
        if subject := _SUBJECT.search(self._text, max(start - 60, 0), start):
            likeness = _nearest(encoder("general").meaning(subject[1].lower()), self._features)
            alike = {name for name, _, nearness in likeness if nearness >= LEAST_LIKENESS} | self._named
            return {name: nearness for name, nearness in hints.items() if name in alike}
        return hints

    def _meant(self, part: Literal["feature", "level"], start: int, end: int) -> Any:
        within = self._tokens.within(start, end)
        return unit(head(part, self._tokens.vectors[within].mean(axis=0))) if within.any() else None


def _nearest(meant: Any, phrases: Sequence[tuple[str, str]]) -> list[tuple[str, str, float]]:
    """Each feature and phrase with its similarity, the nearest first."""
    if meant is None or not phrases:
        return []
    nearness = np.array([encoder("general").meaning(phrase) for _, phrase in phrases]) @ meant
    found = [(name, phrase, round(float(near), 3)) for (name, phrase), near in zip(phrases, nearness, strict=True)]
    return sorted(found, key=lambda one: -one[2])
