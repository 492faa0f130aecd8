"""A whole text, from left to right, taking the longest literal at each place. No digit is passed over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from bot.literals import amounts, periods  # noqa: F401  Each adds its productions to the grammar.
from bot.literals.engine import GRAMMAR, Parser, rule, same, terminal
from bot.literals.tokens import Token, has_digits, tokens
from bot.literals.values import Amount, Code, Comparison, Literal, Range, Unreadable

_LINKS = ("-", "/", ":", ".", "_")

terminal("digits", lambda text: text if text.isdecimal() else None)
_CODES = ("<digits> ~st|nd|rd|th", "<digits> am|pm|o'clock", "<digits> ~: ~<digits> am|pm?", "# ~<digits>")
rule("code", dict.fromkeys(_CODES, lambda *_: Code()))
rule(
    "literal", dict.fromkeys(("<idiom>", "<vague>", "<period>", "<code>", "<amount>", "<range>", "<comparison>"), same)
)


def read(text: str, today: date) -> list[Literal]:
    """In order. Each digit of the text is in one of them."""
    found: list[Literal] = []
    for one in _literals(text, today):
        if found and _runs_on(found[-1], one, text):
            one = Unreadable(start=found.pop().start, end=one.end)
        found.append(one)
    return found


def _literals(text: str, today: date) -> Iterator[Literal]:
    words = tokens(text)
    parser, place = Parser(GRAMMAR, words, today=today), 0
    while place < len(words):
        matches = parser.matches("literal", place)
        if end := max((end for end in matches if not _is_inside_a_word(words, end)), default=0):
            if isinstance(matches[end], Literal):
                yield _placed(matches[end])
        else:
            end = next(end for end in range(place + 1, len(words) + 1) if not _is_inside_a_word(words, end))
            start, stop = words[place].start, words[end - 1].end
            if has_digits(text[start:stop]):
                yield (Code if _is_code(words[place:end]) else Unreadable)(start=start, end=stop)
        place = end


def _is_inside_a_word(words: Sequence[Token], place: int) -> bool:
    """Whether to cut before this token would split something like "A11" or "1042-2"."""

    def is_solid(at: int) -> bool:
        return 0 <= at < len(words) and words[at].text[-1].isalnum()

    def links(at: int) -> bool:
        if not (words[at].text in _LINKS and is_solid(at - 1) and is_solid(at + 1)):
            return False
        before, after = has_digits(words[at - 1].text), has_digits(words[at + 1].text)
        # But "age:30" is a name and its value.
        is_linked = (before and after) or ((before or after) and words[at].text in "-_")
        return is_linked and words[at].is_joined and words[at + 1].is_joined

    if place == len(words) or not words[place].is_joined:
        return False
    return (is_solid(place - 1) and is_solid(place)) or links(place) or links(place - 1)


def _is_code(words: Sequence[Token]) -> bool:
    first = words[0].text
    is_padded = first.isdecimal() and first[0] == "0"
    return first[0].isalpha() or is_padded or any(word.text in ("-", ":", "_") for word in words)


def _placed(found: Literal) -> Literal:
    """An amount whose words are not side by side, as in "3 or more years", has the span of the whole."""
    span = {"start": found.start, "end": found.end}
    if isinstance(found, Comparison) and found.amount.start < 0:
        return replace(found, amount=replace(found.amount, **span))  # type: ignore[arg-type]
    if isinstance(found, Range) and found.first.start < 0:
        return replace(found, first=replace(found.first, **span), last=replace(found.last, **span))  # type: ignore[arg-type]
    return found


def _runs_on(before: Literal, after: Literal, text: str) -> bool:
    """ "Two fifty" and "12 34" are not two numbers, though "two 30 day delays" is."""
    last = before.amount if isinstance(before, Comparison) else before.last if isinstance(before, Range) else before
    is_open = isinstance(last, Amount) and last.end == before.end and not last.unit and not last.per
    is_figure = isinstance(after, Amount) and not after.unit and after.number >= 0
    is_rest = is_figure or (isinstance(after, Code | Unreadable) and text[after.start : after.end][0].isdecimal())
    gap = text[before.end : after.start]
    return (
        (is_open or isinstance(before, Unreadable)) and is_rest and gap in (" ", "-") and text[after.start] not in "$£€"
    )
