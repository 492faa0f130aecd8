"""BERT's layers in TensorFlow, which Rasa brings along, for tuning."""

import itertools
from collections.abc import Mapping
from typing import Any

import tensorflow as tf


def inner_layer(config: Mapping[str, Any]) -> int:
    """Roles are read two thirds of the way up. The last layers are pulled towards meaning, and lose the grammar."""
    return 2 * int(config["num_hidden_layers"]) // 3 - 1


class Bert:
    """`weights` have the names and shapes of a Hugging Face BertModel."""

    def __init__(self, weights: Mapping[str, Any], config: Mapping[str, Any]) -> None:
        self._config = config
        # Words keep their vectors, so that those never seen in tuning stay beside their neighbours.
        self.variables = {name: tf.Variable(value) for name, value in weights.items() if name.startswith("encoder.")}
        self._weights = {name: tf.constant(value) for name, value in weights.items()} | self.variables

    def encode(self, ids: Any, present: Any, dropout: float, seed: Any) -> list[Any]:
        """Each layer's vectors, a row for each token of the batch. `present` is 0 where a text is padded."""
        shape, size, heads = tf.shape(ids), self._config["hidden_size"], self._config["num_attention_heads"]
        words, places, types = (
            self._weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        embedded = self._normalise("embeddings", tf.gather(words, ids) + places[: shape[1]] + types[0])
        draws = itertools.count()

        def add(name: str, x: Any, update: Any) -> Any:
            update = self._dense(f"{name}.dense", update)
            return self._normalise(name, x + tf.nn.experimental.stateless_dropout(update, dropout, [seed, next(draws)]))

        ignored = (present[:, None, None, :] - 1) * 1e4
        by_head = (shape[0], shape[1], heads, size // heads)
        x, layers = tf.reshape(embedded, (-1, size)), []
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            query, key, value = (
                tf.transpose(tf.reshape(self._dense(f"{layer}.attention.self.{part}", x), by_head), (0, 2, 1, 3))
                for part in ("query", "key", "value")
            )
            attention = tf.nn.softmax(tf.matmul(query, key, transpose_b=True) * (size // heads) ** -0.5 + ignored)
            attended = tf.reshape(tf.transpose(attention @ value, (0, 2, 1, 3)), (-1, size))
            x = add(f"{layer}.attention.output", x, attended)
            x = add(f"{layer}.output", x, tf.nn.gelu(self._dense(f"{layer}.intermediate.dense", x)))
            layers.append(x)
        return layers

    def _dense(self, name: str, x: Any) -> Any:
        product = tf.matmul(x, self._weights[f"{name}.weight"], transpose_b=True)
        return tf.nn.bias_add(product, self._weights[f"{name}.bias"])

    def _normalise(self, name: str, x: Any) -> Any:
        centred = x - tf.reduce_mean(x, -1, keepdims=True)
        scale = tf.math.rsqrt(tf.reduce_mean(tf.square(centred), -1, keepdims=True) + self._config["layer_norm_eps"])
        return centred * scale * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
