"""Plurals and articles for the operator's own nouns. Fixed words need none of this, and are written out."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import inflect

KEPT_NOUNS = 1024


@cache
def engine() -> "inflect.engine":
    """Importing inflect takes over a second, as typeguard compiles it anew. So a server calls this as it starts."""
    import inflect

    english = inflect.engine()
    # Or "Policy" would be taken for somebody's name, and become "Policys".
    english.classical(names=False)
    return english


@lru_cache(KEPT_NOUNS)
def plural(noun: str, count: int = 2) -> str:
    return noun if count == 1 else engine().plural_noun(noun)


@lru_cache(KEPT_NOUNS)
def singular(unit: str) -> str:
    """A unit, as it follows 1. A symbol stays as it is, and so does "celsius", which inflect takes for a plural."""
    is_word = unit.isalpha() and unit.islower() and len(unit) > 3 and not unit.endswith(("ss", "us"))
    return (is_word and engine().singular_noun(unit)) or unit


@lru_cache(KEPT_NOUNS)
def article(noun: str) -> str:
    return engine().a(noun).split()[0]
