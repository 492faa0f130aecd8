"""The two ways in which an explanation can fail."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """The caller's row, table or settings are wrong. The message names which, and what was expected."""

    setting: tuple[str | int, ...] = ()
    """The argument of `Explainer` that is at fault, and the entry in it, where there is one."""


class ModelError(RuntimeError):
    """The model could not be loaded, raised, or gave something other than one finite score for each outcome."""

    @classmethod
    def raised(cls, error: Exception) -> "ModelError":
        """The first line names the cause; the rest is advice for whoever trains the model."""
        return cls(f"the model raised {type(error).__name__}: {str(error).strip().partition(chr(10))[0]}")


@contextmanager
def about(*setting: str | int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.setting = error.setting or setting
        raise
