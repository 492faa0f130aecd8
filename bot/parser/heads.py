"""What is read from the encoder's vectors. The same lines run on NumPy's arrays and, in training, on PyTorch's."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from bot.parser.candidates import CLUES
from bot.parser.evidence import CHANNELS
from bot.parser.labels import FLAGS, KINDS, ROLES, SENSES, USES

_POINTER, _HIDDEN, _FARTHEST = 48, 64, 3


class Tags(NamedTuple):
    """Logits for each token."""

    roles: Any
    uses: Any
    begins_mention: Any
    begins_ask: Any


def shapes(size: int) -> dict[str, tuple[int, int]]:
    """Each layer's inputs and outputs."""
    return {
        "tag": (size, 192),
        "seen": (len(CHANNELS), 192),
        "role": (192, len(ROLES)),
        "use": (192, len(USES)),
        "begins": (192, 2),
        "attend": (size, 2),
        "kind": (size, len(KINDS)),
        "flag": (size, len(FLAGS)),
        "sense": (size, len(SENSES)),
        "value": (size, _POINTER),
        "name": (size, _POINTER),
        "distance": (2 * _FARTHEST + 1, 1),
        "nameless": (size, 1),
        "query": (size, size),
        "clues": (CLUES, _HIDDEN),
        "alike": (1, _HIDDEN),
        "owner": (1, _HIDDEN),
        "link": (_HIDDEN, 1),
    }


def distances(count: int) -> Any:
    """For each pair of mentions, how many places the second is after the first, as one of a few classes."""
    places = np.arange(count)
    return np.eye(2 * _FARTHEST + 1, dtype=np.float32)[
        (places[None] - places[:, None]).clip(-_FARTHEST, _FARTHEST) + _FARTHEST
    ]


class Heads:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = weights

    def tags(self, tokens: Any, channels: Any) -> Tags:
        hidden = (self._layer("tag", tokens) + self._layer("seen", channels)).clip(min=0)
        begins = self._layer("begins", hidden)
        return Tags(self._layer("role", hidden), self._layer("use", hidden), begins[:, 0], begins[:, 1])

    def asks(self, tokens: Any, members: Any) -> tuple[Any, Any]:
        """Each ask's logits for the kinds and the flags. A long story must not drown the question, so tokens vie."""
        attention = math.e ** self._layer("attend", tokens).clip(-15, 15)
        for_kind, for_flags = (mean(tokens, members * attention[:, at]) for at in range(2))
        return self._layer("kind", for_kind), self._layer("flag", for_flags)

    def senses(self, mentions: Any) -> Any:
        return self._layer("sense", mentions)

    def pointers(self, mentions: Any, apart: Any) -> Any:
        """For each pair, the logit that the first is a value of the second, against its having no name."""
        products = self._layer("value", mentions) @ self._layer("name", mentions).T / _POINTER**0.5
        return products + self._layer("distance", apart)[..., 0] - self._layer("nameless", mentions)

    def queries(self, mentions: Any) -> Any:
        """Where the pretrained encoder would put the name of what each mention is about."""
        queries = self._layer("query", mentions)
        return queries / ((queries * queries).sum(-1)[:, None] + 1e-6) ** 0.5

    def links(self, clues: Any, alike: Any, owner_alike: Any) -> Any:
        """Each candidate's logit, against the decider having no such thing."""
        hidden = self._layer("clues", clues) + self._layer("alike", alike[..., None])
        hidden = hidden + self._layer("owner", owner_alike[..., None])
        return self._layer("link", hidden.clip(min=0))[..., 0]

    def _layer(self, name: str, inputs: Any) -> Any:
        return inputs @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def mean(tokens: Any, members: Any) -> Any:
    return members @ tokens / (members.sum(-1)[:, None] + 1e-9)
