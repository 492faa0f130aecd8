"""BERT's weights as an 8-bit ONNX model, on onnxruntime's fused operators. It reads one text, with no padding."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

_FUSED = "com.microsoft"
_OPERATOR_SETS = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]


def inner_layer(config: Mapping[str, Any]) -> int:
    """The last layers are pulled towards meaning, and lose the grammar. So the heads also read an earlier one."""
    return 2 * int(config["num_hidden_layers"]) // 3 - 1


def export(weights: Mapping[str, Any], config: Mapping[str, Any], path: Path) -> None:
    """Its inputs are the tokens' `ids`, and a vector that is `added` to each one's embedding."""
    nodes: list[NodeProto] = []
    constants: list[TensorProto] = []

    def node(operator: str, *inputs: Any, **settings: Any) -> str:
        """An input is the name of another node's output, or an array."""
        name = f"node{len(nodes)}"
        names = [one if isinstance(one, str) else f"{name}_{place}" for place, one in enumerate(inputs)]
        constants.extend(numpy_helper.from_array(v, n) for n, v in zip(names, inputs, strict=True) if n is not v)
        domain = "" if operator in ("Add", "Gather", "MatMul") else _FUSED
        nodes.append(helper.make_node(operator, names, [name], name, domain=domain, **settings))
        return name

    def normalise(name: str, x: str, update: str, *bias: Any) -> str:
        scale, shift = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return node("SkipLayerNormalization", update, x, scale, shift, *bias, epsilon=config["layer_norm_eps"])

    def add(name: str, x: str, update: str) -> str:
        product = node("MatMul", update, weights[f"{name}.dense.weight"].T)
        return normalise(name, x, product, weights[f"{name}.dense.bias"])

    words, places, types = (weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type"))
    placed = node("Add", node("Gather", places + types[0], "places"), "added")
    x = normalise("embeddings", node("Gather", words, "ids"), placed)
    layers = []
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        matrix, bias = (
            np.concatenate([weights[f"{layer}.attention.self.{use}.{part}"] for use in ("query", "key", "value")])
            for part in ("weight", "bias")
        )
        attended = node("Attention", x, matrix.T, bias, num_heads=config["num_attention_heads"])
        x = add(f"{layer}.attention.output", x, attended)
        wide = node("MatMul", x, weights[f"{layer}.intermediate.dense.weight"].T)
        x = add(f"{layer}.output", x, node("BiasGelu", wide, weights[f"{layer}.intermediate.dense.bias"]))
        layers.append(x)

    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in ("ids", "places")]
    shape: list[int | str] = [1, "tokens", config["hidden_size"]]
    inputs.append(helper.make_tensor_value_info("added", TensorProto.FLOAT, shape))
    outputs = [helper.make_tensor_value_info(one, TensorProto.FLOAT, shape) for one in (x, layers[inner_layer(config)])]
    model = helper.make_model(
        helper.make_graph(nodes, "bert", inputs, outputs, constants), opset_imports=_OPERATOR_SETS, ir_version=8
    )
    # The reduced range keeps sums from overflowing on processors without VNNI.
    quantize_dynamic(
        model, path, per_channel=True, reduce_range=True, extra_options={"DefaultTensorType": TensorProto.FLOAT}
    )
