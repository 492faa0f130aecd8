"""Productions over tokens, and a parser that finds every way in which one fits at a place.

In a production, `<name>` is a symbol, whose value goes to the action; and `a|an|half_a` is a choice of words, which
gives none. After either, `?` makes it optional. Before either, `~` wants no space ahead of it, `&` only looks that
it comes next, and `!` that it does not. An action refuses by returning None. No symbol is recursive, so a match is
of bounded length, and time is linear in the text.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.literals.tokens import Token, has_digits
from bot.literals.values import Literal

Action = Callable[..., Any]
FIGURE = "0"


@dataclass(frozen=True)
class _Step:
    symbol: str
    mark: str
    is_optional: bool
    has_value: bool


Production = tuple[list[_Step], Action]


class Grammar:
    def __init__(self) -> None:
        self.terminals: dict[str, Callable[[str], Any]] = {}
        self.tables: dict[str, dict[str, list[tuple[list[str], Any]]]] = {}
        self.productions: dict[str, list[Production]] = {}
        self.words: set[str] = set()
        self._openings: dict[tuple[str, str], list[Production]] = {}

    def terminal(self, symbol: str, value_of: Callable[[str], Any]) -> None:
        """One token. A production may start with it only if it is a figure."""
        self.terminals[symbol] = value_of

    def table(self, symbol: str, values: Mapping[str, Any]) -> None:
        """Each key is a choice of words."""
        self.tables[symbol] = defaultdict(list)
        for choices, value in values.items():
            for words in (choice.split("_") for choice in choices.split("|")):
                self.tables[symbol][words[0]].append((words, value))
                self.words.add(words[0])

    def rule(self, symbol: str, productions: Mapping[str, Action]) -> None:
        """Of two productions that fit the same words, the first counts."""
        self.productions[symbol] = [(list(map(self._step, one.split())), act) for one, act in productions.items()]

    def _step(self, text: str) -> _Step:
        mark = text[0] if text[0] in "~&!" else ""
        name = text.removeprefix(mark).removesuffix("?")
        is_symbol = name[0] + name[-1] == "<>"
        symbol = name[1:-1] if is_symbol else f'"{name}"'
        if not is_symbol:
            self.table(symbol, {name: True})
        return _Step(symbol, mark, text[-1] == "?", is_symbol and mark in ("", "~"))

    def openings(self, symbol: str, word: str) -> list[Production]:
        """The productions that can start with this word. To try only those is several times faster."""
        if (symbol, word) not in self._openings:
            self._openings[symbol, word] = [one for one in self.productions[symbol] if self._opens(one[0], word)]
        return self._openings[symbol, word]

    def _opens(self, steps: list[_Step], word: str) -> bool:
        for step in (one for one in steps if one.mark != "!"):
            if step.symbol in self.productions:
                fits = bool(self.openings(step.symbol, word))
            else:
                fits = word in self.tables[step.symbol] if step.symbol in self.tables else word == FIGURE
            if fits or not step.is_optional:
                return fits
        return False


class Parser:
    def __init__(self, grammar: Grammar, tokens: Sequence[Token], **given: Any) -> None:
        """What is `given` are symbols that take up no words."""
        self._grammar, self._tokens, self._given = grammar, tokens, given
        self._words = [FIGURE if has_digits(one.text) else one.text * (one.text in grammar.words) for one in tokens]
        self._known: dict[tuple[str, int], dict[int, Any]] = {}

    def matches(self, symbol: str, place: int) -> dict[int, Any]:
        """The symbol's value, by the place at which it ends."""
        if (found := self._known.get((symbol, place))) is None:
            found = self._known[symbol, place] = {}
            for end, value in self._matches(symbol, place):
                if isinstance(value, Literal) and value.start < 0:
                    value = replace(value, start=self._tokens[place].start, end=self._tokens[end - 1].end)
                if value is not None:
                    found.setdefault(end, value)
        return found

    def _matches(self, symbol: str, place: int) -> Iterator[tuple[int, Any]]:
        grammar, tokens = self._grammar, self._tokens
        if symbol in self._given:
            yield place, self._given[symbol]
        elif place == len(tokens):
            return
        elif symbol in grammar.terminals:
            yield place + 1, grammar.terminals[symbol](tokens[place].text)
        elif symbol in grammar.tables:
            for words, value in grammar.tables[symbol].get(tokens[place].text, ()):
                if [token.text for token in tokens[place : place + len(words)]] == words:
                    yield place + len(words), value
        else:
            for steps, action in grammar.openings(symbol, self._words[place]):
                paths: list[tuple[int, tuple[Any, ...]]] = [(place, ())]
                for step in steps:
                    if not (paths := [path for at, values in paths for path in self._take(step, at, values)]):
                        break
                yield from ((end, action(*values)) for end, values in paths)

    def _take(self, step: _Step, place: int, values: tuple[Any, ...]) -> list[tuple[int, tuple[Any, ...]]]:
        found = self.matches(step.symbol, place)
        if step.mark in ("&", "!"):
            return [(place, values)] if bool(found) == (step.mark == "&") else []
        if step.mark == "~" and found and not self._tokens[place].is_joined:
            found = {}
        ends = [*found.items(), (place, None)] if step.is_optional else found.items()
        return [(end, (*values, value) if step.has_value else values) for end, value in ends]


GRAMMAR = Grammar()
terminal, table, rule = GRAMMAR.terminal, GRAMMAR.table, GRAMMAR.rule


def same(value: Any) -> Any:
    return value
