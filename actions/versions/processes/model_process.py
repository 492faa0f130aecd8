"""One child process, with one model in it."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import Any

import psutil

from ciu_core import ModelError
from ciu_core.errors import ModelAwayError
from ciu_core.runners import host
from ciu_core.runners.host import wire
from ciu_core.runners.host.serving import Failure


class CrashError(ModelError):
    """The model's process ended in the midst of a call."""


class ModelProcess:
    """One thread at a time may call it. Any may end it."""

    def __init__(self, python: str | None) -> None:
        self._python, self._ending = python or sys.executable, Lock()
        self.fate: ModelError | None = None
        """Why it was ended, once it has been."""
        with ExitStack() as handles:
            self._complaints = handles.enter_context(tempfile.TemporaryFile())
            theirs, ours = os.pipe()
            handles.callback(os.close, ours)
            try:
                # In a group of its own, so that Ctrl-C leaves it to finish the turns that are under way.
                self._child = subprocess.Popen(
                    [self._python, str(Path(host.__file__).with_name("__main__.py")), str(theirs)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._complaints,
                    pass_fds=[theirs] if sys.platform == "linux" else [],
                    start_new_session=True,
                )
            except OSError as error:
                raise ModelAwayError(f"the model's Python, {self._python}, cannot be run: {error.strerror}") from None
            finally:
                os.close(theirs)
            self._handles = handles.pop_all()
        self._status = psutil.Process(self._child.pid)

    def call(self, method: str, *arguments: Any) -> Any:
        assert self._child.stdin
        assert self._child.stdout
        try:
            wire.send(self._child.stdin, (method, *arguments))
            reply = wire.receive(self._child.stdout)
        except BaseException as error:
            # After half a message, nothing that it says could be trusted.
            self.end()
            if not isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise
            raise self.fate or self._crash() from None
        if isinstance(reply, Failure):
            # The service's log gives an exception's type, as its message may quote a person's values.
            raise reply.error from (type(reply.cause, (Exception,), {})() if reply.cause else None)
        return reply

    @property
    def memory(self) -> int:
        try:
            return int(self._status.memory_info().rss)
        except psutil.Error:
            return 0

    @property
    def has_ended(self) -> bool:
        return self._child.returncode is not None

    @property
    def is_alive(self) -> bool:
        # Not by `poll`, which would free its id while that is still needed to end its own children.
        with self._ending:
            return not self.has_ended and self._status.status() != psutil.STATUS_ZOMBIE

    def end(self, fate: ModelError | None = None) -> None:
        """A call that is under way then raises `fate`."""
        with self._ending:
            if not self.has_ended:
                self.fate = fate
                with suppress(ProcessLookupError, PermissionError):
                    self._child.kill() if sys.platform == "win32" else os.killpg(self._child.pid, signal.SIGKILL)
                self._child.wait()

    def close(self) -> None:
        """For when no call is under way."""
        self.end()
        with self._handles, suppress(OSError), self._child:
            pass

    def _crash(self) -> ModelError:
        self._complaints.seek(0)
        if said := self._complaints.read().decode(errors="replace").strip():
            return ModelAwayError(f"the model cannot be run on {self._python}: {said.splitlines()[-1][:300]}")
        code = self._child.returncode
        return CrashError(f"the model crashed ({signal.strsignal(-code) if code < 0 else f'exit status {code}'})")
