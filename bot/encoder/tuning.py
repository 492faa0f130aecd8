"""From the pretrained encoder and the training text to the three encoders that the assistant runs."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from bot.encoder import tasks
from bot.encoder.bert import Bert, inner_layer
from bot.encoder.export import export
from bot.encoder.fitting import fit
from bot.encoder.lessons import read_lessons
from bot.encoder.running import Encoder, read_tokenizer

DEFAULT_SOURCE = "sentence-transformers/all-MiniLM-L12-v2"


def tune(data: Path, folder: Path) -> None:
    """Write the encoders into `folder`, so that the assistant needs no network."""
    shutil.copyfile(_fetch("tokenizer.json"), folder / "tokenizer.json")
    weights, config = load_file(_fetch("model.safetensors")), json.loads(_fetch("config.json").read_bytes())
    export(weights, config, folder / "general.onnx")
    general = Encoder(folder / "general.onnx")
    lessons, size = list(read_lessons(data)), config["hidden_size"]
    work = {
        "kinds": tasks.kinds(lessons, size),
        "changes": tasks.changes(lessons, size, inner_layer(config), general),
    }
    berts = {name: Bert(weights, config) for name in work}
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda name: fit(berts[name], read_tokenizer(folder), work[name]), work))
    for name, bert in berts.items():
        export(weights | {part: one.numpy() for part, one in bert.variables.items()}, config, folder / f"{name}.onnx")
    np.savez(
        folder / "heads.npz",
        **{name: head.weights.numpy() for name, head in work["changes"].heads.items()},
    )


def _fetch(name: str) -> Path:
    source = os.environ.get("WHYBOT_ENCODER") or DEFAULT_SOURCE
    return Path(source, name) if Path(source).is_dir() else Path(hf_hub_download(source, name))
