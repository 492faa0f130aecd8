"""A decider's own words. They arrive at run time, so a new decider needs no training."""

from collections import OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bot.nlu.words import FILLERS, words

LONGEST_NAME = 10
KEPT_VERSIONS = 256

# What people most fear was held against them, they seldom call by the column's name.
_PERSONAL = [
    ({"age"}, ["young", "too old", "older", "younger", "elderly"]),
    ({"sex", "gender"}, ["sex", "gender", "woman", "women", "man", "female", "male"]),
]

Stems = tuple[str, ...]
Names = Mapping[str, Sequence[str]]


class Fit(IntEnum):
    """How words name a thing. Where the same words name several, the best fit wins."""

    PART = 0
    LEVEL = 1
    EVERYDAY = 2
    WHOLE = 3


@dataclass(frozen=True, order=True)
class Meaning:
    fit: Fit
    entity: str
    value: str
    level: str = ""
    """For a category that is named by one of its levels, that level's phrase."""


@dataclass
class Vocabulary:
    meanings: dict[Stems, set[Meaning]] = field(default_factory=lambda: defaultdict(set))
    spellings: set[str] = field(default_factory=set)
    nouns: tuple[str, ...] = ()
    """What the decider calls a decision or a subject, as in "application 1042"."""

    @classmethod
    def of(cls, features: Names, levels: Names, outcomes: Names, nouns: Sequence[str]) -> "Vocabulary":
        vocabulary = cls(nouns=tuple(nouns))
        vocabulary.learn(outcomes, "outcome", Fit.WHOLE)
        vocabulary.learn(features, "feature", Fit.WHOLE)
        for name, phrases in features.items():
            spelled = {word.text for phrase in phrases for word in words(phrase)}
            for names, others in _PERSONAL:
                if spelled & names:
                    vocabulary.learn({name: others}, "feature", Fit.EVERYDAY)
        vocabulary.learn(levels, "feature", Fit.LEVEL)
        return vocabulary

    def learn(self, names: Names, entity: str, fit: Fit) -> None:
        for value, phrases in names.items():
            for phrase in phrases:
                kept = [word for word in words(phrase) if word.text not in FILLERS][:LONGEST_NAME]
                stems = tuple(word.stem for word in kept)
                if not any(word.text.isalpha() for word in kept):
                    continue
                self.spellings.update(word.text for word in kept)
                self.meanings[stems].add(Meaning(fit, entity, value, phrase if fit is Fit.LEVEL else ""))
                if entity == "feature" and fit is Fit.WHOLE:
                    for part in {stems[i:j] for j in range(len(stems) + 1) for i in range(j)} - {stems}:
                        if not "".join(part).isdigit():
                            self.meanings[part].add(Meaning(Fit.PART, entity, value))


def _everyday() -> Vocabulary:
    vocabulary = Vocabulary()
    results = {
        "@favourable": ["approved", "accepted", "granted", "green light"],
        "@unfavourable": ["declined", "rejected", "refused", "denied", "denial", "turned down", "turned away"],
    }
    vocabulary.learn(results, "outcome", Fit.EVERYDAY)
    return vocabulary


EVERYDAY = _everyday()
"""Words for a good or a bad result, whatever the decider calls it. The actions work out which outcome that is."""


class Shelf:
    """The vocabularies of the versions that were asked about most recently."""

    def __init__(self) -> None:
        self._vocabularies: OrderedDict[str, Vocabulary] = OrderedDict()

    def __contains__(self, key: str) -> bool:
        return key in self._vocabularies

    def put(self, key: str, vocabulary: Vocabulary) -> None:
        self._vocabularies[key] = vocabulary

    def take(self, keys: Sequence[str]) -> list[Vocabulary]:
        for key in keys:
            self._vocabularies.move_to_end(key)
        while len(self._vocabularies) > max(KEPT_VERSIONS, len(keys)):
            self._vocabularies.popitem(last=False)
        return [self._vocabularies[key] for key in keys]


SHELF = Shelf()
"""Filled by the channel and read by the linker, which Rasa builds apart from each other."""
