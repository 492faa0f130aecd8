"""How a message's words compare with a vocabulary's, by their spelling alone."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Prefix

from bot.english.everyday import kin
from bot.english.words import Word, word
from bot.parser.vocabulary import LIGHT_WEIGHT, Entry, Phrase, Vocabulary

MISSPELT = 0.85
KIN = 0.8
RELATED = 0.6
_PART = 0.4
_LONGEST_GAP = 2
_CONJUNCTIONS = {"and", "or", "nor"}


class Name(NamedTuple):
    """A whole name."""

    start: int
    end: int
    entry: Entry
    place: int
    """The entry's place in the vocabulary."""


@lru_cache(maxsize=100_000)
def _likeness(said: str, known: str) -> float:
    shorter, shared = min(len(said), len(known)), Prefix.similarity(said, known)
    if shorter < 3 or not (said.isalpha() and known.isalpha()):
        return 0
    slips = min(OSA.distance(said, known), OSA.distance(word(said).stem, word(known).stem) + (shorter < 7))
    if (slips <= 1 and len(known) >= 5 and (shared or shorter >= 7)) or (slips == 2 and shorter >= 8 and shared):
        return MISSPELT
    if shared in (shorter, len(word(known).stem)) or shared >= 5 or (slips == 1 and shorter >= 4 and shared):
        return RELATED
    return _PART if shorter >= 4 and (said in known or known in said) else 0


class Spelling:
    def __init__(self, words: Sequence[Word], vocabulary: Vocabulary, is_english: Callable[[str], bool]) -> None:
        self.words, self.vocabulary, self._is_english = words, vocabulary, is_english
        self.likeness = np.zeros((len(words), len(vocabulary.stems)), dtype=np.float32)
        """From 0 to 1, for each word of the message and each of the vocabulary."""
        if self.likeness.size:
            self._compare_words()
            self._compare_runs()

    def _compare_words(self) -> None:
        vocabulary = self.vocabulary
        said = [one.text for one in self.words]
        near = process.cdist(said, vocabulary.spellings, scorer=fuzz.ratio, score_cutoff=45, dtype=np.uint8)
        for at, known in zip(*(one.tolist() for one in near.nonzero()), strict=True):
            if not self.words[at].is_light:
                # A real word is no slip for another.
                most = RELATED if self.words[at].stem in vocabulary.stems or self._is_english(said[at]) else 1
                self.likeness[at, known] = min(_likeness(said[at], vocabulary.spellings[known]), most)
        for at, one in enumerate(self.words):
            for known in (vocabulary.stems[stem] for stem in kin(one.stem) if stem in vocabulary.stems):
                self.likeness[at, known] = max(self.likeness[at, known], KIN)
            if one.stem in vocabulary.joined and not one.is_light:
                self.likeness[at, list(vocabulary.joined[one.stem])] = 1
            if one.stem in vocabulary.stems:
                self.likeness[at, vocabulary.stems[one.stem]] = 1

    def _compare_runs(self) -> None:
        """Finds "semi urban" in "Semiurban", and "debt to income" in "DTI"."""
        stems, openings = self.vocabulary.stems, self.vocabulary.openings
        for size in (2, 3):
            for at in range(len(self.words) - size + 1):
                run, rows = self.words[at : at + size], self.likeness[at : at + size]
                whole = "".join(one.text for one in run)
                if not whole.isalpha() or (run[0].is_light and len(whole) < 7):
                    continue
                known = stems.get(word(whole).stem) if whole[:4] in openings else None
                # An ending such as "s" makes no new word.
                if known is not None and known != stems.get(run[0].stem):
                    rows *= RELATED
                    rows[:, known] = 1
                elif size == 3 and not (run[0].is_light or run[-1].is_light):
                    initials = stems.get("".join(one.text[:1] for one in run))
                    if initials is not None:
                        rows[:, initials] = np.maximum(rows[:, initials], RELATED)

    def within(self, start: int, end: int) -> list[int]:
        return [at for at, one in enumerate(self.words) if one.start < end and start < one.end]

    def covered(self, rows: Any) -> Any:
        """For each phrase, the share of it that words with these likenesses give. Its rarer words count for more."""
        vocabulary = self.vocabulary
        found = rows.max(axis=0, initial=0)[vocabulary.used] * vocabulary.weights
        starts = vocabulary.phrase_starts
        return np.add.reduceat(found, starts) / np.add.reduceat(vocabulary.weights, starts)

    def explained(self, places: Sequence[int], rows: Any) -> tuple[Any, Any]:
        """For each phrase, the share of these words that it has: of them all, and of those that any phrase has."""
        vocabulary = self.vocabulary
        found = np.maximum.reduceat(rows[:, vocabulary.used], vocabulary.phrase_starts, axis=1)
        weights = np.array([LIGHT_WEIGHT if self.words[at].is_light else 1 for at in places], dtype=np.float32)
        known = weights * (rows * vocabulary.rarity).max(axis=1, initial=0)
        return weights @ found / (weights.sum() + 1e-6), known @ found / (known.sum() + 0.01)

    def names(self, least: float = MISSPELT) -> list[Name]:
        """In order. Of those that overlap, the longest."""
        vocabulary = self.vocabulary
        if not self.likeness.size:
            return []
        found = []
        is_there = np.minimum.reduceat(self.likeness.max(axis=0)[vocabulary.used], vocabulary.phrase_starts) >= least
        for at in is_there.nonzero()[0].tolist():
            phrase, place = vocabulary.phrases[at], int(vocabulary.entry_of[at])
            for first, last in self._places_of(phrase, least) if _is_telling(phrase) else ():
                is_negated = first > 0 and self.words[first - 1].negates
                start = self.words[first - (is_negated and phrase.is_negated)].start
                rank = (last - first, phrase.is_negated == is_negated)
                found.append((rank, Name(start, self.words[last].end, vocabulary.entries[place], place)))
        kept: dict[Name, tuple[int, bool]] = {}
        for rank, name in sorted(found, key=lambda one: one[0], reverse=True):
            if not any(one.start < name.end and name.start < one.end and best > rank for one, best in kept.items()):
                kept[name] = rank
        return sorted(kept, key=lambda one: (one.start, one.place))

    def _places_of(self, phrase: Phrase, least: float) -> Iterator[tuple[int, int]]:
        """The first and the last word of each place where the phrase stands."""
        fits = (self.likeness[:, [self.vocabulary.stems[one.stem] for one in phrase.words]] >= least).tolist()
        # "Debt or income" are two names, and not "debt to income".
        parting, last = set() if _CONJUNCTIONS & set(phrase.text.split()) else _CONJUNCTIONS, -1
        for first in (at for at, row in enumerate(fits) if row[0]):
            if first <= last:
                continue
            matched = gap = 0
            for at in range(first, len(fits)):
                before = matched
                while matched < len(phrase.words) and fits[at][matched]:
                    matched += 1
                if matched == len(phrase.words):
                    # Two words of the message may be one of the name.
                    last = at + (at + 1 < len(fits) and fits[at + 1][-1] and self._is_half(at, phrase.words[-1]))
                    yield first, last
                    break
                gap = 0 if matched > before or fits[at][matched - 1] else gap + 1
                if gap > _LONGEST_GAP or (gap and (not self.words[at].is_light or self.words[at].text in parting)):
                    break

    def _is_half(self, at: int, whole: Word) -> bool:
        return whole.stem == word(self.words[at].text + self.words[at + 1].text).stem


def _is_telling(phrase: Phrase) -> bool:
    """A level such as "3" or "A" could be any figure or word. A code such as "007" could not."""
    text = phrase.text
    is_figure = len(phrase.words) == 1 and text[:1].isdigit() and not (text[:1] == "0" and text[1:2].isdigit())
    return len(text) > 1 and not is_figure and not all(one.is_light for one in phrase.words)
