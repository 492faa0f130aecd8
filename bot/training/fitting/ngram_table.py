"""A linear model of each ask's kind and flags on its n-grams. It needs no encoder, so it can see far more text."""

from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from bot.parser.labels import FLAGS, KINDS
from bot.parser.ngrams import BUCKETS, ngrams
from bot.training.messages import Message, Messages

MESSAGES = 150_000
_BATCH, _PASSES, _RATE = 256, 2, 0.5
# The parser misses some mentions, and finds others that are none.
_UNMASKED = 0.15


def of_asks(message: Message, is_masked: bool = True) -> list[Any]:
    starts = [start for start, _ in message.asks]
    mentions = [(start, end, mark.role) for start, end, mark in message.marks if is_masked]
    return [ngrams(message.text, span, mentions) for span in zip(starts, [*starts[1:], len(message.text)], strict=True)]


def fitted(messages: Messages) -> Tensor:
    random, asks = Random(0), []
    for _ in range(MESSAGES):
        message = next(messages)
        found = of_asks(message, random.random() > _UNMASKED)
        asks += [(buckets, heading) for buckets, (_, heading) in zip(found, message.asks, strict=True)]
    kinds = torch.tensor([KINDS.index(heading.kind) for _, heading in asks])
    flags = torch.tensor([[flag in heading.flags for flag in FLAGS] for _, heading in asks]).float()
    has_flags = torch.tensor([not heading.is_loose for _, heading in asks])[:, None]
    # What is learned is how far a flag is from its usual odds, so that n-grams never seen say nothing.
    usual = flags.mean(0).logit(1e-5)
    table = torch.zeros(BUCKETS, len(KINDS) + len(FLAGS), requires_grad=True)
    optimiser = torch.optim.Adagrad([table], _RATE, initial_accumulator_value=0.01)
    for rows in torch.cat([torch.randperm(len(asks)) for _ in range(_PASSES)]).split(_BATCH):
        bags = [asks[row][0] for row in rows.tolist()]
        sizes = torch.tensor([len(one) for one in bags])
        sums = functional.embedding_bag(torch.tensor(np.concatenate(bags)), table, sizes.cumsum(0) - sizes, mode="sum")
        of_kinds, of_flags = (sums / sizes[:, None] ** 0.5).split([len(KINDS), len(FLAGS)], dim=1)
        loss = functional.cross_entropy(of_kinds, kinds[rows], reduction="sum")
        loss += functional.binary_cross_entropy_with_logits(
            of_flags + usual, flags[rows], has_flags[rows], reduction="sum"
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return table.detach()
