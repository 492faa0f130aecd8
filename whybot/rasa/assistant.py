"""The trained assistant. It depends on `bot/`, the encoder and any examples of the operator's; never on a decider."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from whybot.console import step
from whybot.errors import WhybotError
from whybot.rasa.cache import BOT, cached, fingerprint, is_cached
from whybot.rasa.environment import rasa_python
from whybot.rasa.own_examples import own_examples
from whybot.rasa.rules import intents, named_in_rules

MODEL = "assistant.tar.gz"
ENCODER = "encoder"


@dataclass(frozen=True)
class Assistant:
    python: Path
    folder: Path
    """Holds the models, and a copy of `bot/`: the original may lie among packages that Rasa must not import."""

    @property
    def model(self) -> Path:
        return self.folder / MODEL

    def command(self, *arguments: str) -> list[str]:
        """Python in Rasa's environment, deaf to PYTHONPATH and the user's own packages. Run it in `folder`."""
        return [str(self.python), "-E", "-s", "-W", "ignore", *arguments]

    @staticmethod
    def variables() -> dict[str, str]:
        # The operator's own Rasa and Sanic settings, and whybot's secrets, are no business of this Rasa.
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("RASA_", "SANIC_", "SLACK_", "WHYBOT_"))}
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


def _contents(bot: Path, *parts: str) -> Iterator[bytes]:
    for path in sorted(path for part in parts for path in (bot / part).rglob("*")):
        if path.suffix in {".py", ".yml", ".txt"}:
            yield path.relative_to(bot).as_posix().encode() + b"\0" + path.read_bytes()


def bot_fingerprint(bot: Path, own: str | None = None) -> str:
    return fingerprint([*_contents(bot, "."), _encoder().encode(), (own or "").encode()])


def is_trained(examples: Path) -> bool:
    return is_cached(f"assistant-{bot_fingerprint(BOT, own_examples(examples))}", intact=MODEL)


def trained_assistant(examples: Path | None = None) -> Assistant:
    """The assistant, with its environment built and its model trained if that has not been done yet."""
    own, python = own_examples(examples) if examples else None, rasa_python()

    def build_encoder(folder: Path) -> None:
        with step("Tuning the sentence encoder (once; under three minutes on two cores)"):
            tune(Assistant(python, folder))

    def build(folder: Path) -> None:
        # Tuning is the slow part, and does not depend on the operator's examples, so it is kept apart.
        key = fingerprint([*_contents(BOT, "encoder", "data/nlu"), _encoder().encode()])
        tuned = cached(f"encoder-{key}", build_encoder, intact=f"{ENCODER}/heads.npz")
        shutil.copytree(tuned / ENCODER, folder / ENCODER)
        with step("Training the assistant (once)"):
            train(Assistant(python, folder), own)

    return Assistant(python, cached(f"assistant-{bot_fingerprint(BOT, own)}", build, intact=MODEL))


def tune(assistant: Assistant) -> None:
    _copy_bot(assistant)
    (assistant.folder / ENCODER).mkdir()
    problem = "Tuning failed. It downloads a sentence encoder from huggingface.co, unless WHYBOT_ENCODER names a folder"
    _run(assistant, "tune", assistant.folder / ENCODER, f"{problem} that holds one.")


def train(assistant: Assistant, own: str | None = None) -> None:
    _copy_bot(assistant)
    with (assistant.folder / "bot/domain.yml").open("a", encoding="utf-8") as domain:
        domain.write(f"intents: {json.dumps(intents())}\nactions: {json.dumps(named_in_rules('action'))}\n")
    if own:
        (assistant.folder / "bot/data/nlu/own.yml").write_text(own, encoding="utf-8")
    _run(assistant, "train", assistant.model, "Training the assistant failed.")


def _copy_bot(assistant: Assistant) -> None:
    shutil.copytree(BOT, assistant.folder / "bot", ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)


def _run(assistant: Assistant, command: str, output: Path, problem: str) -> None:
    log = assistant.folder / f"{command}.log"
    with log.open("wb") as written:
        process = subprocess.Popen(
            assistant.command("-m", "bot", command),
            cwd=assistant.folder,
            env=assistant.variables(),
            stdin=subprocess.PIPE,
            stdout=written,
            stderr=written,
        )
    assert process.stdin
    with process.stdin as lifeline:
        lifeline.write(json.dumps({"output": str(output)}).encode() + b"\n")
        lifeline.flush()
        failed = process.wait()
    if failed or not output.exists():
        ending = "\n".join(log.read_text(errors="replace").strip().splitlines()[-8:])
        raise WhybotError(f"{problem} The end of {log}:\n{ending}")
