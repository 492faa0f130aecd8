"""Which way a change goes. The pretrained encoder puts "more" beside "less", so it is told."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.literals import Amount, Comparison, Literal, Range
from bot.parser.words import Word, word

_PLAIN = {
    "up": "more higher greater larger bigger longer older heavier taller extra additional increase raise rise rose "
    "risen add plus boost grow grew grown gain extend lengthen bump hike",
    "down": "less fewer lower smaller shorter younger lighter cheaper decrease reduce reduction drop fall fell "
    "fallen cut subtract minus deduct lose lost shrink shrank shorten slash trim shave",
}
# These hint at a direction, but "put 5k down" raises a deposit.
_LOOSE = {
    "up": "up another further above over high large big long old late later climb jump lift top",
    "down": "down off away below under low small short young early earlier dip remove knock shed",
}
_BY_STEM = {
    word(one).text if word(one).stem in ("over", "under") else word(one).stem: (way, lexicon is _PLAIN)
    for lexicon in (_LOOSE, _PLAIN)
    for way, words in lexicon.items()
    for one in words.split()
}
_BREAKS = ("and", "but", "while", "if", "then", "who", "whose")


class Direction(NamedTuple):
    way: str
    is_plain: bool


def direction(one: Word) -> Direction | None:
    found = _BY_STEM.get(one.text) or _BY_STEM.get(one.stem)
    return Direction(*found) if found else None


def direction_of(figure: Literal, text: str, words: Sequence[Word], literals: Sequence[Literal]) -> Direction | None:
    """That of the nearest such word in its clause. It is plain if no word there says otherwise."""
    if not isinstance(figure, Amount):
        return None
    # The "more" of "more than 5" belongs to that limit.
    limits = [one for one in literals if isinstance(one, Comparison | Range)]
    free = [one for one in words if not any(limit.start <= one.start < limit.end for limit in limits)]
    found = [(0, way) for one in free if figure.start <= one.start < figure.end and (way := direction(one))]
    for side in (
        [one for one in free if one.start >= figure.end],
        [one for one in free[::-1] if one.end <= figure.start],
    ):
        for apart, one in enumerate(side, 1):
            between = text[min(one.end, figure.end) : max(one.start, figure.start)]
            if one.text in _BREAKS or any(f"{sign} " in between for sign in ",.;?"):
                break
            found += [(apart, way)] if (way := direction(one)) else []
    if sign := {"+": "up", "-": "down"}.get(text[figure.start]):
        return Direction(sign, True)
    if not found:
        return None
    _, nearest = min(found, key=lambda one: one[0] + 3 * (not one[1].is_plain))
    return Direction(nearest.way, nearest.is_plain and all(one.way == nearest.way for _, one in found if one.is_plain))
