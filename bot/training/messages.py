"""Whole messages, each put to a decider: lines are filled, joined, padded with chatter and mistyped."""

import contextlib
import zlib
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from bot.training import noise
from bot.training.corpus import Corpus, Line
from bot.training.filling import Filler, Mark, Piece, UnfillableError
from bot.training.markup import Choice, Heading, Marked, Node, Slot, walk
from bot.training.things import Things
from bot.training.vocabularies import Shown

SMALL_TALK = {"greet", "thanks", "goodbye", "acknowledge", "upset", "affirm", "deny", "foreign"}
_ABOUT_A_CASE = {"why", "why_not", "factor", "what_if", "how_to", "how_to_keep", "outcome", "confidence"}
_JOINABLE = _ABOUT_A_CASE | {"overall", "performance", "mistakes", "find", "data", "method", "fairness", "similar"}
_JOINABLE |= {"define", "timing", "goal"}
_SHORT = {"mention", "name_value", "why_again", "pick", "more", "brief"}
_ONE_IN = 25


@dataclass(frozen=True)
class Message:
    text: str
    asks: list[tuple[int, Heading]]
    """Where each starts."""
    marks: list[tuple[int, int, Mark]]
    shown: Shown
    line: Line


def is_held_out(key: str, one_in: int = _ONE_IN) -> bool:
    return zlib.crc32(key.encode()) % one_in == 0


class Messages:
    def __init__(self, corpus: Corpus, random: Random, *, held_out: bool = False) -> None:
        """Some lines and some deciders are kept out of training, to measure and calibrate on."""
        self._corpus, self._random, self._things = corpus, random, Things(corpus.lines)
        self._deciders = [
            one for one in corpus.deciders if is_held_out(" ".join(f.column for f in one.features[:2]), 10) == held_out
        ] or corpus.deciders
        self._lines = [one for one in corpus.lines if _is_kept_out(one) == held_out]
        weights = list(map(_weight, self._lines))
        totals: dict[str, float] = defaultdict(float)
        for line, weight in zip(self._lines, weights, strict=True):
            totals[line.heading.kind] += weight
        # A kind with little text is heard more often than its size would give it.
        weights = [
            weight * totals[line.heading.kind] ** -0.3 for line, weight in zip(self._lines, weights, strict=True)
        ]
        self._weights = list(accumulate(weights))

    def __next__(self) -> Message:
        while True:
            line = self._line()
            for _ in range(5):
                with contextlib.suppress(UnfillableError):
                    if (message := self._from(line)).text.strip():
                        return message

    def _line(self) -> Line:
        return self._random.choices(self._lines, cum_weights=self._weights)[0]

    def _from(self, line: Line) -> Message:
        random = self._random
        decider = self._things.decider_for(line, self._deciders, random)
        filler = Filler(self._corpus, decider, random)
        pieces = self._composed(line, filler)
        shown = Shown(decider, self._things.settle(pieces, decider, random), pieces, random)
        noise.disturb(pieces, random)
        text, asks, marks = "", [], []
        for piece in pieces:
            words = " ".join(piece.text.split())
            text += " " * (piece.text[:1].isspace() and text[-1:] not in ("", " "))
            if words[:1] in (",", ".", "?", "!") and not words[1:2].isdigit():
                text = text.rstrip()
            if piece.opens:
                asks.append((len(text), piece.opens))
            if piece.mark and words:
                marks.append((len(text), len(text) + len(words), piece.mark))
            text += words + " " * (bool(words) and piece.text[-1].isspace())
        text = text.rstrip()
        text += noise.ending(random) if text[-1:].isalnum() else ""
        return Message(text, asks, marks, shown, line)

    def _composed(self, line: Line, filler: Filler) -> list[Piece]:
        random, kind = self._random, line.heading.kind
        opening, *pieces = filler.fill(line.nodes, line.heading)

        def phrase(name: str) -> list[Piece]:
            return filler.fill((Slot(name),)) if self._corpus.phrases.get(name) else []

        if kind in _JOINABLE and len(line.source) < 110 and random.random() < 0.09:
            second = next(
                one for one in iter(self._line, None) if one.heading.kind in _JOINABLE and len(one.source) < 90
            )
            further, *rest = filler.fill(second.nodes, second.heading)
            pieces[-1].text = pieces[-1].text.rstrip("?.! ")
            if random.random() < 0.35:
                pieces += [Piece(random.choice(("? ", "? ", ". ", ", "))), further, *rest]
            else:
                pieces += [further, Piece(" "), *phrase("JOIN"), Piece(" "), *rest]
        elif kind in _ABOUT_A_CASE and random.random() < 0.035:
            filler.forget_features()
            story, gap = phrase("STORY"), Piece(random.choice((". ", ". ", ", ", " ")))
            pieces = [*story, gap, *pieces] if random.random() < 0.75 else [*pieces, Piece("? "), *story]
        rarity = 0 if kind in SMALL_TALK else 0.3 if kind in {*_SHORT, "contest", "withdraw"} else 1
        if random.random() < 0.07 * rarity:
            pieces = [*phrase("BEFORE"), Piece(" "), *pieces]
        if random.random() < 0.03 * rarity:
            pieces += [Piece(random.choice((" ", ", ", "? ", ". "))), *phrase("AFTER")]
        return [opening, *pieces]


def _is_kept_out(line: Line) -> bool:
    """The questions that whybot offers, and the plainest, must all be understood."""
    return is_held_out(line.source) and line.path.stem not in ("offered", "habits_plain")


def _weight(line: Line) -> float:
    """A line with more to vary bears more repeating."""
    nodes = list(walk(line.nodes))
    variety = sum(
        2 if isinstance(one, Slot) and one.name.isupper() else 0.5 for one in nodes if isinstance(one, Slot | Choice)
    )
    weight = 1 if line.heading.is_loose else 1.5 + min(variety, 5)
    # A step's direction is slow to learn, and rare in the text.
    if any(_may_step(one) for one in nodes):
        weight *= 1.8
    # Few of the changes that are told as stories are marked in full.
    if line.path.stem == "changes_in_full":
        weight *= 4
    # These were written for what an earlier parser missed.
    return weight * (4 if line.path.stem == "habits_plain" else 2 if line.path.stem.startswith("habits") else 1)


def _may_step(node: Node) -> bool:
    if isinstance(node, Slot):
        return node.name in ("CHANGE", "CHANGING", "SET", "GROUP_CHANGE")
    return isinstance(node, Marked) and node.role in ("up", "down")
