"""The Rasa component that links a feature by meaning, where the question uses none of its names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import List

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from bot.encoder.running import encoder
from bot.nlu.clauses import DIRECTIONS, place_in_clauses
from bot.nlu.component import Stored
from bot.nlu.cues import find_cues
from bot.nlu.names import Entity
from bot.nlu.vocabulary import SHELF, Vocabulary
from bot.nlu.words import Word, words

# Cosine similarity: from the first, the feature is taken, and the answer says so; from the second, it is offered.
SURE, POSSIBLE = 0.5, 0.38
LEAD = 0.05
# A word in this share of the training questions is part of asking, and names nothing.
ASKING_SHARE = 0.004
MOST_WORDS, MOST_OFFERED = 40, 3


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class MeaningLinker(Stored):
    def train(self, training_data: TrainingData) -> Resource:
        # Where a change is marked, the words that name its feature are not, and would count as words of asking.
        examples = [
            one
            for one in training_data.intent_examples
            if all(span["value"] == one.get("text")[span["start"] : span["end"]] for span in one.get("entities") or [])
        ]
        counts = Counter(word.stem for one in examples for word in _unnamed(one.get("text"), one.get("entities") or []))
        with self.writing() as folder:
            asking = sorted(stem for stem, count in counts.items() if count >= ASKING_SHARE * len(examples))
            searches = (one for one in training_data.intent_examples if one.get("intent") == "find")
            used = Counter(
                word.stem for one in searches for word in _unnamed(one.get("text"), one.get("entities") or [])
            )
            (folder / "finding.txt").write_text(
                "\n".join(sorted(stem for stem in used if used[stem] > 1)), encoding="utf-8"
            )
            (folder / "asking.txt").write_text("\n".join(asking), encoding="utf-8")
        return self.resource

    def restore(self, folder: Path) -> None:
        self._asking = set((folder / "asking.txt").read_text(encoding="utf-8").split())
        self._finding = set((folder / "finding.txt").read_text(encoding="utf-8").split())

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            text, entities, intent = message.get("text") or "", message.get("entities", []), message.get("intent")
            if intent["name"] in self.config["intents"] and not _has_a_name(entities, intent["name"]):
                vocabularies = SHELF.take((message.get("metadata") or {}).get("vocabularies", []))
                linked = list(self._link(text, entities, vocabularies))
                place_in_clauses(text, linked)
                message.set(
                    "entities", sorted([*entities, *linked], key=lambda entity: entity["start"]), add_to_output=True
                )
            if intent["name"] == "find":
                vocabularies = SHELF.take((message.get("metadata") or {}).get("vocabularies", []))
                unread = self._unread(text, entities, vocabularies)
                message.set("entities", [*message.get("entities"), *unread], add_to_output=True)
        return messages

    def _unread(self, text: str, entities: list[Entity], vocabularies: Sequence[Vocabulary]) -> Iterator[Entity]:
        """Words of a search that nothing accounts for. Left out in silence, they would make its count mislead."""
        for word in _unnamed(text, [{**one, "sure": True} for one in entities if one["entity"] != "state"]):
            # "Houses", in "how many houses", is what the decisions are about.
            is_noun = word.text.endswith("s") and re.search(
                r"\b(?:many|list|show|which|the|all|me|of) $", text[: word.start].lower()
            )
            if not self._could_name(word) or is_noun or find_cues(word.text, []):
                continue
            span = {"start": word.start, "end": word.end}
            # "Car", in "list car loans", is both "new car" and "used car".
            levels = [
                pair for one in vocabularies for pair in one.level_phrases if word.text in pair[1].lower().split()
            ]
            if len({name for name, _ in levels}) == 1:
                yield from ({"entity": "feature", "value": name, "level": level, **span} for name, level in levels)
            elif word.stem not in self._finding:
                yield {"entity": "word", "value": word.text, **span}

    def _link(self, text: str, entities: list[Entity], vocabularies: Sequence[Vocabulary]) -> Iterator[Entity]:
        phrases = [pair for vocabulary in vocabularies for pair in vocabulary.feature_phrases]
        own = [word for word in _unnamed(text, entities)[:MOST_WORDS] if self._could_name(word)]
        runs = [own[i:j] for i in range(len(own)) for j in (i + 1, i + 2) if j <= len(own)]
        if not runs or not phrases:
            return
        said = np.array([encoder("general").meaning(" ".join(word.text for word in run)) for run in runs])
        nearness = said @ np.array([encoder("general").meaning(phrase) for _, phrase in phrases]).T
        found: dict[str, tuple[float, list[Word]]] = {}
        for place in np.argsort(-nearness.max(axis=0)):
            found.setdefault(phrases[place][0], (nearness[:, place].max(), runs[nearness[:, place].argmax()]))
            if len(found) == MOST_OFFERED:
                break
        best, second, *_ = *(score for score, _ in found.values()), 0.0
        sure = bool(best >= SURE and best - second >= LEAD)
        for name, (score, run) in list(found.items())[: 1 if sure else None]:
            marks = {"sure": sure, "partial": True, "hidden": False, "level": ""}
            if score >= POSSIBLE:
                yield {"entity": "feature", "value": name, "start": run[0].start, "end": run[-1].end, **marks}

    def _could_name(self, word: Word) -> bool:
        is_plain = word.text in ENGLISH_STOP_WORDS or word.stem in self._asking or DIRECTIONS.fullmatch(word.text)
        return len(word.text) > 2 and word.text.isalpha() and not is_plain


def _has_a_name(entities: Sequence[Entity], intent: str) -> bool:
    """A change brings its own hints. Part of a name is a reason to ask back, which a likeness must not overrule."""
    return any(
        one["entity"] in ("amount", "unreadable", "state", "trait")
        or (one["entity"] == "feature" and (one["sure"] or one["level"] or intent != "what_if"))
        for one in entities
    )


def _unnamed(text: str, entities: Sequence[Entity]) -> list[Word]:
    taken = [one for one in entities if one.get("sure", True)]
    return [word for word in words(text) if not any(one["start"] <= word.start < one["end"] for one in taken)]
