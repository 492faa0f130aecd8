"""The encoders at work, on onnxruntime."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

TOKENIZER, PRETRAINED, TUNED, HEADS = "tokenizer.json", "pretrained.onnx", "tuned.onnx", "heads.safetensors"
MOST_TOKENS = 192


def read_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


class Encoder:
    def __init__(self, model: Path) -> None:
        self.tokenizer = read_tokenizer(model.parent)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One short sentence gains nothing from threads, which would spin on the core that the actions need.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._size = self._session.get_outputs()[0].shape[-1]
        self.meaning = lru_cache(50_000)(self.sense)
        """The same as `sense`, for names, which recur."""

    def read(self, ids: Any, added: Any) -> list[Any]:
        """Each token's vector, from the last layer and from an inner one."""
        # One text at a time: the 8-bit model scales by the whole batch, so a vector would depend on its neighbours.
        inputs = {"ids": ids[None], "places": np.arange(len(ids), dtype=np.int64)[None], "added": added[None]}
        return [output[0] for output in self._session.run(None, inputs)]

    def sense(self, text: str) -> Any:
        """The sentence vector, of length 1; or, of no text, 0."""
        if not text:
            return np.zeros(self._size, dtype=np.float32)
        ids = np.array(self.tokenizer.encode(text).ids, dtype=np.int64)
        vector = self.read(ids, np.zeros((len(ids), self._size), dtype=np.float32))[0].mean(axis=0)
        return vector / np.linalg.norm(vector)
