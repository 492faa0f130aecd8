"""What each suggested question means, so that one that is sent back needs no parsing."""

from collections.abc import Iterable
from typing import Any

from actions.phrasing.text import plain
from actions.request import Request


class Offers:
    """Filled by the macro `offer` while the templates of one answer are rendered."""

    def __init__(self) -> None:
        self._requests: dict[str, Request] = {}

    def note(self, question: str, kind: str, **fields: Any) -> str:
        self._requests.setdefault(plain(question), Request(kind=kind, **fields))
        return question

    def among(self, suggestions: Iterable[str]) -> dict[str, Request]:
        """A line that a template has added words to may mean something else, so it has no request."""
        return {one: self._requests[one] for one in suggestions if one in self._requests}
