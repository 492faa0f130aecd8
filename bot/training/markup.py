"""One line of marked-up text, as a tree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.parser.labels import FLAGS, KINDS, NO_COLUMNS, ROLES, USES

_USE = re.compile(rf"<({'|'.join(USES)}) ")
_LABEL = re.compile(r"\]\((\w+)(?::([^=()]*)(?:=([^()]*))?)?\)")
_FURTHER_ASK = re.compile(r"\|\|([^|]*)\|\|")
# A sign of comparison or an arrow, which closes no use.
_SIGN = re.compile(r"(?<= )>(?=[ =\d])|(?<=[-=])>")


class MarkupError(ValueError):
    pass


@dataclass(frozen=True)
class Heading:
    kind: str
    flags: frozenset[str] = frozenset()
    is_loose: bool = False
    """Its lines have no flags, and not all of their marks."""


@dataclass(frozen=True)
class Slot:
    name: str


@dataclass(frozen=True)
class Choice:
    options: "tuple[Nodes, ...]"


@dataclass(frozen=True)
class Marked:
    inside: "Nodes"
    role: str
    thing: str | None
    level: str | None


@dataclass(frozen=True)
class Used:
    inside: "Nodes"
    use: str


Node = str | Heading | Slot | Choice | Marked | Used
Nodes = tuple[Node, ...]


def heading(text: str) -> Heading:
    kind, *flags = text.replace("?", " ").split() or [""]
    if kind not in KINDS:
        raise MarkupError(f"unknown kind {kind!r}")
    if unknown := [flag for flag in flags if flag not in FLAGS]:
        raise MarkupError(f"unknown flag {unknown[0]!r}")
    return Heading(kind, frozenset(flags), "?" in text)


def parse(line: str) -> Nodes:
    return _Reader(line).until("")


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, Marked | Used):
            yield from walk(node.inside)
        elif isinstance(node, Choice):
            for option in node.options:
                yield from walk(option)


class _Reader:
    def __init__(self, line: str) -> None:
        self._line, self._at = line, 0

    def until(self, closers: str) -> Nodes:
        nodes: list[Node] = []
        while self._at < len(self._line):
            if self._line[self._at] in closers and not _SIGN.match(self._line, self._at):
                return tuple(nodes)
            node = self._next(closers)
            if isinstance(node, str) and nodes and isinstance(nodes[-1], str):
                nodes[-1] += node
            else:
                nodes.append(node)
        if closers:
            raise MarkupError(f"a closing {closers[-1]} is missing")
        return tuple(nodes)

    def _next(self, closers: str) -> Node:
        line, at = self._line, self._at
        if use := _USE.match(line, at):
            self._at = use.end()
            inside = self.until(">")
            self._at += 1
            return Used(inside, use[1])
        if not closers and (further := _FURTHER_ASK.match(line, at)):
            self._at = further.end()
            return heading(further[1])
        self._at += 1
        if line[at] == "\\":
            self._at += 1
            return line[at + 1 : at + 2]
        if line[at] == "{":
            return self._braces()
        if line[at] == "[":
            return self._mark()
        if line[at] in "]}|":
            raise MarkupError(f"a stray {line[at]} at column {at + 1}; write \\{line[at]} for the sign itself")
        return line[at]

    def _braces(self) -> Slot | Choice:
        options = [self.until("|}")]
        while self._line[self._at] == "|":
            self._at += 1
            options.append(self.until("|}"))
        self._at += 1
        if len(options) > 1:
            return Choice(tuple(options))
        if len(options[0]) != 1 or not isinstance(options[0][0], str):
            raise MarkupError("braces hold a slot's name, or choices with | between them")
        return Slot(options[0][0])

    def _mark(self) -> Marked:
        inside, label = self.until("]"), _LABEL.match(self._line, self._at)
        if not label or not inside:
            raise MarkupError("a mark is [words](role), [words](role:thing) or [words](role:thing=level)")
        role, thing, level = label.groups()
        if role not in ROLES:
            raise MarkupError(f"unknown role {role!r}")
        if thing and thing.startswith("@") and thing[1:] not in NO_COLUMNS:
            raise MarkupError(f"unknown thing {thing!r}")
        if any(isinstance(node, Marked | Used) for node in walk(inside)):
            raise MarkupError("a mark holds only words")
        self._at = label.end()
        return Marked(inside, role, thing or None, level)
