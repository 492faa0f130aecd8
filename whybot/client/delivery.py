"""One pass through a decider's part of the client's spool: in order, but around a decision that keeps failing."""

import json
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from whybot.client.spool import Spool, queue_of, read
from whybot.errors import UnavailableError

LARGEST_BATCH = 1000
# For this long, a failure is taken to be the decider's, and no later decision goes first.
PATIENCE_SECONDS = 5.0
# A slow failure gets more: the decider is likely to come back just while a later decision is being tried.
PATIENCE_PER_SECOND, MOST_EXTRA_SECONDS = 20, 120
# When this many more fail in a row, it is the decider's after all.
MOST_MISSES = 10


@dataclass(frozen=True)
class Rejection:
    decider: str
    decision: dict[str, Any]
    reason: str


@dataclass(frozen=True)
class Failure:
    reason: str
    is_refusal: bool = False
    """whybot said that a decision itself is at fault."""


Post = Callable[[str, int | None, list[dict[str, Any]]], Failure | None]
"""Raises `UnavailableError` if no other decision would fare better."""


@dataclass
class _Entry:
    line: bytes
    decider: str
    version: int | None
    decision: dict[str, Any]
    failed: list[float]
    """When patience with it ends, and when it last failed. Its line keeps them, as a client may live only a moment."""
    was_refused: bool = False

    @classmethod
    def of(cls, line: bytes) -> "_Entry | None":
        try:
            decider, version, decision, *failed = json.loads(line)
            return cls(line, decider, version, {**decision}, list(map(float, failed)))
        except (ValueError, TypeError):
            return None

    @property
    def id(self) -> str:
        return str(self.decision.get("decision_id"))

    @property
    def amends(self) -> str | None:
        return None if self.decision.get("amends") is None else str(self.decision["amends"])

    @property
    def keeps_failing(self) -> bool:
        return bool(self.failed) and self.failed[-1] >= self.failed[0]

    def fail(self, seconds: float) -> None:
        now, patience = time.time(), PATIENCE_SECONDS + min(PATIENCE_PER_SECOND * seconds, MOST_EXTRA_SECONDS)
        self.failed = [self.failed[0] if self.failed else now + patience, now]
        self.line = json.dumps([self.decider, self.version, self.decision, *self.failed]).encode()


class Delivery:
    """A pass that `retries` sends what has failed for as long as that works, and the one that has waited longest."""

    def __init__(
        self, spool: Spool, files: list[Path], post: Post, reject: Callable[[Rejection], None], *, retries: bool
    ) -> None:
        self._spool, self._files, self._post, self._reject, self._retries = spool, files, post, reject, retries
        self.problem: str | None = None
        self.has_sent = False
        self.misses = 0
        """How many decisions have failed for the first time since one was taken."""
        self._may_go_back = True

    def run(self) -> None:
        """Raises `UnavailableError` if it cannot get to the end."""
        while not self._reaches_the_end():
            self._may_go_back = False

    def _reaches_the_end(self) -> bool:
        self._held: set[str | None] = set()
        self._size, self._is_passing, self._has_overtaken = LARGEST_BATCH, self._retries, False
        self._longest_ago = self._earliest_failure() if self._retries else 0.0
        self.problem = None
        for path in self._files:
            with self._spool.taken(path) as lines:
                todo, kept = deque(filter(None, map(self._read, lines))), list[_Entry]()
                try:
                    if not self._send(path, todo, kept):
                        return False
                finally:
                    lines[:] = [one.line for one in chain(kept, todo)]
        return True

    def _earliest_failure(self) -> float:
        times, untried = list[float](), 0
        for entry in _entries(chain.from_iterable(map(read, self._files))):
            times += entry.failed[-1:]
            # Those that have failed come first, and a long outage leaves very many behind them.
            if (untried := untried + (not entry.failed)) > LARGEST_BATCH:
                break
        # The first is tried in any case.
        return min(times[1:], default=0.0)

    def _read(self, line: bytes) -> _Entry | None:
        if (entry := _Entry.of(line)) is None:
            self._reject(Rejection("", {"line": line.decode(errors="replace")}, "it was damaged on disk"))
        return entry

    def _send(self, path: Path, todo: deque[_Entry], kept: list[_Entry]) -> bool:
        """False if the pass is to start over."""
        while todo:
            first = todo[0]
            if not (batch := list(takewhile(lambda one: self._may_go(one, todo[0]), islice(todo, self._size)))):
                self._hold(todo, kept, f"decision {first.id} keeps failing")
                continue
            began = time.monotonic()
            failure = self._post(first.decider, first.version, [one.decision for one in batch])
            # A batch fails whole, so start again from one until the one at fault stands alone.
            self._size = 1 if failure else min(2 * self._size, LARGEST_BATCH)
            if not failure:
                for _ in batch:
                    todo.popleft()
                self.has_sent, self.misses, self._is_passing = True, 0, self._retries
                if self._retries and self._has_overtaken and self._may_go_back:
                    # The decider may just have come back, and then what failed goes before the rest.
                    return False
            elif len(batch) > 1:
                continue
            elif not failure.is_refusal:
                self._fail(first, failure.reason, time.monotonic() - began)
                self._hold(todo, kept, failure.reason)
            elif first.amends and self._is_early(first, path, [*kept, *todo]):
                self._hold(todo, kept, f"decision {first.id} waits for the one that it amends")
            elif first.amends and not first.was_refused:
                # Another process may have sent what it amends just now.
                first.was_refused = True
            else:
                self._reject(Rejection(first.decider, first.decision, failure.reason))
                todo.popleft()
        return True

    def _may_go(self, entry: _Entry, first: _Entry) -> bool:
        if (entry.decider, entry.version) != (first.decider, first.version) or self._held & {entry.id, entry.amends}:
            return False
        if not (entry.keeps_failing or (entry.failed and self._has_overtaken)):
            return True
        return self._is_passing or entry.failed[-1] <= self._longest_ago

    def _fail(self, entry: _Entry, reason: str, seconds: float) -> None:
        self.misses += not entry.failed
        self._is_passing = False
        entry.fail(seconds)
        if self.misses >= MOST_MISSES or not (entry.keeps_failing or self._has_overtaken):
            raise UnavailableError(reason)

    def _hold(self, todo: deque[_Entry], kept: list[_Entry], reason: str) -> None:
        kept.append(entry := todo.popleft())
        self._held.add(entry.id)
        self._has_overtaken |= bool(entry.failed)
        self.problem = self.problem or reason

    def _is_early(self, amendment: _Entry, path: Path, here: list[_Entry]) -> bool:
        """Whether what it amends is still in the spool, as in a file that another process is writing."""
        others = [other for other in self._spool.queues().get(queue_of(path), ()) if other != path]
        behind, wanted = {amendment.id}, amendment.amends
        while wanted is not None:
            spelled = json.dumps(wanted)[1:-1].encode()
            elsewhere = _entries(line for other in others for line in read(other) if spelled in line)
            if (found := next((one for one in chain(here, elsewhere) if one.id == wanted), None)) is None:
                break
            if found.id in behind:
                return False
            behind.add(found.id)
            wanted = found.amends
        return len(behind) > 1


def _entries(lines: Iterable[bytes]) -> Iterable[_Entry]:
    return filter(None, map(_Entry.of, lines))
