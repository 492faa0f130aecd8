"""Text and names as words, cut alike so that "ApplicantIncome" and "applicant's income" have the same."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

from bot.literals.numbers import ONES

_SMALL_LETTERS = r"(?:[^\W\d_A-Z]|[\u0300-\u036f])+"
_GRADE = r"(?<![\w'’])[A-Za-z]{1,2}[+-](?![\w>])"
_WORD = re.compile(
    rf"{_GRADE}|[<>]=?|\d+(?:[.,]\d+)*|(?:[A-Z]?{_SMALL_LETTERS}|[A-Z]+(?![a-z]))(?:['’][a-zA-Z]{{1,2}}\b)?"
)
_STEMMER = snowballstemmer.stemmer("english")

_AUXILIARIES = ("is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "would", "could", "should")
_NEGATIONS = {"no", "not", "non", "never", "none", "nor", "neither", "nobody", "nothing", "without"}
_NEGATIONS |= {"cannot", "cant", "wont", *(f"{verb}nt" for verb in _AUXILIARIES)}
_LIGHT = {*_AUXILIARIES, "a", "an", "the", "of", "to", "at", "in", "on", "for", "by", "with", "as", "and", "or", "per"}
_LIGHT |= {"i", "me", "my", "you", "your", "he", "him", "his", "she", "her", "they", "them", "their", "it", "its"}
_LIGHT |= {"am", "be", "been", "being", "having", "any", "this", "that", "than", "equal", "s"}
_SAME = {
    **dict.fromkeys((">", ">=", "above", "more", "greater", "gt", "gte"), "over"),
    **dict.fromkeys(("<", "<=", "below", "less", "fewer", "lt", "lte"), "under"),
    **{word: str(number) for number, word in enumerate(ONES.split(), 1)},
    **dict.fromkeys(("num", "nr", "count"), "number"),
}


class Word(NamedTuple):
    text: str
    """In small letters, with no accents."""
    stem: str
    is_light: bool
    """It tells no name from another, as "of" and "my" do not. Nor does a negation."""
    negates: bool
    start: int = 0
    end: int = 0


def words(text: str) -> list[Word]:
    return [Word(*word(match[0])[:4], *match.span()) for match in _WORD.finditer(text)]


@lru_cache(maxsize=50_000)
def word(written: str) -> Word:
    letters = unicodedata.normalize("NFKD", written.casefold().replace("’", "'"))
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    negates = text in _NEGATIONS or text.endswith("n't")
    stem = _SAME.get(text) or str(_STEMMER.stemWord(text.replace(",", "")))
    return Word(text, stem, negates or text.partition("'")[0] in _LIGHT, negates)
