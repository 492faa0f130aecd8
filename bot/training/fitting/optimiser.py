"""Muon for the matrices, and Adam for the rest."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

RATE = 2e-3
MOMENTUM = 0.9
_FAST = ("clues.", "alike.", "owner.", "link.", "distance.", "seen.")


class Optimiser:
    def __init__(self, learned: Mapping[str, Tensor]) -> None:
        self._all = list(learned.values())
        self._thin = {name: one for name, one in learned.items() if name.endswith((".up", ".down"))}
        self._momenta = {name: torch.zeros_like(one) for name, one in self._thin.items()}
        groups: dict[float, list[Tensor]] = {}
        for name, one in learned.items():
            if name not in self._thin:
                groups.setdefault(_rate(name), []).append(one)
        settings: list[dict[str, Any]] = [{"params": ones, "peak": rate} for rate, ones in groups.items()]
        self._adam = torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def step(self, share: float) -> None:
        """At this share of the highest rates."""
        torch.nn.utils.clip_grad_norm_(self._all, 5)
        for group in self._adam.param_groups:
            group["lr"] = group["peak"] * share
        self._adam.step()
        updates: dict[torch.Size, dict[str, Tensor]] = {}
        for name, one in self._thin.items():
            assert one.grad is not None
            update = one.grad.lerp(self._momenta[name].lerp_(one.grad, 1 - MOMENTUM), MOMENTUM)
            updates.setdefault(update.shape, {})[name] = update.T if name.endswith(".up") else update
        for shape, alike in updates.items():
            rate = RATE * share
            for name, update in zip(alike, _orthogonal(torch.stack(list(alike.values()))), strict=True):
                self._thin[name].data.mul_(1 - 0.05 * rate)
                self._thin[name].data.sub_(
                    update.T if name.endswith(".up") else update, alpha=rate * 0.2 * max(shape) ** 0.5
                )
        for one in self._all:
            one.grad = None


def _rate(name: str) -> float:
    if name.startswith(_FAST):
        return 1e-2
    return 3e-4 if name == "query.weight" else 1.5e-3


def _orthogonal(wide: Tensor) -> Tensor:
    """Newton-Schulz steps. PyTorch's own Muon takes them in 16 bits, which most processors do very slowly."""
    wide = wide / (wide.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        square = wide @ wide.mT
        wide = torch.baddbmm(wide, -4.775 * square + 2.0315 * square @ square, wide, beta=3.4445)
    return wide
