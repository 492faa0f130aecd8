"""The client's background threads: they send each decider's decisions apart, and wait out whatever is in the way."""

import json
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import httpx

from whybot.client.delivery import Delivery, Failure, Rejection
from whybot.client.spool import MIXED, Spool, queue_of
from whybot.errors import UnavailableError

__all__ = ["Rejection", "Sender"]

logger = logging.getLogger("whybot")

GATHER_SECONDS, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.05, 0.5, 30.0
# Deciders go one after another, unless one takes longer than this.
SLOW_SECONDS = 1.0
# A process that was suspended while it sent a queue is waited for this long.
LONGEST_TURN_SECONDS = 60.0
# What says that a decision itself is at fault. Anything else, a wrong key included, may be put right later.
REFUSALS = (404, 409, 413, 422)
# What every decision would get alike.
CLOSED_DOORS = (401, 429)


@dataclass
class _Queue:
    """How it stands with one decider's decisions."""

    seen: set[Path] = field(default_factory=set)
    problem: str | None = None
    pause: float = 0.0
    retry_at: float = 0.0
    kept_out_since: float | None = None
    is_busy: bool = False
    is_hurried: bool = False
    is_down: bool = False
    """New decisions wait for the pause to end, too."""
    is_doubtful: bool = False
    """The last pass sent nothing, so what failed may be sound, and goes before anything new."""

    @property
    def is_due(self) -> bool:
        return self.is_hurried or time.monotonic() >= self.retry_at

    def has_work(self, files: list[Path]) -> bool:
        return not self.is_busy and (self.is_due or not (self.is_down or self.seen.issuperset(files)))

    @property
    def is_stuck(self) -> bool:
        return not self.is_hurried and not self.is_busy and bool(self.problem)


class Sender:
    def __init__(
        self, url: str, key: str, folder: Path, on_rejected: Callable[[Rejection], object] | None, timeout: float
    ) -> None:
        self._http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=timeout)
        self._spool, self._on_rejected = Spool(folder), on_rejected
        self._queues: dict[str, _Queue] = {}
        self._left_behind = set(self._spool.queues())
        """The queues that were there at the start, until each has been tried."""
        self._rejecting = threading.Lock()
        self._has_news, self._hurry = threading.Event(), threading.Event()
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="whybot", daemon=True)
        self._thread.start()

    def add(self, line: bytes) -> None:
        self._spool.add(line)
        self._has_news.set()

    def flush(self, timeout: float, *, patiently: bool = True) -> str | None:
        """What is in the way, if anything that was added before this call is still unsent when the time is up."""
        waiting, deadline = self._spool.seal_all(), time.monotonic() + timeout
        for name in {*self._queues.copy(), *map(queue_of, waiting)}:
            self._queues.setdefault(name, _Queue()).is_hurried = True
        self._has_news.set()
        self._hurry.set()
        while waiting := set(filter(Path.exists, waiting)):
            queues = [self._queues[name] for name in sorted(set(map(queue_of, waiting)))]
            if time.monotonic() > deadline or (not patiently and all(one.is_stuck for one in queues)):
                return "; ".join(dict.fromkeys(one.problem or "whybot has not answered yet" for one in queues))
            time.sleep(0.005)
        # What earlier clients left gets its chance too, but is not this one's to answer for.
        while self._left_behind and time.monotonic() < deadline:
            time.sleep(0.005)
        return None

    def close(self, timeout: float) -> None:
        if problem := self.flush(timeout, patiently=False):
            logger.warning("Decisions are left in %s for the next client to send: %s", self._spool.folder, problem)
        self._is_closed = True
        self._has_news.set()
        self._hurry.set()
        # Long enough to let go of its locks.
        self._thread.join(GATHER_SECONDS)

    def _run(self) -> None:
        while not self._is_closed:
            self._has_news.clear()
            self._hurry.clear()
            # Now and then, look for what another process left behind.
            wake_at = time.monotonic() + LONGEST_PAUSE_SECONDS
            try:
                for name, files in self._listed().items():
                    queue = self._queues.setdefault(name, _Queue())
                    if queue.has_work(files):
                        self._start(name, queue)
                    wake_at = wake_at if queue.is_busy else min(wake_at, queue.retry_at)
            except OSError as error:
                logger.warning("Decisions wait in %s, which cannot be worked on: %s", self._spool.folder, error)
                self._hurry.wait(LONGEST_PAUSE_SECONDS)
                continue
            self._has_news.wait(wake_at - time.monotonic())
            self._hurry.wait(GATHER_SECONDS)
        while any(queue.is_busy for queue in self._queues.copy().values()):
            time.sleep(0.005)
        self._http.close()

    def _listed(self) -> dict[str, list[Path]]:
        queues = self._spool.queues()
        if MIXED in queues:
            with self._spool.turn(MIXED) as is_free:
                # Later files wait too, as they could overtake what is in these.
                if self._must_wait(self._queues.setdefault(MIXED, _Queue()), is_free):
                    self._has_news.set()
                    return {}
                for path in queues[MIXED]:
                    self._spool.split(path)
            queues = self._spool.queues()
        if MIXED in self._left_behind:
            self._left_behind.update(queues)
        self._left_behind.intersection_update(set(queues) - {MIXED})
        return {name: files for name, files in queues.items() if name != MIXED}

    def _must_wait(self, queue: _Queue, is_free: bool) -> bool:
        queue.kept_out_since = None if is_free else queue.kept_out_since or time.monotonic()
        return queue.kept_out_since is not None and time.monotonic() < queue.kept_out_since + LONGEST_TURN_SECONDS

    def _start(self, name: str, queue: _Queue) -> None:
        queue.is_busy = True
        thread = threading.Thread(target=self._work, args=(name, queue), name="whybot", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            # Python 3.12 starts no thread once the program is ending.
            thread.run()
        else:
            thread.join(0 if queue.problem else SLOW_SECONDS)

    def _work(self, name: str, queue: _Queue) -> None:
        try:
            with self._spool.turn(name) as is_free:
                if not self._must_wait(queue, is_free):
                    self._deliver(name, queue)
        except Exception as error:
            queue.is_hurried, queue.is_down = False, True
            self._pause(queue, str(error))
        finally:
            queue.is_busy = False
            self._left_behind.discard(name)
            self._has_news.set()

    def _deliver(self, name: str, queue: _Queue) -> None:
        retries = queue.is_due or queue.is_doubtful
        # What a flush sealed is there before it asks for hurry, and so before this list.
        queue.is_hurried = False
        files = self._spool.queues().get(name, [])
        self._spool.seal(name)
        delivery = Delivery(self._spool, files, self._post, self._reject, retries=retries)
        queue.seen, queue.is_down = set(files), True
        try:
            delivery.run()
        except UnavailableError as error:
            delivery.problem = str(error)
        else:
            queue.is_down = delivery.misses > 0
        queue.is_doubtful = bool(delivery.problem) and not delivery.has_sent
        if not delivery.problem:
            queue.problem, queue.pause, queue.retry_at = None, 0.0, time.monotonic() + LONGEST_PAUSE_SECONDS
        elif retries or queue.is_down or not queue.problem:
            # While decisions get through, the next ones are not kept waiting long.
            queue.pause = 0.0 if queue.is_down and delivery.has_sent else queue.pause
            self._pause(queue, delivery.problem)

    def _pause(self, queue: _Queue, problem: str) -> None:
        queue.pause = min(max(2 * queue.pause, FIRST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
        queue.problem, queue.retry_at = problem, time.monotonic() + queue.pause
        if not self._is_closed:
            logger.warning("Decisions wait in %s, to be sent again: %s", self._spool.folder, problem)

    def _post(self, decider: str, version: int | None, decisions: list[dict[str, Any]]) -> Failure | None:
        if self._is_closed:
            raise UnavailableError("the client is closed")
        body = json.dumps({"decider": decider, "version": version, "decisions": decisions})
        try:
            response = self._http.post("api/decisions", content=body, headers={"Content-Type": "application/json"})
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol) as error:
            raise UnavailableError(str(error) or type(error).__name__) from error
        except httpx.HTTPError as error:
            return Failure(f"{decider}: {str(error) or type(error).__name__}")
        try:
            reply = response.json()
        except ValueError:
            reply = None
        # A proxy's page, or another service at this address, neither stores a decision nor judges it.
        reply = reply if isinstance(reply, dict) else {}
        if response.is_success and "decision_ids" in reply:
            return None
        reason = f"{response.status_code}: {reply.get('detail', 'not an answer of whybot')}"
        if response.status_code in CLOSED_DOORS:
            raise UnavailableError(reason)
        if response.status_code in REFUSALS and reply.get("detail") not in (None, "Not Found"):
            return Failure(reason, is_refusal=True)
        return Failure(f"{decider}: {reason}")

    def _reject(self, rejection: Rejection) -> None:
        with self._rejecting:
            path = self._spool.reject(json.dumps(asdict(rejection)).encode())
            # The reason can quote a value, so it goes to the file and not to the application's log.
            logger.error(
                "whybot rejected decision %s; %s has it, with the reason", rejection.decision.get("decision_id"), path
            )
            try:
                if self._on_rejected:
                    self._on_rejected(rejection)
            except Exception:
                logger.exception("on_rejected failed")
