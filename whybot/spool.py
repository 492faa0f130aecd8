"""Decisions on their way to whybot, on disk: one JSON line each, in files that outlive the process that wrote them."""

import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

SUFFIX = ".pending"
LARGEST_FILE = 2**20


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _lock(path: Path) -> FileLock:
    """Held by whoever writes or sends the file. The system lets go of it when that process ends, however it does."""
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


class Spool:
    """Processes can share a folder. Within one, the caller keeps threads from adding and sealing at once."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self._open: tuple[FileIO, FileLock] | None = None
        self._written: set[Path] = set()

    def add(self, line: bytes) -> None:
        if self._open is None:
            # Named by time, so that files are sent in the order in which they were begun.
            path = self.folder / f"{time.time_ns():020}-{uuid.uuid4().hex}{SUFFIX}"
            (lock := _lock(path)).acquire()
            self._open = FileIO(path, "a", opener=_private), lock
            self._written.add(path)
        file = self._open[0]
        if file.write(line + b"\n") <= len(line):
            self.seal()
            raise OSError(f"the disk under {self.folder} is full")
        if file.tell() > LARGEST_FILE:
            self.seal()

    def seal(self) -> None:
        if self._open:
            (file, lock), self._open = self._open, None
            file.close()
            lock.release()

    def unsent(self) -> set[Path]:
        """The files that this spool wrote, and that nobody has sent yet."""
        self._written = set(filter(Path.exists, self._written))
        return set(self._written)

    def files(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{SUFFIX}"))

    @contextmanager
    def taken(self, path: Path) -> Iterator[list[bytes]]:
        """The file's lines, or none if someone else has it. It is deleted unless the block raises."""
        lock = _lock(path)
        try:
            lock.acquire()
        except Timeout:
            yield []
            return
        try:
            # A last line with no end was being written when its process died, so `record` never returned for it.
            yield path.read_bytes().split(b"\n")[:-1] if path.exists() else []
            path.unlink(missing_ok=True)
            with suppress(OSError):
                path.with_suffix(".lock").unlink()
        finally:
            lock.release()

    def reject(self, line: bytes) -> Path:
        path = self.folder / "rejected.jsonl"
        with FileIO(path, "a", opener=_private) as file:
            file.write(line + b"\n")
        return path
