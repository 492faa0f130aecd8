class WhybotError(Exception):
    """Something that the operator can put right. The message names the cause."""


class UnavailableError(WhybotError):
    """The assistant cannot answer just now."""
