"""The client's background thread: it sends the spool in batches, and waits out whatever keeps it from doing so."""

import json
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import httpx

from whybot.errors import UnavailableError
from whybot.spool import Spool

logger = logging.getLogger("whybot")

GATHER_SECONDS, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.05, 0.5, 30.0
LARGEST_BATCH = 1000
# What says that a decision itself is at fault. Anything else, a wrong key included, may be put right later.
REFUSALS = (404, 409, 413, 422)


@dataclass(frozen=True)
class Rejection:
    decider: str
    decision: dict[str, Any]
    reason: str


class Sender:
    def __init__(
        self, url: str, key: str, folder: Path, on_rejected: Callable[[Rejection], object] | None, timeout: float
    ) -> None:
        self._http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=timeout)
        self._spool, self._on_rejected = Spool(folder), on_rejected
        self._writing = threading.Lock()
        self._has_news, self._hurry = threading.Event(), threading.Event()
        self._problem: str | None = None
        self._is_closed = False
        threading.Thread(target=self._run, name="whybot", daemon=True).start()

    def add(self, line: bytes) -> None:
        with self._writing:
            self._spool.add(line)
        self._has_news.set()

    def flush(self, timeout: float, *, patiently: bool = True) -> str | None:
        """What is in the way, if anything that was added before this call is still unsent when the time is up."""
        with self._writing:
            self._spool.seal()
            waiting = self._spool.unsent()
        deadline, self._problem = time.monotonic() + timeout, None
        self._has_news.set()
        self._hurry.set()
        while any(map(Path.exists, waiting)):
            if time.monotonic() > deadline or (self._problem and not patiently):
                return self._problem or "whybot has not answered yet"
            time.sleep(0.005)
        return None

    def close(self, timeout: float) -> None:
        if problem := self.flush(timeout, patiently=False):
            logger.warning("Decisions are left in %s for the next client to send: %s", self._spool.folder, problem)
        self._is_closed = True
        self._has_news.set()
        self._hurry.set()

    def _run(self) -> None:
        pause = GATHER_SECONDS
        while not self._is_closed:
            self._has_news.clear()
            self._hurry.clear()
            try:
                self._send_all()
            except (httpx.HTTPError, UnavailableError, OSError) as error:
                self._problem = str(error) or type(error).__name__
                pause = min(max(2 * pause, FIRST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
                logger.warning("Decisions wait in %s, to be sent again: %s", self._spool.folder, self._problem)
            else:
                pause = GATHER_SECONDS
                # Now and then, look for what another process left behind.
                self._has_news.wait(LONGEST_PAUSE_SECONDS)
            self._hurry.wait(pause)
        self._http.close()

    def _send_all(self) -> None:
        with self._writing:
            self._spool.seal()
            self._spool.unsent()
        for path in self._spool.files():
            with self._spool.taken(path) as lines:
                entries = filter(None, map(self._read, lines))
                for (decider, version), group in groupby(entries, key=lambda entry: entry[:2]):
                    decisions = [entry[2] for entry in group]
                    for first in range(0, len(decisions), LARGEST_BATCH):
                        self._send(decider, version, decisions[first : first + LARGEST_BATCH])

    def _read(self, line: bytes) -> Any:
        try:
            return json.loads(line)
        except ValueError:
            self._reject(Rejection("", {"line": line.decode(errors="replace")}, "it was damaged on disk"))
            return None

    def _send(self, decider: str, version: int | None, decisions: list[dict[str, Any]]) -> None:
        body = json.dumps({"decider": decider, "version": version, "decisions": decisions})
        response = self._http.post("api/decisions", content=body, headers={"Content-Type": "application/json"})
        try:
            reply = response.json()
        except ValueError:
            reply = None
        # A proxy's page, or another service at this address, neither stores a decision nor judges it.
        reply = reply if isinstance(reply, dict) else {}
        if response.is_success and "decision_ids" in reply:
            return
        reason = f"{response.status_code}: {reply.get('detail', 'not an answer of whybot')}"
        is_too_large = response.status_code == httpx.codes.REQUEST_ENTITY_TOO_LARGE
        if not is_too_large and (response.status_code not in REFUSALS or reply.get("detail") in (None, "Not Found")):
            raise UnavailableError(reason)
        if len(decisions) == 1:
            self._reject(Rejection(decider, decisions[0], reason))
            return
        # A batch is refused whole, so halve it until the ones at fault stand alone.
        for half in (decisions[: len(decisions) // 2], decisions[len(decisions) // 2 :]):
            self._send(decider, version, half)

    def _reject(self, rejection: Rejection) -> None:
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
