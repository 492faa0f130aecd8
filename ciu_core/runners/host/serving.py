"""A model's process: it loads what it is sent, and then answers one call at a time until its input ends."""

from __future__ import annotations

import gc
import os
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ciu_core.errors import InputError, ModelError
from ciu_core.runners.base import Traits
from ciu_core.runners.host import wire
from ciu_core.runners.host.recipe import Recipe


class Loaded(NamedTuple):
    traits: Traits
    other_release: tuple[str, str] | None
    """The scikit-learn that saved the model and the one that is here, if they differ."""


class Failure(NamedTuple):
    error: Exception
    cause: str | None
    """The name of the model's own exception."""


class Host:
    def load(self, recipe: Recipe) -> Loaded:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            recipe.prepare_imports()
            runner = recipe.runner()
        self.run, self.forest, self.transform = runner.run, runner.forest, runner.transform
        self.found_modules = recipe.found_modules
        with suppress(ImportError):
            # A pool of processes would cost more than a few thousand rows do, and could not import stored modules.
            import_module("joblib").parallel_backend("threading", n_jobs=1)
        gc.enable()
        gc.freeze()
        notes: list[Any] = [one.message for one in caught if hasattr(one.message, "original_sklearn_version")]
        return Loaded(
            runner.traits, next(((n.original_sklearn_version, n.current_sklearn_version) for n in notes), None)
        )


def serve() -> None:
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a model prints must not pass for a reply, nor put people's details in the service's log.
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    with suppress(OSError):
        # If the machine runs out of memory, this is the process to lose.
        Path("/proc/self/oom_score_adj").write_text("1000")
    host = Host()
    while calls.peek(1):
        wire.send(replies, _answer(host, *wire.receive(calls)))
    os._exit(0)


def _answer(host: Host, method: str, *arguments: Any) -> Any:
    try:
        return getattr(host, method)(*arguments)
    except (InputError, ModelError) as error:
        return Failure(error, type(error.__cause__).__name__ if error.__cause__ else None)
    except Exception as error:
        return Failure(ModelError.raised(error), type(error).__name__)
