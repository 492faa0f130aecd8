"""Trains the adapter: `make parser`."""

import argparse
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save
from torch.utils.data import DataLoader, IterableDataset

from bot.encoder import pretrained
from bot.encoder.building import ADAPTER, build_pretrained, packed
from bot.encoder.running import PRETRAINED, Encoder
from bot.training.corpus import Corpus, load
from bot.training.fitting import ngram_table
from bot.training.fitting.calibration import calibrated, examine, summary
from bot.training.fitting.lessons import Lesson, lesson
from bot.training.fitting.losses import answers
from bot.training.fitting.network import Network
from bot.training.fitting.optimiser import Optimiser
from bot.training.messages import Messages

TOKENS_IN_A_BATCH = 640
LONGEST = 128
HELD_OUT_BATCHES = 40
WARMING_STEPS = 30
STEPS_IN_A_ROUND = 500
# Sums over a batch, so a head with many rows needs a smaller weight.
WEIGHTS = {"kind": 1, "flag": 1, "role": 0.4, "use": 0.3, "begins_mention": 0.25, "begins_ask": 1.2}
WEIGHTS |= {"sense": 0.4, "pointer": 0.4, "link": 0.5, "query": 0.15}
SMOOTHING = {"kind": 0.03}


def batches(messages: Messages, encoder: Encoder) -> Iterator[list[Lesson]]:
    while True:
        batch: list[Lesson] = []
        while sum(len(one.ids) for one in batch) < TOKENS_IN_A_BATCH:
            if len((one := lesson(next(messages), encoder)).ids) <= LONGEST:
                batch.append(one)
        yield batch


def held_out_batches(corpus: Corpus, encoder: Encoder) -> list[list[Lesson]]:
    return list(islice(batches(Messages(corpus, Random(0), held_out=True), encoder), HELD_OUT_BATCHES))


class Stream(IterableDataset[list[Lesson]]):  # type: ignore[misc]
    """Endless batches. The text is read anew for each round, so that it can be added to meanwhile."""

    def __init__(self, encoder: Encoder, seed: int) -> None:
        self._encoder, self._random = encoder, Random(seed)

    def __iter__(self) -> Iterator[list[Lesson]]:
        while True:
            yield from islice(batches(Messages(load(), self._random), self._encoder), STEPS_IN_A_ROUND)


def train(network: Network, encoder: Encoder, options: argparse.Namespace, first_step: int) -> None:
    corpus = load()
    print(f"{len(corpus.lines)} lines; {len(corpus.problems)} left out, which bot.training.check lists", flush=True)
    held_out = held_out_batches(corpus, encoder)
    stream = DataLoader(
        Stream(encoder, first_step), None, num_workers=1, collate_fn=list, multiprocessing_context="fork"
    )
    optimiser, started, seen = Optimiser(network.learned), time.monotonic(), 0
    for step, batch in zip(range(first_step + 1, options.steps + 1), stream, strict=False):
        said = answers(network, batch)
        losses = [WEIGHTS[head] * one.loss(smoothing=SMOOTHING.get(head, 0)) for head, one in said.items()]
        (torch.stack(losses).sum() / len(batch)).backward()
        optimiser.step(min((step - first_step) / WARMING_STEPS, 1, 1.5 * (1.01 - step / options.steps)))
        seen += len(batch)
        if step % STEPS_IN_A_ROUND == 0 or step == options.steps:
            torch.save({"step": step, "learned": network.learned}, options.checkpoint)
            scores = summary(examine(network, held_out))
            print(f"step {step}, {seen} messages, {time.monotonic() - started:.0f} s: {scores}", flush=True)


def write(network: Network, table: torch.Tensor, encoder: Encoder, output: Path) -> None:
    learned = calibrated(network, table, held_out_batches(load(), encoder))
    output.write_bytes(save(packed({name: one.numpy() for name, one in learned.items()})))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5400)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, default=ADAPTER)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/parser-checkpoint.pt"))
    parser.add_argument("--resume", action="store_true", help="go on from the checkpoint, up to --steps in all")
    options = parser.parse_args()
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    np.random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        network = Network(*build_pretrained(pretrained.fetch(), Path(folder)))
        encoder = Encoder(Path(folder, PRETRAINED))
    saved: dict[str, Any] = torch.load(options.checkpoint) if options.resume else {"step": 0, "learned": {}}
    for name, one in saved["learned"].items():
        network.learned[name].data.copy_(one)
    train(network, encoder, options, saved["step"])
    write(network, ngram_table.fitted(Messages(load(), Random(0))), encoder, options.output)


if __name__ == "__main__":
    main()
