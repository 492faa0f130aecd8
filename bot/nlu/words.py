"""Text as words, each with its place and its stem."""

import re
from dataclasses import dataclass
from functools import lru_cache

import snowballstemmer

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_STEMMER = snowballstemmer.stemmer("english")
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}

# Skipped inside a name, so that "years in my job" is "years at job" and "turned me down" is "turned down".
FILLERS = frozenset(
    ["a", "an", "the", "of", "to", "at", "in", "on", "for", "my", "your", "his", "her", "their", "me", "him", "them"]
)


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    start: int
    end: int


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return _ORDINALS.get(word) or str(_STEMMER.stemWord(word))


def words(text: str) -> list[Word]:
    found = []
    for match in _WORD.finditer(text):
        word = match.group().lower().replace("’", "'")
        found.append(Word(word, stem(word), match.start(), match.end()))
    return found
