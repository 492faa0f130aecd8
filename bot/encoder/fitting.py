"""One pass of gradient descent over some lessons, for the encoder and the heads on top of it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow as tf
from tokenizers import Encoding, Tokenizer

from bot.encoder.bert import Bert
from bot.encoder.lessons import Lesson

BATCH = 32
WARM_UP = 0.1

Group = Sequence[tuple[Lesson, Encoding]]


class Head:
    """A linear map, with its bias as the last row."""

    def __init__(self, start: Any, rate: float) -> None:
        self.weights, self.rate = tf.Variable(start), rate

    def __call__(self, vectors: Any) -> Any:
        return vectors @ self.weights[:-1] + self.weights[-1]


@dataclass(frozen=True)
class Task:
    lessons: list[Lesson]
    rate: float
    dropout: float
    heads: dict[str, Head]
    targets: Callable[[Group, int], list[Any]]
    """The arrays that `loss` needs for a batch whose texts are padded to this many tokens."""
    loss: Callable[..., Any]
    """From each layer's vectors and the targets, the batch's summed loss."""


def cross_entropy(logits: Any, right: Any, smoothing: float = 0) -> Any:
    """Summed. A right answer of -1 counts for nothing."""
    wanted = tf.one_hot(right, logits.shape[-1]) * (1 - smoothing) + smoothing / logits.shape[-1]
    return -tf.reduce_sum(wanted * tf.nn.log_softmax(logits))


def fit(bert: Bert, tokenizer: Tokenizer, task: Task) -> None:
    batches = list(_batches(tokenizer, task))
    random.Random(0).shuffle(batches)
    rates = [task.rate, *(head.rate for head in task.heads.values())]
    groups = [list(bert.variables.values()), *([head.weights] for head in task.heads.values())]
    optimizers = [tf.keras.optimizers.legacy.Adam(0.0) for _ in groups]

    def step(ids: Any, present: Any, seed: Any, *targets: Any) -> None:
        with tf.GradientTape() as tape:
            loss = task.loss(bert.encode(ids, present, task.dropout, seed), *targets) / BATCH
        for optimizer, variables, gradients in zip(optimizers, groups, tape.gradient(loss, groups), strict=True):
            optimizer.apply_gradients(zip(gradients, variables, strict=True))

    any_shape = [tf.TensorSpec([None] * part.ndim, part.dtype) for part in batches[0]]
    compiled = tf.function(step, input_signature=any_shape, autograph=False)
    for number, batch in enumerate(batches, 1):
        for optimizer, rate in zip(optimizers, rates, strict=True):
            optimizer.learning_rate = np.interp(number / len(batches), [0, WARM_UP, 1], [0, rate, 0])
        compiled(*batch)


def _batches(tokenizer: Tokenizer, task: Task) -> Iterator[list[Any]]:
    """Texts of like length go together, so that little is padding."""
    pairs = list(zip(task.lessons, tokenizer.encode_batch([one.text for one in task.lessons]), strict=True))
    random.Random(0).shuffle(pairs)
    pairs.sort(key=lambda pair: len(pair[1]))
    for first in range(0, len(pairs), BATCH):
        group = pairs[first : first + BATCH]
        length = len(group[-1][1])
        ids = np.array([encoding.ids + [0] * (length - len(encoding)) for _, encoding in group])
        present = (np.arange(length) < [[len(encoding)] for _, encoding in group]).astype(np.float32)
        yield [ids, present, np.array(first), *task.targets(group, length)]
