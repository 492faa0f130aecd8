"""The Rasa component that turns names and literals into entities."""

import json
from collections import Counter
from datetime import date
from pathlib import Path
from typing import List

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from bot.literals import read
from bot.nlu.clauses import place_in_clauses
from bot.nlu.component import Stored
from bot.nlu.contexts import find_contexts
from bot.nlu.cues import find_cues, find_terms, find_traits
from bot.nlu.figures import find_amounts, find_dates, without_negated_tests
from bot.nlu.ids import find_ids
from bot.nlu.literals import find_literals
from bot.nlu.names import Entity, Usage, find_names
from bot.nlu.places import find_places
from bot.nlu.vocabulary import SHELF
from bot.nlu.words import words

# A word that the training questions use this often outside names, and less often as a name, is part of how people ask.
COMMON_USES = 10


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class Linker(Stored):
    _usage: Usage

    def train(self, training_data: TrainingData) -> Resource:
        plain: Counter[str] = Counter()
        named: Counter[str] = Counter()
        spellings: Counter[str] = Counter()
        for example in training_data.intent_examples:
            spans = example.get("entities") or []
            for word in words(example.get("text")):
                plain[word.stem] += not any(span["start"] <= word.start < span["end"] for span in spans)
                named[word.stem] += any((span["start"], span["end"]) == (word.start, word.end) for span in spans)
                # The same slips in "approved" and "income" recur, and must not pass for words.
                spellings[word.text] += not any(span["start"] == word.start for span in spans)
        usage = {
            # The training questions hold typos on purpose, and those seldom occur twice.
            "known": sorted(word for word, count in spellings.items() if count > 2),
            "common": sorted(stem for stem, count in plain.items() if count >= COMMON_USES and count > named[stem]),
        }
        with self.writing() as folder:
            (folder / "usage.json").write_text(json.dumps(usage))
        return self.resource

    def restore(self, folder: Path) -> None:
        usage = json.loads((folder / "usage.json").read_text())
        self._usage = Usage(frozenset(usage["known"]), frozenset(usage["common"]))

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            text = message.get("text") or ""
            vocabularies = SHELF.take((message.get("metadata") or {}).get("vocabularies", []))
            figures = read(text, date.today())
            names = find_names(without_negated_tests(text, figures), vocabularies, self._usage)
            literals = find_literals(text, vocabularies, names)
            names = [
                n for n in names if not any(one["start"] < n["end"] and n["start"] < one["end"] for one in literals)
            ]
            names += literals
            nouns = [noun for vocabulary in vocabularies for noun in vocabulary.nouns]
            # In "late payments in the last 2 years", the period may be part of a feature's name.
            dates = [one for one in find_dates(figures) if not any(_is_part(one, name) for name in names)]
            places = find_places(text, nouns)
            ids = find_ids(text, nouns, [*names, *dates])
            # A number that may be a value, or an id or a year, is reported as both.
            taken = [*names, *places, *(one for one in ids if one["sure"] and not one["bare"])]
            amounts = find_amounts(text, figures, taken)
            # The "years" of "5 years" is a unit, even where a feature has it in its name.
            names = [
                n for n in names if not any(one["start"] <= n["start"] and n["end"] <= one["end"] for one in amounts)
            ]
            entities = [*names, *dates, *ids, *amounts, *places, *find_terms(text, names)]
            entities += [*find_contexts(text, vocabularies), *find_traits(text)]
            place_in_clauses(text, entities)
            message.set("entities", sorted(entities, key=lambda entity: entity["start"]), add_to_output=True)
            message.set("cues", find_cues(text, names), add_to_output=True)
        return messages


def _is_part(period: Entity, name: Entity) -> bool:
    return bool(name["sure"] and name["start"] < period["start"] and period["end"] <= name["end"])
