"""Logging decisions from the operator's application, over HTTP, without holding it up."""

import atexit
import hashlib
import json
import math
import os
import threading
import uuid
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any, Self

from platformdirs import user_state_path

from whybot.client.sender import Rejection, Sender
from whybot.errors import WhybotError

CLOSING_SECONDS = 5


class Client:
    """Records decisions in a whybot. Threads can share one, and it survives a fork.

    >>> Client("http://127.0.0.1:8000", key).record("loans", {"income": 41000}, decision_id="1042")

    `spool` is the folder in which decisions wait. `on_rejected` is called, on another thread, for each that whybot
    refuses; those are also logged as errors, and kept in the spool's `rejected.jsonl`.
    """

    def __init__(
        self,
        url: str,
        key: str,
        *,
        spool: str | Path | None = None,
        on_rejected: Callable[[Rejection], object] | None = None,
        timeout: float = 30,
    ) -> None:
        key = key.strip()
        if not (key.isascii() and key.isprintable() and key):
            # Left to the HTTP library, the error would quote the key.
            raise WhybotError("the key is empty, or has characters that no key of whybot's has")
        # By address and not by key, so that what waits is still sent after the key has been replaced.
        home = Path(spool) if spool else user_state_path("whybot") / "spool"
        self._folder = home.absolute() / hashlib.sha256(url.rstrip("/").encode()).hexdigest()[:16]
        self._settings = (url, key, self._folder, on_rejected, timeout)
        self._senders: dict[int, Sender] = {}
        self._starting = threading.Lock()
        self._sender()

    def _sender(self) -> Sender:
        """A forked process has none of its parent's threads, and must not use its connections."""
        if (sender := self._senders.get(os.getpid())) is None:
            with self._starting:
                if (sender := self._senders.get(os.getpid())) is None:
                    sender = self._senders[os.getpid()] = Sender(*self._settings)
                    atexit.register(self.close)
        return sender

    def record(
        self,
        decider: str,
        inputs: Mapping[str, Any],
        *,
        decision_id: str | int | None = None,
        subject_id: str | int | None = None,
        decided_at: date | str | None = None,
        decision: Any = None,
        score: float | Mapping[Any, float] | None = None,
        decided_by: str | None = None,
        goal: str | None = None,
        trigger: str | None = None,
        amends: str | int | None = None,
        version: int | None = None,
    ) -> str:
        """Put one decision in the spool, from where it is sent, and give its id.

        Without an id it gets a random one, so that it is logged once however often it has to be sent. `score` is what
        the model gave: one number, or one for each class by name.
        """
        details = {"decision_id": decision_id, "subject_id": subject_id, "decided_at": decided_at, "decision": decision}
        details |= {"decided_by": decided_by, "goal": goal, "trigger": trigger, "amends": amends}
        record = {name: _plain(value) for name, value in details.items()}
        if record["decision_id"] is None:
            record["decision_id"] = uuid.uuid4().hex
        record["inputs"] = {str(name): _plain(value) for name, value in inputs.items()}
        if (reported := _score(score)) is not None:
            record["score"] = reported
        try:
            self._sender().add(json.dumps([decider, _plain(version), record]).encode())
        except (TypeError, OSError) as error:
            raise WhybotError(f"the decision could not be recorded: {error}") from error
        return str(record["decision_id"])

    def flush(self, timeout: float = 30) -> None:
        """Wait until whybot has stored or rejected all that was recorded. If time runs out, raise; nothing is lost."""
        if problem := self._sender().flush(timeout):
            raise WhybotError(f"some decisions are still waiting in {self._folder}: {problem}")

    def close(self) -> None:
        """Send what can be sent in a few seconds. The rest waits for the next client with this address and spool."""
        atexit.unregister(self.close)
        if sender := self._senders.pop(os.getpid(), None):
            sender.close(CLOSING_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _score(score: Any) -> Any:
    if hasattr(score, "items"):
        return {str(_plain(name)): _score(value) for name, value in score.items()}
    if hasattr(score, "__len__") and getattr(score, "size", None) != 1 and not isinstance(score, str):
        raise WhybotError("score: expected one number, or one for each class by name, as in dict(zip(classes, scores))")
    return _plain(score)


def _plain(value: Any) -> Any:
    """NumPy and pandas scalars as JSON takes them, without importing either."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if type(value).__name__ == "datetime64":
        return None if str(value) == "NaT" else str(value.astype("datetime64[us]"))
    if isinstance(value, date):
        return value.isoformat()
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and math.isnan(value) else value
