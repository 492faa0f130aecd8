class LogError(Exception):
    """The log cannot do what was asked. The message says why."""


class NotFoundError(LogError):
    """There is no such thing within the asker's scope. Whether it exists outside that scope is never told."""


class ConflictError(LogError):
    """A decision's id is taken by a decision with other content."""
