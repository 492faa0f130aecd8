"""The encoder with its adapter, in PyTorch. Its parameters have the names that bot.encoder.building reads."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from bot.encoder.export import inner_layer
from bot.parser.evidence import CHANNELS
from bot.parser.heads import Heads, shapes

# With the heads, all that fits in five megabytes.
RANKS_IN_ALL = 288
_ROW = 48


class _Product(torch.autograd.Function):  # type: ignore[misc]
    """With a frozen matrix, in 8 bits. That is half as fast again, and its rounding does the work of dropout."""

    @staticmethod
    def forward(context: Any, x: Tensor, matrix: Any, transposed: Any) -> Tensor:
        context.transposed = transposed
        return _times(x, matrix)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return _times(gradient, context.transposed), None, None


def _packed(matrix: Tensor) -> Any:
    scales, zeros = matrix.abs().amax(1).double() / 127, torch.zeros(len(matrix), dtype=torch.long)
    return torch.ops.quantized.linear_prepack(torch.quantize_per_channel(matrix, scales, zeros, 0, torch.qint8), None)


def _times(x: Tensor, packed: Any) -> Tensor:
    # All rows share one scale, so each is first brought to the same size.
    sizes = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)) + 1e-20
    return torch.ops.quantized.linear_dynamic(x / sizes, packed, True).mul_(sizes)


class Network:
    def __init__(self, weights: Mapping[str, Any], config: Mapping[str, Any]) -> None:
        self._frozen, self._config = {name: torch.tensor(one) for name, one in weights.items()}, config
        rank, size = RANKS_IN_ALL // config["num_hidden_layers"], config["hidden_size"]
        learned = {"evidence": torch.zeros(len(CHANNELS), size)}
        for name, one in self._frozen.items():
            if name.startswith("encoder.") and one.dim() == 2:
                learned[f"{name}.down"] = torch.randn(rank, one.shape[1]) / one.shape[1] ** 0.5
                learned[f"{name}.up"] = torch.zeros(one.shape[0], rank)
            elif name.startswith("encoder.") and "LayerNorm" in name:
                learned[f"{name}.change"] = torch.zeros_like(one)
        for name, (inputs, outputs) in shapes(size).items():
            learned[f"{name}.weight"] = torch.randn(inputs, outputs) * 0.5 / inputs**0.5
            learned[f"{name}.bias"] = torch.zeros(outputs)
        learned["query.weight"] = torch.eye(size)
        learned["flag.bias"] -= 4
        learned["begins.bias"][1] = -4
        self.learned = {name: one.requires_grad_() for name, one in learned.items()}
        self.heads = Heads(self.learned)
        matrices = {name: one for name, one in self._frozen.items() if f"{name}.up" in learned}
        self._packed = {name: (_packed(one), _packed(one.T.contiguous())) for name, one in matrices.items()}

    def encode(self, ids: Sequence[Any], channels: Sequence[Any]) -> Tensor:
        """The vectors of all the texts' tokens, end to end. Only attention sees any padding."""
        frozen, sizes = self._frozen, [len(one) for one in ids]
        words, places, types = (frozen[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type"))
        x = words[np.concatenate(ids)] + places[np.concatenate([np.arange(one) for one in sizes])] + types[0]
        x = self._normalise("embeddings", x + torch.tensor(np.concatenate(channels)) @ self.learned["evidence"])
        seats, mask = _seating(sizes)
        layers = []
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attend(f"{layer}.attention.self", x, seats, mask)
            x = self._add(f"{layer}.attention.output", x, attended)
            wide = functional.gelu(self._dense(f"{layer}.intermediate.dense", x))
            layers.append(x := self._add(f"{layer}.output", x, wide))
        return x + layers[inner_layer(self._config)]

    def _attend(self, name: str, x: Tensor, seats: Tensor, mask: Tensor) -> Tensor:
        rows, _, width, _ = mask.shape
        query, key, value = (
            x.new_zeros(rows * width, x.shape[1])
            .index_copy_(0, seats, self._dense(f"{name}.{part}", x))
            .view(rows, width, self._config["num_attention_heads"], -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        return attended.transpose(1, 2).reshape(rows * width, -1).index_select(0, seats)

    def _add(self, name: str, x: Tensor, inputs: Tensor) -> Tensor:
        return self._normalise(name, x + self._dense(f"{name}.dense", inputs))

    def _dense(self, name: str, x: Tensor) -> Tensor:
        up, down = (self.learned[f"{name}.weight.{part}"] for part in ("up", "down"))
        product = _Product.apply(x, *self._packed[f"{name}.weight"])
        return product.add_(self._frozen[f"{name}.bias"]).addmm_(x @ down.T, up.T)

    def _normalise(self, name: str, x: Tensor) -> Tensor:
        names = [f"{name}.LayerNorm.{part}" for part in ("weight", "bias")]
        scale, shift = (self._frozen[one] + self.learned.get(f"{one}.change", 0) for one in names)
        return functional.layer_norm(x, x.shape[-1:], scale, shift, self._config["layer_norm_eps"])


def _seating(sizes: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Texts share rows, the longest first. Gives each token's seat, and which seats may attend to which."""
    width, filled, starts = max(_ROW, *sizes), [0], [0] * len(sizes)
    for at in sorted(range(len(sizes)), key=lambda at: -sizes[at]):
        row = next(row for row, taken in enumerate([*filled, 0]) if taken + sizes[at] <= width)
        filled += [0] * (row == len(filled))
        starts[at] = row * width + filled[row]
        filled[row] += sizes[at]
    seats = np.concatenate([start + np.arange(size) for start, size in zip(starts, sizes, strict=True)])
    owners = np.full(len(filled) * width, -1)
    owners[seats] = np.repeat(np.arange(len(sizes)), sizes)
    rows = owners.reshape(-1, 1, width)
    return torch.tensor(seats), torch.tensor(np.where(rows[..., None] == rows[:, :, None], 0, -1e9).astype("f4"))
