"""A message as the network's inputs, and what each head should say of it."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np

from bot.encoder.running import Encoder
from bot.literals import Comparison
from bot.parser.candidates import Candidates, candidates
from bot.parser.evidence import CHANNELS, Evidence, pooling
from bot.parser.labels import FLAGS, KINDS, OUTCOMES, ROLES, SENSES, TRAITS, USES, VALUES
from bot.parser.vocabulary import Entry, Vocabulary
from bot.training.deciders import Feature
from bot.training.filling import Mark
from bot.training.fitting.ngram_table import of_asks
from bot.training.messages import SMALL_TALK, Message

UNKNOWN = -100
_TODAY = date(2027, 1, 1)
_TRAITS = {**{one: one for one in TRAITS}, "gender": "sex", "ethnicity": "race", "citizenship": "nationality"}
# What an unmarked word counts for in a line whose marks are sparse.
_SPARSE_LIGHT, _SPARSE = 0.3, 0.05
# To get one of these wrong reverses the question.
GRAVE = {"up": 3, "down": 3, "not": 1.5, "no_outcome": 2, "id": 2}
_NAMELESS = 0.2

Marks = list[tuple[int, int, Mark]]


@dataclass
class Link:
    mention: int
    clues: Any
    vectors: Any
    owner_vectors: Any
    right: Any
    """For each candidate, and last for there being none."""
    is_open: bool
    """The text does not say which, so no candidate should stand out."""


@dataclass
class Lesson:
    ids: Any
    channels: Any
    asks: Any
    mentions: Any
    tokens: dict[str, Any]
    kinds: list[int]
    flags: Any
    senses: list[int]
    ngrams: list[Any]
    pointers: list[int] = field(default_factory=list)
    """The place of each mention's name; -1 for a value with none."""
    links: list[Link] = field(default_factory=list)


def lesson(message: Message, pretrained: Encoder) -> Lesson:
    evidence = Evidence(message.text, Vocabulary(message.shown.words), pretrained.tokenizer, _TODAY)
    marks = [one for one in _with_whole_limits(message.marks, evidence) if evidence.within(*one[:2]).any()]
    starts = [start for start, _ in message.asks]
    asks = pooling(evidence, list(zip(starts, [*starts[1:], len(message.text)], strict=True)))
    mentions = pooling(evidence, [one[:2] for one in marks])
    headings = [heading for _, heading in message.asks]
    is_loose = np.array([one.is_loose and one.kind not in SMALL_TALK for one in headings]) @ asks > 0
    loose_marks = (mentions @ is_loose > 0).tolist()
    result = Lesson(
        evidence.ids,
        evidence.channels,
        asks,
        mentions,
        _tokens(evidence, marks, asks, is_loose),
        [KINDS.index(one.kind) if row.any() else UNKNOWN for one, row in zip(headings, asks, strict=True)],
        np.array([[UNKNOWN if one.is_loose else flag in one.flags for flag in FLAGS] for one in headings], "f4"),
        [_sense(mark, loose) for (_, _, mark), loose in zip(marks, loose_marks, strict=True)],
        of_asks(message),
        [_pointer(at, marks) for at in range(len(marks))],
    )
    for at, loose in enumerate(loose_marks):
        entries, name = message.shown.entries(marks[at][2]), result.pointers[at]
        if entries is not None or (not loose and marks[at][2].role in ("to", "up", "down")):
            role, span, named = marks[at][2].role, marks[at][:2], _name_as_found(name, marks)
            if found := candidates(evidence.spelling, role, span, named, pretrained.meaning):
                result.links += _link(at, found, entries, evidence.vocabulary, pretrained)
    return result


def _with_whole_limits(marks: Marks, evidence: Evidence) -> Marks:
    """Some lines mark only the figure of "over 80k"."""
    widened = []
    for start, end, mark in marks:
        for one in evidence.literals if mark.role == "to" else ():
            touched = [other for first, last, other in marks if first < one.end and one.start < last]
            if isinstance(one, Comparison) and not one.may_be_change and touched == [mark]:
                start, end = min(start, one.start), max(end, one.end)
        widened.append((start, end, mark))
    return widened


def _tokens(evidence: Evidence, marks: Marks, asks: Any, is_loose: Any) -> dict[str, Any]:
    count = len(evidence.ids)
    roles, uses, begins = np.zeros(count, np.int64), np.full(count, UNKNOWN), np.full(count, UNKNOWN, "f4")
    weights = np.where(
        is_loose, np.where(evidence.channels[:, : CHANNELS.index("noun")].any(axis=1), 0, _SPARSE), 1
    ).astype("f4")
    for word in evidence.spelling.words:
        if word.is_light and not word.negates:
            weights[evidence.within(word.start, word.end) & (weights > 0) & is_loose] = _SPARSE_LIGHT
    for start, end, mark in marks:
        inside = evidence.within(start, end)
        roles[inside], weights[inside], begins[inside] = ROLES.index(mark.role), GRAVE.get(mark.role, 1), 0
        begins[inside.argmax()] = 1
        is_told = mark.use and not (is_loose[inside].any() and mark.role in OUTCOMES)
        uses[inside] = USES.index(str(mark.use)) if is_told else UNKNOWN
    # A sparse line may hold two questions under one heading.
    opens = np.where(is_loose & (np.arange(count) > 14), UNKNOWN, 0).astype("f4")
    for row in asks[1:]:
        opens[row.argmax()] = row.any()
    weights[[0, -1]] = 0
    return {"roles": roles, "weights": weights, "uses": uses, "begins_mention": begins, "begins_ask": opens}


def _name_as_found(name: int, marks: Marks) -> tuple[int, int] | None:
    """The parser also links a value as if it had no name, to see whether the name that it points to fits."""
    return marks[name][:2] if name >= 0 and np.random.random() > _NAMELESS else None


def _sense(mark: Mark, is_loose: bool) -> int:
    if isinstance(mark.thing, Feature):
        traits = [_TRAITS.get(one.lower()) for one in mark.thing.said]
        return SENSES.index(traits[0]) if traits[0] else UNKNOWN if any(traits) else 0
    if mark.thing and mark.thing.startswith("@"):
        return SENSES.index(mark.thing[1:])
    return UNKNOWN if is_loose and mark.role in OUTCOMES else 0


def _pointer(at: int, marks: Marks) -> int:
    start, _, value = marks[at]
    if value.role not in VALUES or not value.thing:
        return UNKNOWN
    names = [place for place, (_, _, one) in enumerate(marks) if one.role == "name" and one.thing == value.thing]
    return min(names, key=lambda place: (marks[place][2].use != value.use, abs(marks[place][1] - start)), default=-1)


def _link(
    at: int, found: Candidates, entries: list[Entry] | None, vocabulary: Vocabulary, encoder: Encoder
) -> list[Link]:
    if entries is None:
        right = [*(vocabulary.types[found.places] == 0), False]
    else:
        right = [*(vocabulary.entries[place] in entries for place in found.places), not entries]
    vectors = vocabulary.vectors(encoder.meaning).entries
    own, owners = vectors[found.places], vectors[vocabulary.owners[found.places]]
    return [Link(at, found.clues, own, owners, np.array(right), entries is None)] if any(right) else []
