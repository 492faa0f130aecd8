"""Which way a change goes. The pretrained encoder puts "more" beside "less", so it is told."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from bot.english.words import Word, word
from bot.literals import Amount, Comparison, Literal, Range

_PLAIN = {
    "up": "more higher greater larger bigger longer older heavier taller extra additional increase raise rise rose "
    "risen add plus boost grow grew grown gain extend lengthen bump hike",
    "down": "less fewer lower smaller shorter younger lighter cheaper decrease reduce reduction drop fall fell "
    "fallen cut subtract minus deduct lose lost shrink shrank shorten slash trim shave",
}
# These hint at a direction, but "put 5k down" raises a deposit.
_LOOSE = {
    "up": "up another further above over high large big long old late later climb jump lift top inherit win won",
    "down": "down off away below under low small short young early earlier dip remove knock shed spend spent",
}
_BY_STEM = {
    word(one).text if word(one).stem in ("over", "under") else word(one).stem: (way, lexicon is _PLAIN)
    for lexicon in (_LOOSE, _PLAIN)
    for way, words in lexicon.items()
    for one in words.split()
}
_REACH = 15
_BREAKS = ("and", "but", "while", "if", "then", "who", "whose")


class Direction(NamedTuple):
    way: str
    is_plain: bool


def direction(one: Word) -> Direction | None:
    found = _BY_STEM.get(one.text) or _BY_STEM.get(one.stem)
    return Direction(*found) if found else None


def steps(text: str, words: Sequence[Word], literals: Sequence[Literal]) -> list[tuple[Amount, Direction]]:
    """Each amount that has such a word in its clause, with the nearest. It is plain if no other says otherwise."""
    # The "more" of "more than 5" belongs to that limit.
    taken = {at for one in literals if isinstance(one, Comparison | Range) for at in range(one.start, one.end)}
    free = [one for one in words if one.start not in taken]
    amounts = [one for one in literals if isinstance(one, Amount)]
    return [(one, found) for one in amounts if (found := _direction_of(one, text, free))]


def _direction_of(figure: Amount, text: str, words: Sequence[Word]) -> Direction | None:
    if sign := {"+": "up", "-": "down"}.get(text[figure.start]):
        return Direction(sign, True)
    first, last = (bisect_left(words, at, key=lambda one: one.start) for at in (figure.start, figure.end))
    found = [(0, way) for one in words[first:last] if (way := direction(one))]
    for side in (words[last : last + _REACH], words[max(first - _REACH, 0) : first][::-1]):
        for apart, one in enumerate(side, 1):
            between = text[min(one.end, figure.end) : max(one.start, figure.start)]
            if one.text in _BREAKS or any(f"{sign} " in between for sign in ",.;?"):
                break
            found += [(apart, way)] if (way := direction(one)) else []
    if not found:
        return None
    _, nearest = min(found, key=lambda one: one[0] + 3 * (not one[1].is_plain))
    return Direction(nearest.way, nearest.is_plain and all(one.way == nearest.way for _, one in found if one.is_plain))
