"""Rasa as whybot's child process: `python -m bot build`, `train` and `serve`.

The parent writes one line of JSON settings to standard input and keeps the pipe open. When the pipe closes, however the
parent ended, this process ends too.
"""

import gc
import json
import logging
import os
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def build(output: str) -> None:
    from bot.encoder import building, pretrained

    logging.disable(logging.WARNING)
    try:
        building.build(pretrained.fetch(), Path(output))
    except pretrained.EncoderError as error:
        sys.exit(str(error))


def _hush_rasa() -> None:
    from rasa.utils.log_utils import configure_structlog

    # Left alone, Rasa's structured log prints every message that it parses.
    configure_structlog(logging.ERROR)


def train(output: str) -> None:
    _hush_rasa()
    from rasa.model_training import train as rasa_train

    target = Path(output)
    name = target.name.removesuffix(".tar.gz")
    files = [str(FOLDER / part) for part in ("domain.yml", "config.yml", "data")]
    sys.exit(rasa_train(*files, output=str(target.parent), fixed_model_name=name).code)


class _Unquoting(logging.Formatter):
    """Says where something went wrong, and no more: Rasa's messages and exceptions quote what people asked."""

    def format(self, record: logging.LogRecord) -> str:
        kind, _, trace = record.exc_info or (None, None, None)
        where = f"{self.formatTime(record)} {record.levelname} {record.pathname}:{record.lineno}"
        return "".join([where, f" {kind.__name__}\n" if kind else "", *traceback.format_tb(trace)]).rstrip()


def serve(model: str, secret: str, actions_url: str, actions_secret: str, examples: dict[str, list[str]]) -> None:
    # One sentence gains nothing from a second thread, which would spin on the core that the actions need.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.disable()
    _hush_rasa()
    from rasa.core.agent import Agent
    from rasa.core.run import configure_app

    from bot.channel import WhybotChannel
    from bot.endpoint import ActionEndpoint
    from bot.shelf import SHELF
    from bot.store import TurnStore

    SHELF.examples = examples
    store = TurnStore()
    actions = ActionEndpoint(actions_url, headers={"Authorization": f"Bearer {actions_secret}"})
    app = configure_app([WhybotChannel(secret, store)], enable_api=False)
    # `rasa run` would log a model that fails to load, and serve on without it.
    app.ctx.agent = Agent.load(model, tracker_store=store, action_endpoint=actions)
    logging.getLogger().handlers[0].setFormatter(_Unquoting())
    listener = socket.create_server(("127.0.0.1", 0))

    async def announce(*_: Any) -> None:
        print(f"port={listener.getsockname()[1]}", flush=True)

    app.register_listener(announce, "after_server_start")
    for name in ("sanic.root", "sanic.error"):
        logging.getLogger(name).handlers.clear()
    # What is loaded by now stays, and the collector need not go through it again.
    gc.freeze()
    gc.enable()
    app.run(sock=listener, access_log=False, motd=False)


def _end_with_parent() -> None:
    # Unbuffered, because a daemon thread that holds the lock of sys.stdin aborts the interpreter's exit.
    while os.read(0, 1024):
        pass
    os._exit(1)


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    logging.basicConfig(level=logging.WARNING)
    commands: dict[str, Callable[..., None]] = {"build": build, "train": train, "serve": serve}
    commands[sys.argv[1]](**settings)


if __name__ == "__main__":
    main()
