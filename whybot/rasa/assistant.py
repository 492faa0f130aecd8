"""The trained assistant. It depends on `bot/`, the encoder and any examples of the operator's; never on a decider."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from whybot.console import step
from whybot.customs import own_examples
from whybot.errors import WhybotError
from whybot.rasa.cache import BOT, cached, fingerprint
from whybot.rasa.environment import rasa_python

MODEL = "assistant.tar.gz"


@dataclass(frozen=True)
class Assistant:
    python: Path
    folder: Path
    """Holds the model, and a copy of `bot/`: the original may lie among packages that Rasa must not import."""

    @property
    def model(self) -> Path:
        return self.folder / MODEL

    def command(self, *arguments: str) -> list[str]:
        """Python in Rasa's environment, deaf to PYTHONPATH and the user's own packages. Run it in `folder`."""
        return [str(self.python), "-E", "-s", "-W", "ignore", *arguments]

    @staticmethod
    def variables() -> dict[str, str]:
        # The operator's own Rasa and Sanic settings, and whybot's secrets, are no business of this Rasa.
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("RASA_", "SANIC_", "WHYBOT_"))}
        return kept | {
            "WHYBOT_ENCODER": _encoder(),
            "RASA_TELEMETRY_ENABLED": "false",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "RASA_MAX_CACHE_SIZE": "0",
            "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
            "TF_CPP_MIN_LOG_LEVEL": "3",
            "TOKENIZERS_PARALLELISM": "false",
        }


def _encoder() -> str:
    name = os.environ.get("WHYBOT_ENCODER", "")
    return str(Path(name).absolute()) if name and Path(name).is_dir() else name


def bot_fingerprint(bot: Path, own: str | None = None) -> str:
    files = sorted(path for path in bot.rglob("*") if path.suffix in {".py", ".yml", ".txt"})
    contents = (path.relative_to(bot).as_posix().encode() + b"\0" + path.read_bytes() for path in files)
    return fingerprint([*contents, _encoder().encode(), (own or "").encode()])


def trained_assistant(examples: Path | None = None) -> Assistant:
    """The assistant, with its environment built and its model trained if that has not been done yet."""
    own, python = own_examples(examples) if examples else None, rasa_python()

    def build(folder: Path) -> None:
        with step("Training the assistant (once)"):
            train(Assistant(python, folder), own)

    return Assistant(python, cached(f"assistant-{bot_fingerprint(BOT, own)}", build, intact=MODEL))


def train(assistant: Assistant, own: str | None = None) -> None:
    shutil.copytree(BOT, assistant.folder / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    if own:
        (assistant.folder / "bot/data/nlu/own.yml").write_text(own, encoding="utf-8")
    log = assistant.folder / "training.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            assistant.command("-m", "bot", "train"),
            cwd=assistant.folder,
            env=assistant.variables(),
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
        )
    assert process.stdin
    with process.stdin as lifeline:
        lifeline.write(json.dumps({"output": str(assistant.model)}).encode() + b"\n")
        lifeline.flush()
        failed = process.wait()
    if failed or not assistant.model.exists():
        ending = "\n".join(log.read_text(errors="replace").strip().splitlines()[-8:])
        raise WhybotError(
            f"Training the assistant failed. It downloads a sentence encoder from huggingface.co, unless "
            f"WHYBOT_ENCODER names a folder that holds one. The end of {log}:\n{ending}"
        )
