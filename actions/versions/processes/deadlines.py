"""Work that waits on an operator's model, which may be slow or may never return."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Thread
from time import monotonic
from typing import TypeVar

from ciu_core.errors import ModelAwayError

Made = TypeVar("Made")


class LateError(ModelAwayError):
    """The model did not answer in time."""


@dataclass(frozen=True)
class Deadline:
    seconds: float
    started: float = field(default_factory=monotonic)

    @property
    def left(self) -> float:
        return self.started + self.seconds - monotonic()

    def missed(self) -> LateError:
        return LateError(f"the model did not answer within {self.seconds:g} s")


_deadline: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


def deadline() -> Deadline | None:
    """That of the work on this thread. If it has passed, nobody is waiting any more, so this ends the work."""
    if (current := _deadline.get()) and current.left <= 0:
        raise current.missed()
    return current


def in_background(work: Callable[[], Made], until: Deadline | None = None) -> Future[Made]:
    future: Future[Made] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        _deadline.set(until)
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    # Not from a pool, which one stuck model's questions would use up; a daemon, so that it does not hold up a stop.
    Thread(target=run, daemon=True).start()
    return future


async def within(seconds: float, work: Callable[[], Made]) -> Made:
    """The result of the work, from a thread of its own; or `LateError`, and the work ends at its next model call."""
    until = Deadline(seconds)
    try:
        async with asyncio.timeout(seconds) as limit:
            return await asyncio.wrap_future(in_background(work, until))
    except TimeoutError:
        if not limit.expired():
            raise
    raise until.missed()
