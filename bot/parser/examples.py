"""An operator's own examples, which are looked up, and so need no training."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from bot.english.words import words
from bot.parser.mentions import Mention

NEAR = 0.75
"""The least likeness, from -1 to 1, of a paraphrase."""
_MARK = re.compile(r"\[([^\[\]]+)\]\((feature|outcome|decision)\)")
_MASKS = {"name": "feature", "outcome": "outcome", "no_outcome": "outcome", "id": "decision"}


class Examples:
    def __init__(self, by_kind: Mapping[str, Sequence[str]], gist: Callable[[str], Any]) -> None:
        """`gist` gives a text's vector, of length 1."""
        pairs = [(kind, text) for kind, texts in by_kind.items() for text in texts]
        self._gist = gist
        self._plain = {_plain(_MARK.sub(r"\1", text)): kind for kind, text in pairs}
        self._masked = {_plain(masked): kind for kind, text in pairs if (masked := _MARK.sub(r"\2", text)) != text}
        forms = [
            (kind, form) for kind, text in pairs for form in dict.fromkeys(_MARK.sub(by, text) for by in (r"\1", r"\2"))
        ]
        self._kinds, self._gists = [kind for kind, _ in forms], np.array([gist(form) for _, form in forms])

    def word_for_word(self, text: str, mentions: Sequence[Mention]) -> str | None:
        return self._plain.get(_plain(text)) or self._masked.get(_plain(_masked(text, mentions)))

    def paraphrased(self, text: str, mentions: Sequence[Mention]) -> str | None:
        if not self._kinds:
            return None
        likeness = np.max([self._gists @ self._gist(form) for form in {text, _masked(text, mentions)}], axis=0)
        return self._kinds[likeness.argmax()] if likeness.max() >= NEAR else None


def _plain(text: str) -> str:
    return " ".join(one.text for one in words(text.lower())) or text


def _masked(text: str, mentions: Sequence[Mention]) -> str:
    for mention in reversed(mentions):
        if mention.role in _MASKS:
            text = text[: mention.start] + _MASKS[mention.role] + text[mention.end :]
    return text
