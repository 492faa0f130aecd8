"""What happens to a message as it is typed."""

import re
from collections.abc import Sequence
from random import Random

from bot.training.filling import Piece

_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LONG_WORD = re.compile(r"[A-Za-z]{4,}")
_SMALL_WORD = re.compile(r"\b(the|a|an|is|are|was|of|do|does|did|be|my|that|would)\b ", re.IGNORECASE)


def disturb(pieces: Sequence[Piece], random: Random) -> None:
    worded = [one for one in pieces if _LONG_WORD.search(one.text) and not (one.mark and one.mark.role == "id")]
    for _ in range(random.choices((0, 1, 2), (82, 14, 4))[0] if worded else 0):
        piece = random.choice(worded)
        if found := list(_LONG_WORD.finditer(piece.text)):
            word = random.choice(found)
            piece.text = piece.text[: word.start()] + _slip(word[0], random) + piece.text[word.end() :]
    is_terse, is_unpunctuated, is_small = (random.random() < chance for chance in (0.08, 0.2, 0.3))
    for piece in pieces:
        if is_terse and not piece.mark:
            piece.text = _SMALL_WORD.sub(lambda found: found[0] * (random.random() < 0.4), piece.text)
        if is_unpunctuated:
            piece.text = piece.text.replace("'", "") if piece.mark else re.sub(r"'|[,?.](?!\d)", "", piece.text)
        if is_small:
            piece.text = piece.text.lower()


def ending(random: Random) -> str:
    return random.choices(("", "?", ".", " ?", "??", "!"), (44, 44, 7, 2, 2, 1))[0]


def _slip(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    key = _KEYBOARD.index(letter.lower())
    beside = _KEYBOARD[max(key - 1, 0) : key + 2].replace(" ", "")
    return random.choice(
        (
            before + after,
            before + after[0] + letter + after[1:],
            before + letter + random.choice(beside) + after,
            before + random.choice("aeiou" if letter in "aeiou" else beside) + after,
            word[:-1],
        )
    )
