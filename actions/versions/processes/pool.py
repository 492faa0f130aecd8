"""Every model's processes: started when they are needed, and ended when they hang, swell or are idle in the way."""

import atexit
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Condition, Thread
from time import monotonic, sleep
from typing import Any

import psutil

from actions.versions.processes.deadlines import Deadline, deadline
from actions.versions.processes.model_process import CrashError, ModelProcess
from ciu_core import ModelError
from ciu_core.errors import ModelAwayError
from ciu_core.runners.host.recipe import Recipe
from ciu_core.runners.host.serving import Loaded

SHARE_OF_MEMORY = 1 / 2
WATCH_SECONDS = 0.05
LONGEST_LOAD_SECONDS = 300
# A call that takes this long holds up no other: they get a spare process, which goes when it has been idle a while.
STALL_SECONDS, SPARE_SECONDS, MOST_COPIES = 1, 60, 3


@dataclass(frozen=True)
class Hosted:
    """Versions that have the same model, on the same Python, share its processes."""

    identity: Hashable
    python: str | None
    recipe: Callable[[], Recipe] = field(compare=False)


@dataclass(eq=False)
class _Worker:
    model: Hosted
    process: ModelProcess
    loaded: Loaded | None = None
    is_taken: bool = True
    since: float = field(default_factory=monotonic)
    """When it was last taken or given back."""
    due: Deadline | None = None
    memory: int = 0


class Pool:
    def __init__(self) -> None:
        self.limit(20, None)
        self._workers: list[_Worker] = []
        self._changed = Condition()
        self._is_watched = False
        atexit.register(self.close)

    def limit(self, timeout: float, megabytes: int | None) -> None:
        """The seconds that a question has, and the memory of all the processes together."""
        self.timeout = timeout
        self.budget = megabytes * 2**20 if megabytes else int(SHARE_OF_MEMORY * psutil.virtual_memory().total)

    def loaded(self, model: Hosted) -> Loaded:
        return self._use(model, lambda worker: worker.loaded)  # type: ignore[no-any-return]

    def call(self, model: Hosted, method: str, *arguments: Any, rows: int = 0) -> Any:
        def work(worker: _Worker) -> Any:
            until = deadline()
            # A call that began late may be sound, and is given a while to finish, which is cheaper than a new start.
            worker.due = Deadline(
                round(max(until.left, until.seconds / 2), 1) if until else self.timeout * (5 + rows / 200)
            )
            return worker.process.call(method, *arguments)

        return self._use(model, work)

    def close(self) -> None:
        with self._changed:
            for worker in list(self._workers):
                self._end(worker, ModelAwayError("the model was stopped, as whybot is stopping"))

    def _use(self, model: Hosted, work: Callable[[_Worker], Any]) -> Any:
        worker = self._take(model)
        try:
            if worker.loaded is None:
                # This outlasts the question if it must, so that the model is there for the next.
                worker.due = Deadline(LONGEST_LOAD_SECONDS)
                worker.loaded = worker.process.call("load", model.recipe())
                worker.since = monotonic()
            return work(worker)
        finally:
            with self._changed:
                worker.is_taken, worker.due, worker.since = False, None, monotonic()
                if worker.loaded is None or worker.process.has_ended:
                    self._end(worker)
                self._changed.notify_all()

    def _take(self, model: Hosted) -> _Worker:
        with self._changed:
            while True:
                deadline()
                own = [one for one in self._workers if one.model == model]
                if idle := next((one for one in own if not one.is_taken), None):
                    if not idle.process.is_alive:
                        self._end(idle)
                        continue
                    idle.is_taken, idle.since = True, monotonic()
                    return idle
                are_stalled = all(one.loaded and monotonic() > one.since + STALL_SECONDS for one in own)
                has_room = own and self._taken_memory + min(one.memory for one in own) <= self.budget
                if not own or (are_stalled and len(own) < MOST_COPIES and has_room):
                    self._workers.append(_Worker(model, ModelProcess(model.python)))
                    if not self._is_watched:
                        self._is_watched = True
                        Thread(target=self._watch, daemon=True).start()
                    return self._workers[-1]
                self._changed.wait(STALL_SECONDS / 4)

    @property
    def _taken_memory(self) -> int:
        return sum(one.memory for one in self._workers if one.is_taken)

    def _end(self, worker: _Worker, fate: ModelError | None = None) -> None:
        """Whoever has it finds it ended, and gives it back."""
        worker.process.end(fate)
        worker.memory = 0
        if not worker.is_taken:
            self._workers.remove(worker)
            worker.process.close()

    def _watch(self) -> None:
        looked = -math.inf
        while True:
            sleep(WATCH_SECONDS)
            with self._changed:
                looked, before = monotonic(), looked
                for worker in list(self._workers):
                    self._look_at(worker, before)
                self._keep_to_budget()
                self._is_watched = bool(self._workers)
                if not self._is_watched:
                    return

    def _look_at(self, worker: _Worker, before: float) -> None:
        if worker.is_taken or worker.since >= before:
            worker.memory = worker.process.memory
        if (due := worker.due) and due.left <= 0:
            self._end(worker, due.missed())
        elif worker.is_taken:
            # A child of its own could keep the pipe open, and the caller waiting.
            if not worker.memory and not worker.process.is_alive:
                self._end(worker)
        elif monotonic() > worker.since + SPARE_SECONDS and worker is not self._first(worker.model):
            self._end(worker)

    def _first(self, model: Hosted) -> _Worker:
        return next(one for one in self._workers if one.model == model)

    def _keep_to_budget(self) -> None:
        while sum(one.memory for one in self._workers) > self.budget:
            if self._taken_memory > self.budget:
                limit = f"{self.budget / 2**20:,.0f} MB"
                fate = CrashError(f"the model outgrew the {limit} that models may take together (WHYBOT_MODEL_MEMORY)")
                self._end(max((one for one in self._workers if one.is_taken), key=lambda one: one.memory), fate)
            else:
                self._end(min((one for one in self._workers if not one.is_taken), key=lambda one: one.since))


POOL = Pool()
"""There is one, as the memory is the machine's."""
