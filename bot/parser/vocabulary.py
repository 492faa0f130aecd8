"""A decider's own words, indexed. They arrive at run time, so a new decider needs no training."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from bot.english.words import Word, word, words

SORTS = ("feature", "level", "outcome", "context")
TYPES = ("number", "yes or no", "category")
LONGEST_NAME = 16
# A vector takes a millisecond. Levels beyond these are found by their spelling alone.
MOST_LEVEL_VECTORS = 1500
LIGHT_WEIGHT = 0.02
_YES_NO = {"yes", "no", "y", "n", "true", "false", "0", "1"}

Names = Mapping[str, Sequence[str]]
Meaning = Callable[[str], Any]


class Entry(NamedTuple):
    """Something that words may stand for."""

    sort: str
    name: str
    level: str | None = None


class Phrase(NamedTuple):
    """One of an entry's names."""

    text: str
    words: tuple[Word, ...]
    """Those of substance; or, for a name such as "A", all."""
    is_negated: bool
    joined: tuple[tuple[str, tuple[str, ...]], ...]
    """The stem of neighbours that are run together, and their own stems."""


class Vectors(NamedTuple):
    words: Any
    phrases: Any
    entries: Any


@lru_cache(maxsize=50_000)
def phrase(name: str) -> Phrase:
    every = words(name)[:LONGEST_NAME] or [word(name or "_")]
    kept = tuple(one for one in every if not one.is_light) or tuple(every)
    runs = [*pairwise(every), every] if len(every) > 1 else []
    joined = {word("".join(one.text for one in run)).stem: tuple(one.stem for one in run) for run in runs}
    is_negated = len(kept) < len(every) and any(one.negates for one in every)
    return Phrase(" ".join(one.text for one in every), kept, is_negated, tuple(joined.items()))


class Vocabulary:
    def __init__(self, *deciders: Mapping[str, Any]) -> None:
        """Each has the phrases of its `features`, `levels`, `outcomes` and `contexts` by name, and its `nouns`."""
        named: dict[Entry, list[str]] = {}
        for sort in ("feature", "outcome", "context"):
            named |= {Entry(sort, name): one or [name] for name, one in _merged(deciders, f"{sort}s").items()}
        types = {}
        for name, levels in _merged(deciders, "levels").items():
            types[name] = "yes or no" if {level.lower() for level in levels} <= _YES_NO else "category"
            if types[name] == "category" and Entry("feature", name) in named:
                distinct = {
                    phrase(level).text + level[-1:] * (not level[-1:].isalnum()): level for level in levels[::-1]
                }
                named |= {Entry("level", name, level): [level] for level in reversed(distinct.values())}
        self.entries = list(named)
        self.nouns = {one.stem for decider in deciders for noun in decider.get("nouns", ()) for one in words(noun)}
        places = {entry: place for place, entry in enumerate(self.entries)}
        owners = [Entry("feature", one.name) if one.sort == "level" else one for one in self.entries]
        self.owners = _indices([places[one] for one in owners])
        """For a level, its feature. Any other entry is its own."""
        self.sorts = _indices([SORTS.index(one.sort) for one in self.entries])
        self.types = _indices([TYPES.index(types.get(one.name, "number")) for one in owners])
        self._index([list({one.text: one for one in map(phrase, names)}.values()) for names in named.values()])
        self._vectors: Vectors | None = None

    def _index(self, by_entry: list[list[Phrase]]) -> None:
        self.phrases = [one for phrases in by_entry for one in phrases]
        self.entry_of = _indices([place for place, phrases in enumerate(by_entry) for _ in phrases])
        self.entry_starts = _starts(by_entry)
        self.is_negated = np.array([one.is_negated for one in self.phrases], dtype=np.float32)
        used = [one for name in self.phrases for one in name.words]
        spellings = {one.stem: one.text for one in used}
        self.stems = {stem: place for place, stem in enumerate(spellings)}
        self.spellings = list(spellings.values())
        self.openings = {one[:4] for one in self.spellings}
        self.joined: dict[str, set[int]] = defaultdict(set)
        for whole, parts in (pair for one in self.phrases for pair in one.joined):
            self.joined[whole].update(self.stems[part] for part in parts if part in self.stems)
        # The words of all the phrases, end to end.
        self.used = _indices([self.stems[one.stem] for one in used])
        self.phrase_starts = _starts([one.words for one in self.phrases])
        sharing = Counter(stem for ones in by_entry for stem in {one.stem for name in ones for one in name.words})
        self.rarity = np.array([sharing[stem] ** -0.5 for stem in self.stems], dtype=np.float32)
        # In "applicant income", the applicant goes without saying.
        self.weights = self.rarity[self.used] * np.array([0.3 if one.stem in self.nouns else 1 for one in used], "f4")

    def vectors(self, meaning: Meaning) -> Vectors:
        if self._vectors is None:
            levels = np.cumsum(self.sorts == SORTS.index("level"))
            texts = [self._told(one, self.entries[at]) for one, at in zip(self.phrases, self.entry_of, strict=True)]
            is_cut = levels[self.entry_of] > MOST_LEVEL_VECTORS
            phrases = np.stack([meaning("" if cut else text) for text, cut in zip(texts, is_cut, strict=True)])
            entries = np.add.reduceat(phrases, self.entry_starts)
            entries /= np.linalg.norm(entries, axis=1, keepdims=True) + 1e-6
            told = {one for text in texts[: (~is_cut).sum()] for one in text.split() if one.isalpha()}
            self._vectors = Vectors(
                np.stack([meaning(one * (one in told)) for one in self.spellings]), phrases, entries
            )
        return self._vectors

    @staticmethod
    def _told(name: Phrase, entry: Entry) -> str:
        """A level such as "F" means something only beside its feature."""
        return f"{phrase(entry.name).text} {name.text}" if entry.level and len(name.text) <= 2 else name.text


def _merged(deciders: Sequence[Mapping[str, Any]], key: str) -> dict[str, list[str]]:
    merged: dict[str, list[str]] = defaultdict(list)
    for decider in deciders:
        for name, phrases in decider.get(key, {}).items():
            merged[name] += phrases
    return merged


def _indices(values: Sequence[int]) -> Any:
    return np.array(values, dtype=np.intp)


def _starts(groups: Sequence[Sequence[object]]) -> Any:
    return np.cumsum([0, *map(len, groups)], dtype=np.intp)[:-1]
