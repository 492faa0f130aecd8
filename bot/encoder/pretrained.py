"""The pretrained encoder that the adapter was trained on. No other fits it."""

import hashlib
import os
from pathlib import Path

from huggingface_hub import hf_hub_download

NAME = "sentence-transformers/all-MiniLM-L12-v2"
REVISION = "a50ef00143b4d5391434df20ae11632588ac25be"
DIGESTS = {
    "config.json": "bc451f333af67312ba0de5018ef1c9ba663cb18549443e568f0bd35262dc1c48",
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    "model.safetensors": "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
}
_WANTED = f"a folder with {', '.join(DIGESTS)} of {NAME}, at revision {REVISION}"


class EncoderError(Exception):
    pass


def fetch() -> Path:
    """The folder that holds its files."""
    if not (chosen := os.environ.get("WHYBOT_ENCODER")) or chosen == NAME:
        return _download()
    for name, digest in DIGESTS.items():
        path = Path(chosen, name)
        if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != digest:
            problem = f"{path} is another file" if path.is_file() else f"there is no {path}"
            raise EncoderError(f"WHYBOT_ENCODER can only name {_WANTED}, but {problem}. Unset it to download them.")
    return Path(chosen)


def _download() -> Path:
    try:
        paths = [Path(hf_hub_download(NAME, name, revision=REVISION)) for name in DIGESTS]
    # The hub's client raises the errors of whichever HTTP library its release uses.
    except Exception as error:
        advice = f"With no network, set WHYBOT_ENCODER to {_WANTED}."
        raise EncoderError(f"The encoder could not be downloaded ({type(error).__name__}). {advice}") from error
    return paths[0].parent
