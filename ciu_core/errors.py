"""The two ways in which an explanation can fail."""


class InputError(ValueError):
    """The caller's row, table or settings are wrong. The message names which, and what was expected."""


class ModelError(RuntimeError):
    """The model could not be loaded, raised, or gave something other than one finite score for each outcome."""
