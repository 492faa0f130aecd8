"""What whybot has sent for the parser. Rasa builds the channel and the parser's component apart from each other."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from bot.parser.vocabulary import Vocabulary

KEPT_VERSIONS = 256
KEPT_INDEXES = 64


class Shelf:
    def __init__(self) -> None:
        self.examples: Mapping[str, Sequence[str]] = {}
        """The operator's own questions, by their kind."""
        self._words: OrderedDict[str, Mapping[str, Any]] = OrderedDict()
        self._indexed = lru_cache(KEPT_INDEXES)(lambda *keys: Vocabulary(*(self._words[key] for key in keys)))

    def __contains__(self, key: str) -> bool:
        return key in self._words

    def put(self, key: str, words: Mapping[str, Any]) -> None:
        if self._words.get(key, words) != words:
            self._indexed.cache_clear()
        self._words[key] = words

    def take(self, keys: Sequence[str]) -> Vocabulary:
        """These versions' words as one. Those of the versions that were asked about longest ago are dropped."""
        for key in keys:
            self._words.move_to_end(key)
        while len(self._words) > max(KEPT_VERSIONS, len(keys)):
            self._words.popitem(last=False)
        return self._indexed(*keys)


SHELF = Shelf()
