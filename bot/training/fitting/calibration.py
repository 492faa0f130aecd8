"""On text that training never saw: how often each head is right, and how to scale it so that its chances are true."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from bot.parser.labels import FLAGS, KINDS, ROLES
from bot.parser.ngrams import scores
from bot.training.fitting.lessons import GRAVE, Lesson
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


def calibrated(network: Network, table: Tensor, batches: Sequence[Sequence[Lesson]]) -> dict[str, Tensor]:
    """All that the adapter holds. The kinds and the flags get a second opinion, from the table of n-grams."""
    learned, results = {name: one.detach() for name, one in network.learned.items()}, examine(network, batches)
    by_heart = torch.stack([scores(table, buckets) for batch in batches for one in batch for buckets in one.ngrams])
    of_kinds, of_flags = by_heart.split([len(KINDS), len(FLAGS)], dim=1)
    opinions, shares = {"kind": of_kinds, "flag": functional.pad(of_flags.reshape(-1, 1), (1, 0))}, {}
    for head in _SCALED:
        if head in opinions:
            joined = Choices(
                *(torch.cat([getattr(one, part) for one in results[head]]) for part in ("logits", "right", "weights"))
            )
            scale, shares[head], shift = _blend(joined, opinions[head], has_shift=head == "flag")
            both = replace(
                joined,
                logits=joined.logits * scale
                + opinions[head] * shares[head]
                + shift * torch.arange(joined.logits.shape[1]),
            )
            print(f"{head}: {_score(head, [joined]):.1%} alone, {_score(head, [both]):.1%} with the n-grams")
        else:
            scale, shift = min(_SCALES, key=lambda scale: sum(float(one.loss(scale)) for one in results[head])), 0
        learned[f"{head}.weight"] = learned[f"{head}.weight"] * scale
        learned[f"{head}.bias"] = learned[f"{head}.bias"] * scale + shift
        print(f"{head}: scaled by {scale:.2f}, with {shares.get(head, 0):.2f} of the n-grams")
    # A role that weighed more in training would else be taken for commoner than it is.
    learned["role.bias"] -= torch.tensor([float(GRAVE.get(role, 1)) for role in ROLES]).log()
    return learned | {"ngrams": table * torch.tensor([shares["kind"]] * len(KINDS) + [shares["flag"]] * len(FLAGS))}


def _blend(own: Choices, opinion: Tensor, *, has_shift: bool) -> tuple[float, float, float]:
    """The weights of the two, and what is added to a yes, that fit best."""
    weights = torch.tensor([1.0, 0.0, 0.0], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=50, line_search_fn="strong_wolfe")
    is_shifted = torch.arange(opinion.shape[1]) * has_shift

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = replace(own, logits=own.logits * weights[0] + opinion * weights[1] + is_shifted * weights[2]).loss()
        total.backward()
        return total

    optimiser.step(loss)
    scale, share, shift = weights.tolist()
    return scale, share, shift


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
