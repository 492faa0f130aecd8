"""whybot as an operator runs it: its commands and its server, each in a process of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from whybot.home import Home

WHYBOT = [sys.executable, "-m", "whybot"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def _variables(folder: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("WHYBOT_", "SLACK_"))}
    cache = {"WHYBOT_CACHE": os.environ.get("WHYBOT_CACHE", "")}
    return kept | cache | {"WHYBOT_HOME": str(folder / "home")}


def run(folder: Path, *command: object, typed: str = "") -> Cost:
    """In the folder, on the home that is within it."""
    started, peak = time.perf_counter(), 0
    (folder / "typed").write_text(typed)
    with (folder / "typed").open() as keys, (folder / "printed").open("w") as printed:
        arguments = {"cwd": folder, "env": _variables(folder), "stdin": keys, "stdout": printed, "stderr": printed}
        process = psutil.Popen(list(map(str, command)), **arguments)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children())))
            time.sleep(0.02)
    if process.returncode:
        sys.exit(f"{command} failed:\n{(folder / 'printed').read_text()}")
    return Cost(time.perf_counter() - started, peak / 2**20)


def whybot(folder: Path, *arguments: object, typed: str = "") -> Cost:
    return run(folder, *WHYBOT, *arguments, typed=typed)


@dataclass(frozen=True)
class Server:
    home: Home
    process: psutil.Popen
    start_seconds: float

    @property
    def megabytes(self) -> list[float]:
        """whybot's, its models' and Rasa's."""
        children = self.process.children()
        rasa = [one for one in children if "bot" in one.cmdline()]
        groups = ([self.process], [one for one in children if one not in rasa], rasa)
        return [sum(one.memory_info().rss for one in group) / 2**20 for group in groups]


@contextmanager
def serving(folder: Path, program: Sequence[str] = WHYBOT) -> Iterator[Server]:
    started = time.perf_counter()
    with (folder / "served").open("w") as log:
        command = [*program, "serve", "--port", "0"]
        with psutil.Popen(command, env=_variables(folder), stdout=subprocess.PIPE, stderr=log) as process:
            try:
                if not process.stdout.readline():
                    sys.exit((folder / "served").read_text())
                yield Server(Home(folder / "home"), process, time.perf_counter() - started)
            finally:
                process.terminate()
