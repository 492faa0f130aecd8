"""Rasa's own Python environment. Rasa 3.6 needs Python 3.10 and libraries too old for an operator's model."""

import os
import subprocess
from pathlib import Path

from uv import find_uv_bin

from whybot.console import step
from whybot.errors import WhybotError
from whybot.rasa.cache import BOT, cached, fingerprint

LOCK_FILE = BOT / "environment" / "requirements.txt"
_PYTHON = "venv/Scripts/python.exe" if os.name == "nt" else "venv/bin/python"

_NO_PYTHON = """\
Rasa needs Python 3.10, and {problem}.
Install one (`uv python install 3.10`, `pyenv install 3.10`, or your system's package), or point at one:
  export WHYBOT_RASA_PYTHON=/path/to/python3.10
{detail}"""


def rasa_python() -> Path:
    """The interpreter of Rasa's environment, which is built on first use."""
    return cached(f"rasa-{fingerprint([LOCK_FILE.read_bytes()])}", _build, intact=_PYTHON) / _PYTHON


def _build(folder: Path) -> None:
    with step("Building Rasa's environment (first use only; about 1.7 GB)"):
        _create(folder)
        synced = _uv(folder, "pip", "sync", "--compile-bytecode", "--python", _PYTHON, str(LOCK_FILE))
        if synced.returncode:
            raise WhybotError(f"Rasa's packages could not be installed:\n{synced.stderr.strip()[-2000:]}")


def _create(folder: Path) -> None:
    chosen = os.environ.get("WHYBOT_RASA_PYTHON")
    if chosen and os.sep in chosen:
        chosen = str(Path(chosen).expanduser().absolute())
    created = _uv(folder, "venv", "--no-project", "--python", chosen or "3.10", "venv")
    if created.returncode:
        problem = f"WHYBOT_RASA_PYTHON={chosen} cannot be run" if chosen else "none was found or could be downloaded"
        raise WhybotError(_NO_PYTHON.format(problem=problem, detail=created.stderr.strip()))
    version = subprocess.run([folder / _PYTHON, "--version"], capture_output=True, text=True).stdout.strip()
    if not version.startswith("Python 3.10."):
        raise WhybotError(_NO_PYTHON.format(problem=f"WHYBOT_RASA_PYTHON={chosen} is {version}", detail="").strip())


def _uv(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    # pyenv's python3.10 runs only when it is the selected version. Working in the cache keeps uv clear of the
    # settings of whatever project the operator is in.
    environment = {**os.environ, "PYENV_VERSION": "3.10"}
    return subprocess.run([find_uv_bin(), *arguments], cwd=folder, env=environment, capture_output=True, text=True)
