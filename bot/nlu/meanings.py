"""The Rasa component that links a feature by meaning, where the question uses none of its names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, List

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from bot.nlu.clauses import DIRECTIONS, clause_finder, place_in_clauses
from bot.nlu.component import Stored
from bot.nlu.encoder import Encoder, fetch
from bot.nlu.names import Entity
from bot.nlu.vocabulary import SHELF, Vocabulary
from bot.nlu.words import Word, words

# Cosine similarity: from the first, the feature is taken, and the answer says so; from the second, it is offered.
SURE, POSSIBLE = 0.5, 0.38
LEVEL, LEVEL_BESIDE_AMOUNT = 0.46, 0.6
LEAD = 0.05
# A word in this share of the training questions is part of asking, and names nothing.
ASKING_SHARE = 0.004
MOST_WORDS, MOST_AMOUNTS, MOST_PHRASES = 40, 8, 40

Phrases = Sequence[tuple[str, str]]
"""Each with the feature that it names."""


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class MeaningLinker(Stored):
    def train(self, training_data: TrainingData) -> Resource:
        examples = training_data.intent_examples
        counts = Counter(word.stem for one in examples for word in _unnamed(one.get("text"), one.get("entities") or []))
        with self.writing() as folder:
            fetch(folder)
            asking = sorted(stem for stem, count in counts.items() if count >= ASKING_SHARE * len(examples))
            (folder / "asking.txt").write_text("\n".join(asking), encoding="utf-8")
        return self.resource

    def restore(self, folder: Path) -> None:
        encoder = Encoder(folder)
        self._asking = set((folder / "asking.txt").read_text(encoding="utf-8").split())
        self._vector = lru_cache(50_000)(encoder.encode)

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            text, entities = message.get("text") or "", message.get("entities", [])
            if message.get("intent")["name"] in self.config["intents"]:
                vocabularies = SHELF.take((message.get("metadata") or {}).get("vocabularies", []))
                entities = [*entities, *self._link(text, entities, vocabularies, message.get("intent")["name"])]
                place_in_clauses(text, entities)
                message.set("entities", sorted(entities, key=lambda entity: entity["start"]), add_to_output=True)
        return messages

    def _link(
        self, text: str, entities: list[Entity], vocabularies: Sequence[Vocabulary], intent: str
    ) -> Iterator[Entity]:
        """Beside an amount, the actions choose among `hints` by what the figure could be. Elsewhere, choose here."""
        names = [pair for vocabulary in vocabularies for pair in vocabulary.feature_phrases]
        hints = [pair for vocabulary in vocabularies for pair in vocabulary.hints]
        levels = (
            [pair for vocabulary in vocabularies for pair in vocabulary.level_phrases] if intent == "what_if" else []
        )
        amounts = [one for one in entities if one["entity"] == "amount" and one["value"]["relation"] != "none"]
        free = [word for word in _unnamed(text, entities) if word.text.isalpha()]
        clause_at = clause_finder(text, entities)
        clauses = {word: clause_at(word.start) for word in free[:MOST_WORDS]}
        hinted = {phrase for _, phrase in hints}
        telling = [word for word in clauses if word.text in hinted or self._could_name(word)]
        for amount in amounts[:MOST_AMOUNTS]:
            own = [word for word in telling if clauses[word] == amount["clause"]] or (
                telling if len(amounts) == 1 else []
            )
            near = " ".join(w.text for w in words(text) if len(amounts) == 1 or clause_at(w.start) == amount["clause"])
            literal = {name: 1.0 for name, phrase in hints if " " in phrase and phrase in near}
            amount["hints"] = {
                name: score for name, (score, *_) in self._nearest(own, [*names, *hints]).items()
            } | literal
        if levels:
            yield from self._level(text, entities, names, levels, taken={one["clause"] for one in amounts})
        # Part of a name is already a reason to ask back, which a likeness of meaning must not overrule.
        if amounts or any(
            one["entity"] == "feature" and (one["sure"] or one["level"] or intent != "what_if") for one in entities
        ):
            return
        own = [word for word in clauses if self._could_name(word)]
        found = self._nearest(own, names)
        best, second, *_ = *(score for score, *_ in found.values()), 0.0, 0.0
        sure = best >= SURE and best - second >= LEAD
        for name, (score, _, run) in list(found.items())[: 1 if sure else 3]:
            marks = {"sure": sure, "partial": True, "hidden": False, "level": ""}
            if score >= POSSIBLE:
                yield {"entity": "feature", "value": name, "start": run[0].start, "end": run[-1].end, **marks}

    def _level(
        self, text: str, entities: list[Entity], names: Phrases, levels: Phrases, taken: set[int]
    ) -> Iterator[Entity]:
        """The one category that the question describes, as "a college course" does education.

        To invent a change is worse than to miss one, so the words must be nearer to it than to any feature's name.
        """
        clause_at = clause_finder(text, entities)
        spelled = [one for one in entities if one.get("level")]
        own = [
            word for word in words(text)[:MOST_WORDS] if self._could_name(word) and clause_at(word.start) not in taken
        ]
        own = [word for word in own if not any(one["start"] <= word.start < one["end"] for one in spelled)]
        for name, (score, phrase, run) in list(self._nearest(own, levels).items())[:1]:
            rival = max((near for other, (near, *_) in self._nearest(run, names).items() if other != name), default=0)
            is_spelled = any(one["value"] == name and not one["negated"] for one in spelled)
            if score >= (LEVEL_BESIDE_AMOUNT if taken else LEVEL) and score > rival and not is_spelled:
                marks = {"sure": True, "partial": True, "hidden": False, "level": phrase, "negated": False}
                yield {"entity": "feature", "value": name, "start": run[0].start, "end": run[-1].end, **marks}

    def _nearest(self, own: list[Word], phrases: Phrases) -> dict[str, tuple[float, str, list[Word]]]:
        """The likeliest features, each with its similarity, its nearest phrase, and the word or two nearest that."""
        runs = [own[i:j] for i in range(len(own)) for j in (i + 1, i + 2) if j <= len(own)]
        if not runs or not phrases:
            return {}
        said = self._matrix([" ".join(word.text for word in run) for run in runs])
        similarity = said @ self._matrix([phrase for _, phrase in phrases]).T
        found: dict[str, tuple[float, str, list[Word]]] = {}
        for place in np.argsort(-similarity.max(axis=0))[:MOST_PHRASES]:
            name, phrase = phrases[place]
            found.setdefault(
                name, (round(float(similarity[:, place].max()), 3), phrase, runs[similarity[:, place].argmax()])
            )
        return found

    def _could_name(self, word: Word) -> bool:
        is_plain = word.text in ENGLISH_STOP_WORDS or word.stem in self._asking or DIRECTIONS.fullmatch(word.text)
        return len(word.text) > 2 and not is_plain

    def _matrix(self, texts: Sequence[str]) -> Any:
        return np.array([self._vector(text) for text in texts])


def _unnamed(text: str, entities: Sequence[Entity]) -> list[Word]:
    taken = [one for one in entities if one.get("sure", True)]
    return [word for word in words(text) if not any(one["start"] <= word.start < one["end"] for one in taken)]
