"""The baseline: Rasa's default pipeline and policies on whybot's training text, and an action that does nothing."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx
from ruamel.yaml import YAML
from uv import find_uv_bin

from bot.training import corpus
from bot.training.check import filled
from whybot.rasa.assistant import Assistant
from whybot.rasa.environment import rasa_python
from whybot.rasa.rules import intents

# What installing Rasa gives. whybot's environment holds an older release, which is faster.
STOCK_JSONSCHEMA = "jsonschema==4.17.3"
ACTION = """
from rasa_sdk import Action

class Nothing(Action):
    def name(self):
        return "action_nothing"

    async def run(self, dispatcher, tracker, domain):
        return []
"""


@dataclass(frozen=True)
class Running:
    url: str
    start_seconds: float


def _start(folder: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    variables = Assistant.variables() | {"PYTHONPATH": str(folder / "packages"), "SANIC_HOST": "127.0.0.1"}
    with (folder / "output.log").open("ab") as log:
        command = [rasa_python(), "-W", "ignore", "-m", *arguments]
        return subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)


def write_examples(path: Path) -> None:
    """Each line of the parser's training text that asks one thing, filled once."""
    text, random = corpus.load(), Random(0)
    examples: dict[str, list[dict[str, str]]] = {}
    for line in text.lines:
        pieces = filled(line, text, text.deciders, random)
        if sum(bool(one.opens) for one in pieces) == 1:
            words = " ".join("".join(one.text for one in pieces).split())
            examples.setdefault(line.heading.kind, []).append({"text": words})
    path.parent.mkdir(parents=True, exist_ok=True)
    yaml = YAML(typ="safe")
    yaml.default_flow_style = False
    yaml.dump({"version": "3.1", "nlu": [{"intent": kind, "examples": ones} for kind, ones in examples.items()]}, path)


def train(folder: Path) -> None:
    """It takes about an hour on two cores, so a folder that already holds the bot is left as it is."""
    if (folder / "models/stock.tar.gz").exists():
        return
    write_examples(folder / "data/nlu.yml")
    yaml = YAML(typ="safe")
    steps = {name: [{"intent": name}, {"action": "action_nothing"}] for name in [*intents(), "nlu_fallback"]}
    files = {
        "config.yml": {"recipe": "default.v1", "assistant_id": "stock", "language": "en"},
        "domain.yml": {"intents": intents(), "actions": ["action_nothing"]},
        "data/rules.yml": {"rules": [{"rule": name, "steps": one} for name, one in steps.items()]},
        "data/stories.yml": {"stories": [{"story": name, "steps": one} for name, one in steps.items()]},
    }
    for name, content in files.items():
        yaml.dump({"version": "3.1", **content}, folder / name)
    (folder / "actions.py").write_text(ACTION)
    install = ["pip", "install", "--quiet", "--python", rasa_python(), "--target", folder / "packages"]
    subprocess.run([find_uv_bin(), *install, STOCK_JSONSCHEMA], check=True)
    if _start(folder, "rasa", "train", "--fixed-model-name", "stock").wait():
        sys.exit(f"Training the stock bot failed; see {folder / 'output.log'}")


def _free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@contextmanager
def running(folder: Path) -> Iterator[Running]:
    port, actions = _free_port(), _free_port()
    (folder / "endpoints.yml").write_text(f"action_endpoint: {{url: 'http://127.0.0.1:{actions}/webhook'}}\n")
    (folder / "credentials.yml").write_text("rest:\n")
    url, started = f"http://127.0.0.1:{port}/webhooks/rest/webhook", time.perf_counter()
    commands = [
        ["rasa_sdk", "--actions", "actions", "--port", actions],
        ["rasa", "run", "--interface", "127.0.0.1", "--port", port, "--model", "models/stock.tar.gz"],
    ]
    with ExitStack() as stack:
        for command in commands:
            process = stack.enter_context(_start(folder, *command))
            stack.callback(process.terminate)
        while process.poll() is None:
            with suppress(httpx.TransportError):
                httpx.post(url, json={"sender": "first", "message": "hello"}, timeout=120, trust_env=False)
                yield Running(url, time.perf_counter() - started)
                return
            time.sleep(0.1)
        sys.exit(f"The stock bot did not start; see {folder / 'output.log'}")
