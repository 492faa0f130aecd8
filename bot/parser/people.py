"""Whose a value is. "My partner earns 30k" is not the subject's own income, however well the rest fits."""

from functools import lru_cache
from typing import Any

import numpy as np

from bot.english.everyday import kin
from bot.english.words import Word, word, words
from bot.parser.spelling import Spelling
from bot.parser.vocabulary import SORTS, Vocabulary

_PEOPLE = "partner spouse wife wives husband co coapplicant coborrower cosigner guarantor boyfriend girlfriend fiance"
_OTHERS = {one.stem for one in words(f"{_PEOPLE} parent mother father mum mom dad brother sister friend")}
_SHARED = {
    one.stem for one in words("household family joint combined occupant people children dependent married marital")
}
_SELF = {"i", "me", "us", "we", "and"}
_REACH = 3
# In logits.
_ANOTHERS, _PARTNERS, _UNSAID = 7.0, 2.5, 1.5


def penalties(spelling: Spelling, role: str, span: tuple[int, int], name: tuple[int, int] | None) -> Any:
    """For each of the vocabulary's entries."""
    is_own, is_anothers = _owners(spelling.vocabulary)
    said = spelling.words
    if not any(_is_other(one, spelling.vocabulary) for one in said):
        return _UNSAID * is_anothers
    own, named = spelling.within(*span), spelling.within(*name) if name else []
    near = [*own, *named]
    if role == "is" or any(said[at].text in ("i", "we") for at in near):
        return np.zeros(len(is_own))
    for at in range(min(near, default=0) - 1, -1, -1)[:_REACH]:
        if said[at].text in _SELF or said[at].text[:1].isdigit():
            break
        near.append(at)
    others = {said[at].stem for at in near if _is_other(said[at], spelling.vocabulary)}
    return _ANOTHERS * is_own * bool(others) - _PARTNERS * is_anothers * bool(others & kin("partner"))


def _is_other(one: Word, vocabulary: Vocabulary) -> bool:
    """A "cobuyer" is one, where the decider speaks of a buyer."""
    if one.text.startswith("co") and len(one.text) > 6:
        rest = word(one.text[2:]).stem
        return one.stem in _OTHERS or rest in vocabulary.nouns or rest in vocabulary.stems
    return one.stem in _OTHERS


@lru_cache(maxsize=64)
def _owners(vocabulary: Vocabulary) -> tuple[Any, Any]:
    """Which entries are amounts of the subject's own; and which are another's, beside one of those."""
    stems: list[set[str]] = [set() for _ in vocabulary.entries]
    has_other = np.zeros(len(stems), dtype=bool)
    for name, at in zip(vocabulary.phrases, vocabulary.entry_of, strict=True):
        stems[at].update(one.stem for one in name.words)
        has_other[at] |= any(_is_other(one, vocabulary) for one in name.words)
    is_amount = (vocabulary.sorts == SORTS.index("feature")) & (vocabulary.types == 0)
    is_own = is_amount & ~has_other & np.array([not ones & _SHARED for ones in stems], dtype=bool)
    owned = {stem for at in is_own.nonzero()[0] for stem in stems[at]}
    return is_own, is_amount & has_other & np.array([bool(ones & owned) for ones in stems], dtype=bool)
