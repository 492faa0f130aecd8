"""An ask as hashed words, pairs of words and runs of letters. They know by heart what the encoder only comes near."""

import zlib
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from bot.english.words import words

BUCKETS = 24_576
_LETTERS = 4


def ngrams(text: str, span: tuple[int, int], mentions: Iterable[tuple[int, int, str]]) -> Any:
    """Their buckets. A mention is replaced by its role, so that the decider's words count for nothing."""
    roles = {at: f"<{role}>" for start, end, role in mentions for at in range(start, end)}
    said, pieces = ["^"], []
    for one in words(text[slice(*span)]):
        role = roles.get(span[0] + one.start)
        if role != said[-1]:
            said.append(role or ("0" if one.text[:1].isdigit() else one.text.replace("'", "")))
        if not (role or one.is_light):
            padded = f" {said[-1]} "
            pieces += [f"~{padded[at : at + _LETTERS]}" for at in range(0, len(padded) - _LETTERS + 1, 2)]
    said.append("$")
    found = {*said, *map(" ".join, pairwise(said)), *pieces, *[" ".join(said)] * (len(said) <= 7)}
    return np.unique([zlib.crc32(one.encode(errors="replace")) % BUCKETS for one in found])


def scores(table: Any, buckets: Any) -> Any:
    """Logits for the kinds, and then for the flags."""
    return table[buckets].sum(axis=0) / len(buckets) ** 0.5
