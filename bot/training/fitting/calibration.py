"""On text that training never saw: how often each head is right, and how to scale it so that its chances are true."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from bot.training.fitting.lessons import Lesson
from bot.training.fitting.losses import Choices, answers
from bot.training.fitting.network import Network

_SCALED = ("kind", "flag", "role", "use", "sense", "link")
_SCALES = [step / 20 for step in range(8, 27)]

Results = dict[str, list[Choices]]


def examine(network: Network, batches: Sequence[Sequence[Lesson]]) -> Results:
    results: Results = defaultdict(list)
    with torch.no_grad():
        for batch in batches:
            for head, choices in answers(network, batch).items():
                results[head].append(choices)
    return results


def summary(results: Results) -> str:
    return " ".join(f"{head} {_score(head, choices):.1%}" for head, choices in results.items())


def calibrated(network: Network, results: Results) -> dict[str, Tensor]:
    learned = {name: one.detach() for name, one in network.learned.items()}
    for head in _SCALED:
        scale = min(_SCALES, key=lambda scale: sum(float(one.loss(scale)) for one in results[head]))
        learned |= {name: learned[name] * scale for name in (f"{head}.weight", f"{head}.bias")}
    return learned


def _score(head: str, choices: Sequence[Choices]) -> float:
    """Where nearly every answer is "no", the F1 of the others."""
    hits = torch.cat([one.hits() for one in choices])
    if head in ("flag", "begins_ask", "role", "sense"):
        said, wanted = (
            torch.cat([(~one.right[:, 0] if truly else one.logits.argmax(-1) > 0)[one.weights >= 1] for one in choices])
            for truly in (False, True)
        )
        return float(2 * (hits & wanted).sum() / (said.sum() + wanted.sum()))
    return float(hits.float().mean())
