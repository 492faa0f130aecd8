"""The encoders at work, on onnxruntime."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

FOLDER = Path(__file__).parents[2] / "encoder"
MOST_TOKENS = 128

ROLES = ("aside", "to", "up", "down", "was", "bound", "zero", "on", "level")
"""What words do in a what-if: nothing; give the new value, a step up or down, the old value or a limit; make a feature
none, or yes; describe a category."""


def read_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


def unit(vector: Any) -> Any:
    return vector / np.linalg.norm(vector)


@dataclass(frozen=True)
class Tokens:
    vectors: Any
    inner: Any
    """The vectors of an earlier layer."""
    starts: Any
    ends: Any

    def within(self, start: int, end: int) -> Any:
        """Which tokens lie in these characters. None does, past `MOST_TOKENS`."""
        return (self.starts < end) & (self.ends > start)


class Encoder:
    def __init__(self, model: Path) -> None:
        self._tokenizer = read_tokenizer(model.parent)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One short sentence gains nothing from threads, which would spin on the core that the actions need.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self.meaning = lru_cache(50_000)(self.sense)
        """The same as `sense`, for names, which recur."""

    def read(self, text: str) -> Tokens:
        # One text at a time: the 8-bit model scales by the whole batch, so a vector would depend on its neighbours.
        encoding = self._tokenizer.encode(text)
        ids = np.array([encoding.ids], dtype=np.int64)
        inputs = {"ids": ids, "places": np.arange(ids.size, dtype=np.int64)[None]}
        return Tokens(*(output[0] for output in self._session.run(None, inputs)), *np.array(encoding.offsets).T)

    def sense(self, text: str) -> Any:
        """The sentence vector, of length 1."""
        return unit(self.read(text).vectors.mean(axis=0))


@cache
def encoder(name: Literal["general", "kinds", "changes"]) -> Encoder:
    return Encoder(FOLDER / f"{name}.onnx")


def head(name: Literal["role", "feature", "level"], vectors: Any) -> Any:
    """From the vectors of the encoder for changes: scores for the roles, or the general encoder's vector of a name."""
    return vectors @ _heads()[name][:-1] + _heads()[name][-1]


@cache
def _heads() -> dict[str, Any]:
    return dict(np.load(FOLDER / "heads.npz"))
