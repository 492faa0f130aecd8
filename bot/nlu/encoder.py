"""A small pretrained sentence encoder, run by onnxruntime."""

import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MAX_TOKENS = 128


def fetch(folder: Path) -> None:
    """Copy the encoder's files into `folder`, so that the trained assistant needs no network."""
    from huggingface_hub import hf_hub_download

    source = os.environ.get("WHYBOT_ENCODER") or DEFAULT_ENCODER
    for name in FILES:
        path = Path(source, name) if Path(source).is_dir() else hf_hub_download(source, name)
        shutil.copyfile(path, folder / Path(name).name)


class Encoder:
    def __init__(self, folder: Path) -> None:
        model, tokenizer = (folder / Path(name).name for name in FILES)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One short sentence gains nothing from threads, which would spin on the core that the actions need.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model.read_bytes(), options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> Any:
        """The usual sentence vector, of length 1."""
        return _unit(self._tokens(text).mean(axis=0))

    def describe(self, text: str) -> Any:
        """The sentence vector, and what it averages away: how the question opens, and its most marked words."""
        tokens = self._tokens(text)
        mean = tokens.mean(axis=0)
        return np.concatenate(
            [_unit(mean), _unit(tokens[1:3].mean(axis=0) - mean) / 2, _unit(tokens.max(axis=0) - mean) / 2]
        )

    def _tokens(self, text: str) -> Any:
        # One text at a time: the 8-bit model scales by the whole batch, so a vector would depend on its neighbours.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0][0]


def _unit(vector: Any) -> Any:
    return vector / np.linalg.norm(vector)
