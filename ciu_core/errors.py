"""The ways in which an explanation can fail."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """The caller's row, table or settings are wrong. The message names which, and what was expected."""

    setting: tuple[str | int, ...] = ()
    """The argument of `Explainer` that is at fault, and the entry in it, where there is one."""


class ModelError(RuntimeError):
    """The model could not be loaded, raised, or gave something other than one finite score for each outcome."""

    @classmethod
    def raised(cls, error: Exception) -> ModelError:
        """The first line names the cause; the rest is advice for whoever trains the model."""
        return cls(f"the model raised {type(error).__name__}: {str(error).strip().partition(chr(10))[0]}")


class ModelAwayError(ModelError):
    """The model could not be asked just now, through no fault of the rows that it was to be given."""


class ServerError(ModelAwayError):
    """A server's 500, which some give when they are failing, and some when the model cannot take a row."""


class MissingCodeError(ModelError):
    """A saved model refers to a library, class or function that is not there."""


class UntrustedError(ModelError):
    """A skops file holds types that could run code. They are the arguments."""

    def __str__(self) -> str:
        return f"the file holds types that skops does not know to be safe: {', '.join(self.args)}"


@contextmanager
def about(*setting: str | int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.setting = error.setting or setting
        raise
