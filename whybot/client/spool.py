"""Decisions on their way to whybot, on disk: one JSON line each, in files that outlive the process that wrote them."""

import hashlib
import os
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

SUFFIX = ".pending"
LARGEST_FILE = 2**20
MIXED = ""
"""The queue of a file whose name gives none, as the first release wrote them: it can hold any decider's decisions."""


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _lock(path: Path) -> FileLock:
    """Held by whoever writes or sends the file. The system lets go of it when that process ends, however it does."""
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


@contextmanager
def _locked(path: Path) -> Iterator[bool]:
    lock = _lock(path)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        if not path.exists():
            with suppress(OSError):
                path.with_suffix(".lock").unlink()
        lock.release()


def _queue_for(line: bytes) -> str:
    """A line starts with its decider's name."""
    return hashlib.sha256(line.partition(b",")[0]).hexdigest()[:16]


def queue_of(path: Path) -> str:
    return path.stem.partition(".")[2]


def read(path: Path) -> list[bytes]:
    try:
        # A last line with no end was being written when its process died, so `record` never returned for it.
        return path.read_bytes().split(b"\n")[:-1]
    except FileNotFoundError:
        return []


def _replace(path: Path, lines: list[bytes]) -> None:
    draft = path.with_suffix(".draft")
    try:
        if lines:
            with open(draft, "wb", opener=_private) as file:
                file.write(b"\n".join(lines) + b"\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        else:
            path.unlink(missing_ok=True)
    finally:
        draft.unlink(missing_ok=True)


class Spool:
    """Each decider has a queue of files. Threads can share a spool, and processes a folder."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self._open: dict[str, tuple[FileIO, FileLock]] = {}
        self._written: set[Path] = set()
        self._writing = threading.RLock()

    def add(self, line: bytes) -> None:
        queue = _queue_for(line)
        with self._writing:
            if queue not in self._open:
                # Named by time, so that files are sent in the order in which they were begun.
                path = self.folder / f"{time.time_ns():020}-{uuid.uuid4().hex}.{queue}{SUFFIX}"
                (lock := _lock(path)).acquire()
                self._open[queue] = FileIO(path, "a", opener=_private), lock
                self._written.add(path)
            file = self._open[queue][0]
            if file.write(line + b"\n") <= len(line):
                self.seal(queue)
                raise OSError(f"the disk under {self.folder} is full")
            if file.tell() > LARGEST_FILE:
                self.seal(queue)

    def seal(self, queue: str) -> None:
        with self._writing:
            if queue in self._open:
                file, lock = self._open.pop(queue)
                file.close()
                lock.release()

    def seal_all(self) -> set[Path]:
        """Gives the files that this spool wrote, and that may still be there."""
        with self._writing:
            for queue in list(self._open):
                self.seal(queue)
            return set(self._written)

    def queues(self) -> dict[str, list[Path]]:
        """The files of each, oldest first."""
        files, queues = sorted(self.folder.glob(f"*{SUFFIX}")), defaultdict(list)
        for path in files:
            queues[queue_of(path)].append(path)
        with self._writing:
            self._written -= {path for path in self._written.difference(files) if not path.exists()}
        return dict(queues)

    @contextmanager
    def turn(self, queue: str) -> Iterator[bool]:
        """Whether nobody else is working through this queue."""
        with _locked(self.folder / f"queue-{queue}") as is_free:
            yield is_free

    @contextmanager
    def taken(self, path: Path) -> Iterator[list[bytes]]:
        """The file's lines, or none if someone else has it. It keeps those that are in the list when the block ends."""
        with _locked(path) as is_free:
            found = read(path) if is_free else []
            left = list(found)
            try:
                yield left
            finally:
                if is_free and (left != found or not left):
                    _replace(path, left)

    def split(self, mixed: Path) -> None:
        with self.taken(mixed) as lines:
            parts = defaultdict(list)
            for line in lines:
                parts[mixed.with_suffix(f".{_queue_for(line)}{SUFFIX}")].append(line)
            for path, part in parts.items():
                # One that is there was written whole, by a split that was cut short.
                if not path.exists():
                    _replace(path, part)
            lines.clear()

    def reject(self, line: bytes) -> Path:
        path = self.folder / "rejected.jsonl"
        with FileIO(path, "a", opener=_private) as file:
            file.write(line + b"\n")
        return path
