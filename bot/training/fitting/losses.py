"""What the heads say of a batch of lessons, beside what they should."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from bot.parser.heads import distances, mean
from bot.parser.labels import ROLES
from bot.training.fitting.lessons import UNKNOWN, Lesson
from bot.training.fitting.network import Network

_NEVER = -1e4
_DOUBT = 0.06


@dataclass(frozen=True)
class Choices:
    """For each row, one of the columns that are `right` should be chosen."""

    logits: Tensor
    right: Tensor
    weights: Tensor

    def loss(self, scale: Any = 1, smoothing: float = 0) -> Tensor:
        chances = (self.logits * scale).log_softmax(-1)
        losses = -chances.masked_fill(~self.right, _NEVER).logsumexp(-1)
        if smoothing:
            losses = (1 - smoothing) * losses - smoothing * chances.mean(-1)
        return (losses * self.weights).sum()

    def hits(self) -> Tensor:
        return self.right.gather(1, self.logits.argmax(-1, keepdim=True))[self.weights >= 1, 0]


def answers(network: Network, batch: Sequence[Lesson]) -> dict[str, Choices]:
    heads = network.heads
    tokens = network.encode([one.ids for one in batch], [one.channels for one in batch])
    wanted = {name: np.concatenate([one.tokens[name] for one in batch]) for name in batch[0].tokens}
    tags = heads.tags(tokens, torch.tensor(np.concatenate([one.channels for one in batch])))
    kinds, flags = heads.asks(tokens, torch.block_diag(*(torch.tensor(one.asks) for one in batch)))
    result = {
        "kind": _among(kinds, [kind for one in batch for kind in one.kinds]),
        "flag": _whether(flags.flatten(), np.concatenate([one.flags for one in batch]).ravel()),
        "role": _among(tags.roles, wanted["roles"], wanted["weights"]),
        "use": _among(tags.uses, wanted["uses"]),
        "begins_mention": _whether(tags.begins_mention, wanted["begins_mention"]),
        "begins_ask": _whether(tags.begins_ask, wanted["begins_ask"]),
    }
    mentions = mean(tokens, torch.block_diag(*(torch.tensor(one.mentions) for one in batch)))
    if len(mentions):
        result["sense"] = _among(heads.senses(mentions), [sense for one in batch for sense in one.senses])
        result["pointer"] = _pointers(network, batch, mentions)
    if any(one.links for one in batch):
        result |= _links(network, batch, mentions)
    return result


def _among(logits: Tensor, wanted: Any, weights: Any = 1) -> Choices:
    wanted = torch.tensor(wanted).long()
    right = functional.one_hot(wanted.clip(min=0), logits.shape[1]).bool()
    return Choices(logits, right, (wanted != UNKNOWN) * torch.tensor(weights).float())


def _whether(logits: Tensor, wanted: Any) -> Choices:
    return _among(functional.pad(logits[:, None], (1, 0)), wanted)


def _firsts(batch: Sequence[Lesson]) -> Any:
    return np.cumsum([0, *(len(one.mentions) for one in batch)])[:-1]


def _pointers(network: Network, batch: Sequence[Lesson], mentions: Tensor) -> Choices:
    owners = np.repeat(np.arange(len(batch)), [len(one.mentions) for one in batch])
    is_name = np.concatenate([one.tokens["roles"][one.mentions.argmax(axis=1)] for one in batch]) == ROLES.index("name")
    logits = network.heads.pointers(mentions, torch.tensor(distances(len(mentions))))
    logits = logits.masked_fill(torch.tensor((owners[:, None] != owners) | ~is_name), _NEVER)
    wanted = [
        first + place if place >= 0 else len(mentions) if place == -1 else UNKNOWN
        for one, first in zip(batch, _firsts(batch), strict=True)
        for place in one.pointers
    ]
    return _among(functional.pad(logits, (0, 1)), wanted)


def _links(network: Network, batch: Sequence[Lesson], mentions: Tensor) -> dict[str, Choices]:
    links = [link for one in batch for link in one.links]
    places = [first + link.mention for one, first in zip(batch, _firsts(batch), strict=True) for link in one.links]
    sizes = [len(one.clues) for one in links]
    queries = network.heads.queries(mentions[places])[np.repeat(np.arange(len(links)), sizes)]
    clues, own, owners = (
        torch.tensor(np.concatenate([getattr(one, part) for one in links]), dtype=torch.float32)
        for part in ("clues", "vectors", "owner_vectors")
    )
    alike, owner_alike = (queries * own).sum(-1), (queries * owners).sum(-1)
    # The query comes to know the invented deciders by heart. On others it is less sure, and must not outvote spelling.
    doubt = torch.randn_like(alike) * _DOUBT * torch.is_grad_enabled()
    is_there = torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]

    def rows(values: Tensor, last: float) -> Tensor:
        return functional.pad(torch.full(is_there.shape, _NEVER).masked_scatter(is_there, values), (0, 1), value=last)

    logits = rows(network.heads.links(clues, alike + doubt, owner_alike + doubt), 0)
    right = torch.zeros(logits.shape, dtype=torch.bool)
    for row, link in zip(right, links, strict=True):
        # Where the text does not say, each time another is taken for right.
        fitting = np.random.choice(link.right.nonzero()[0], 1) if link.is_open else link.right.nonzero()[0]
        row[np.where(fitting == len(link.clues), -1, fitting)] = True
    weights = torch.tensor([0.2 if one.is_open else 1.0 for one in links])
    # The query must find the name unaided too, or it would learn nothing while spelling suffices.
    unaided = Choices(rows(alike * 15, _NEVER), right, weights * ~right[:, -1])
    return {"link": Choices(logits, right, weights), "query": unaided}
