"""The trained assistant. It depends on `bot/` alone; never on a decider."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from whybot.console import step
from whybot.errors import WhybotError
from whybot.rasa.cache import BOT, cached, fingerprint, is_cached
from whybot.rasa.environment import rasa_python
from whybot.rasa.own_examples import own_examples
from whybot.rasa.rules import intents, named_in_rules

MODEL = "assistant.tar.gz"
ENCODER = "encoder"
_OURS_ALONE = "training"


@dataclass(frozen=True)
class Assistant:
    python: Path
    folder: Path
    """Holds the models, and a copy of `bot/`: the original may lie among packages that Rasa must not import."""
    examples: dict[str, list[str]] = field(default_factory=dict)
    """The operator's own questions, by their kind."""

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


def _contents(folder: Path) -> Iterator[bytes]:
    for path in sorted(folder.rglob("*")):
        place = path.relative_to(folder)
        if path.suffix in {".py", ".yml", ".txt", ".safetensors"} and place.parts[0] != _OURS_ALONE:
            yield place.as_posix().encode() + b"\0" + path.read_bytes()


def bot_fingerprint(folder: Path) -> str:
    return fingerprint([*_contents(folder), _encoder().encode()])


def is_trained() -> bool:
    return is_cached(f"assistant-{bot_fingerprint(BOT)}", intact=MODEL)


def trained_assistant(examples: Path | None = None) -> Assistant:
    """The assistant, with its environment and its models built if that has not been done yet."""
    own, python = own_examples(examples) if examples else {}, rasa_python()

    def build_encoder(folder: Path) -> None:
        _copy_bot(folder)
        (folder / ENCODER).mkdir()
        _run(Assistant(python, folder), "build", folder / ENCODER, "The parser's encoder could not be prepared.")

    def build(folder: Path) -> None:
        with step("Fetching the parser's encoder, and training Rasa's rules (once)"), ThreadPoolExecutor() as threads:
            training = threads.submit(_train, Assistant(python, folder))
            # It is kept apart, so that a change to the rules needs no network.
            key = bot_fingerprint(BOT / "encoder")
            built = cached(f"encoder-{key}", build_encoder, intact=f"{ENCODER}/heads.safetensors")
            shutil.copytree(built / ENCODER, folder / ENCODER)
            training.result()

    return Assistant(python, cached(f"assistant-{bot_fingerprint(BOT)}", build, intact=MODEL), own)


def _train(assistant: Assistant) -> None:
    _copy_bot(assistant.folder)
    with (assistant.folder / "bot/domain.yml").open("a", encoding="utf-8") as domain:
        domain.write(f"intents: {json.dumps(intents())}\nactions: {json.dumps(named_in_rules('action'))}\n")
    _run(assistant, "train", assistant.model, "Training the assistant failed.")


def _copy_bot(folder: Path) -> None:
    shutil.copytree(BOT, folder / "bot", ignore=shutil.ignore_patterns("__pycache__", _OURS_ALONE))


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
