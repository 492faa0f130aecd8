"""The entries that a mention may stand for, and what speaks for each. The link head weighs it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from bot.parser.labels import OUTCOMES, VALUES
from bot.parser.spelling import MISSPELT, Spelling
from bot.parser.vocabulary import SORTS, TYPES, Meaning

LINKED_SORTS = {
    **dict.fromkeys(VALUES, ("feature",)),
    **dict.fromkeys(("name", "is", "not"), ("feature", "level")),
    **dict.fromkeys(OUTCOMES, ("outcome",)),
    "context": ("context",),
}
_GROUPS = (("name",), ("to",), ("up", "down"), ("is",), ("not",), (*OUTCOMES, "context"))
CLUES = 45
_NEARBY = 4
# Cosines of the pretrained encoder's vectors for two words.
_UNRELATED, _SYNONYMOUS = 0.25, 0.85

Span = tuple[int, int]


class Candidates(NamedTuple):
    places: Any
    """Among the vocabulary's entries."""
    clues: Any
    is_exact: Any


def candidates(spelling: Spelling, role: str, span: Span, name: Span | None, meaning: Meaning) -> Candidates | None:
    """`name` is the mention that a value belongs to."""
    vocabulary, said = spelling.vocabulary, spelling.words
    is_fitting = np.array([sort in LINKED_SORTS.get(role, ()) for sort in SORTS])
    places = is_fitting[vocabulary.sorts].nonzero()[0]
    if not places.size:
        return None
    owners, own, named = vocabulary.owners[places], spelling.within(*span), spelling.within(*name) if name else []
    nearby = list(range(max(own[0] - _NEARBY, 0), min(own[-1] + _NEARBY + 1, len(said)))) if own else []

    def fit(words: Sequence[int]) -> Any:
        """For each entry, by its best phrase."""
        if not words:
            return np.zeros((9, len(vocabulary.entries)), dtype=np.float32)
        rows, vectors = spelling.likeness[words], vocabulary.vectors(meaning)
        covered, (explained, of_known) = spelling.covered(rows), spelling.explained(words, rows)
        # Word by word, by meaning: "loan term" is all of "loan duration", and half of "loan amount".
        meant = np.array([meaning(said[at].text * (said[at].text.isalpha() and not said[at].is_light)) for at in words])
        akin = np.maximum(rows, ((meant @ vectors.words.T - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)).clip(0, 1))
        loosely = spelling.covered(akin), spelling.explained(words, akin)[0]
        gist = " ".join(said[at].text for at in words if not (said[at].negates or said[at].text[:1].isdigit()))
        alike = vectors.phrases @ meaning(gist)
        is_exact = np.minimum(covered, explained + 0.05) >= MISSPELT - 0.01
        return by_entry(
            [covered, explained, of_known, covered * of_known, alike, is_exact, *loosely, loosely[0] * loosely[1]]
        )

    def by_entry(rows: Sequence[Any]) -> Any:
        return np.maximum.reduceat(np.array(rows, dtype=np.float32), vocabulary.entry_starts, axis=1)

    by_own, by_name = fit(own), fit(named)
    both, around, anywhere, is_plain = by_entry(
        [
            *(spelling.covered(spelling.likeness[at]) for at in (own + named, nearby, slice(None))),
            1 - vocabulary.is_negated,
        ]
    )
    overall = (by_own[3] + both)[places] + by_name[3, owners]
    is_best = (overall >= overall.max() - 1e-4) & (overall > 0)
    varying = [
        *by_own[:6, places],
        *by_name[:6, owners],
        *by_own[[0, 2, 4]][:, owners],
        *(both[places], both[owners], around[owners], anywhere[owners], 1 - is_plain[places]),
        *(one - one.max() for one in (overall, by_own[4, places], by_name[4, owners], by_own[2, places])),
        # Where names fit equally, a table tends to give the main one first.
        is_best & (np.cumsum(is_best) == 1),
        places != owners,
        *(vocabulary.types[places] == at for at in range(1, len(TYPES))),
        *by_own[6:, places],
        *by_name[6:, owners],
        *(one - one.max() for one in (by_own[8, places], by_name[8, owners])),
    ]
    steady = [*(role in group for group in _GROUPS), bool(name), any(said[at].negates for at in own)]
    steady.append(any(said[at].stem[:1].isdigit() for at in own))
    clues = np.empty((len(places), CLUES), dtype=np.float32)
    clues[:, : len(varying)], clues[:, len(varying) :] = np.array(varying).T, steady
    is_exact = (by_own[5, places] > 0) | ((by_name[5, places] > 0) & (places == owners))
    return Candidates(places, clues, is_exact)
