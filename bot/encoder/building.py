"""From the pretrained encoder and our adapter to the files that the parser runs."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from bot.encoder.export import export
from bot.encoder.running import HEADS, PRETRAINED, TOKENIZER, TUNED

ADAPTER = Path(__file__).with_name("adapter.safetensors")


def build(source: Path, folder: Path, adapter: Path = ADAPTER) -> None:
    """Write all that the parser needs into `folder`, so that it needs no network."""
    weights, config = build_pretrained(source, folder)
    learned = unpacked(load_file(adapter))
    export(merged(weights, learned), config, folder / TUNED)
    save_file({name: one for name, one in learned.items() if not name.startswith("encoder.")}, folder / HEADS)


def build_pretrained(source: Path, folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    weights, config = load_file(source / "model.safetensors"), json.loads((source / "config.json").read_bytes())
    shutil.copyfile(source / "tokenizer.json", folder / TOKENIZER)
    export(weights, config, folder / PRETRAINED)
    return weights, config


def packed(learned: Mapping[str, Any]) -> dict[str, Any]:
    """To fit in five megabytes: the large tables in 8 bits, with a scale for each row or column; the rest in 16."""
    result: dict[str, Any] = {}
    for name, one in learned.items():
        if name == "ngrams" or name.endswith((".up", ".down")):
            scale = np.abs(one).max(axis=int(np.argmax(one.shape)), keepdims=True) / 127 + 1e-12
            result |= {name: np.round(one / scale).astype(np.int8), f"{name}.scale": scale.astype(np.float32)}
        else:
            result[name] = one.astype(np.float16)
    return result


def unpacked(stored: Mapping[str, Any]) -> dict[str, Any]:
    names = [name for name in stored if not name.endswith(".scale")]
    return {name: stored[name].astype(np.float32) * stored.get(f"{name}.scale", 1) for name in names}


def merged(weights: Mapping[str, Any], learned: Mapping[str, Any]) -> dict[str, Any]:
    """A matrix changes by the product of two thin ones (LoRA), and a vector by a `change`."""
    result = dict(weights)
    for name, one in weights.items():
        if f"{name}.up" in learned:
            result[name] = one + learned[f"{name}.up"] @ learned[f"{name}.down"]
        elif f"{name}.change" in learned:
            result[name] = one + learned[f"{name}.change"]
    return result
