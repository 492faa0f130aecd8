"""What is known of a message before the encoder reads it: its literals, and the decider's names in it."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from bot import literals
from bot.english.directions import direction, steps
from bot.english.words import word, words
from bot.parser.spelling import MISSPELT, Spelling
from bot.parser.vocabulary import SORTS, TYPES, Vocabulary

CHANNELS = (
    *(f"{extent} {sort}" for extent in ("whole", "part of", "like") for sort in SORTS),
    *TYPES,
    *("Amount", "Comparison", "Range", "Period", "Code", "Unreadable"),
    *("start of name", "start of literal", "noun", "negation", "joined"),
    *("up", "down", "step up", "step down", "after by", "after to", "or", "negating prefix", "start of sentence"),
)
_PLACES = {channel: place for place, channel in enumerate(CHANNELS)}


class Evidence:
    def __init__(self, text: str, vocabulary: Vocabulary, tokenizer: Tokenizer, today: date) -> None:
        self.text, self.vocabulary = text, vocabulary
        self.spelling = Spelling(words(text), vocabulary, lambda word: tokenizer.token_to_id(word) is not None)
        self.names = self.spelling.names()
        self.literals = literals.read(text, today)
        self.steps = steps(text, self.spelling.words, self.literals)
        encoding = tokenizer.encode(self._with_joints())
        self.ids = np.array(encoding.ids, dtype=np.int64)
        offsets = np.array(encoding.offsets)
        self.starts, self.ends = (offsets - np.searchsorted(self._added, offsets)).T
        self.channels = np.zeros((len(self.ids), len(CHANNELS)), dtype=np.float32)
        """For each token, what holds of it."""
        for channel, start, end in (*self._of_words(), *self._of_spans(), *self._of_wording()):
            self.channels[self.within(start, end), _PLACES[channel]] = 1
        self.channels[2:-1, _PLACES["joined"]] = self.starts[2:-1] == self.ends[1:-2]

    def within(self, start: int, end: int) -> Any:
        """Which tokens lie in these characters. None does, beyond the encoder's reach."""
        return (self.starts < end) & (self.ends > start)

    def _with_joints(self) -> str:
        """The encoder knows no capitals, and would cut "LoanAmount" into pieces that mean nothing."""
        text = self.text
        joints = [one.start for one in self.spelling.words if one.start and text[one.start - 1].isalpha()]
        joints = [at for at in joints if text[at].isalpha()]
        self._added = np.array(joints) + np.arange(len(joints))
        return " ".join(text[start:end] for start, end in zip([0, *joints], [*joints, len(text)], strict=True))

    def _of_words(self) -> Iterator[tuple[str, int, int]]:
        vocabulary, said = self.vocabulary, self.spelling.words
        sizes = np.diff(vocabulary.phrase_starts, append=len(vocabulary.used))
        sorts = np.repeat(vocabulary.sorts[vocabulary.entry_of], sizes)
        for place, sort in enumerate(SORTS):
            best = self.spelling.likeness[:, vocabulary.used[sorts == place]].max(axis=1, initial=0)
            for at in best.nonzero()[0]:
                if not said[at].is_light:
                    yield f"{'part of' if best[at] >= MISSPELT else 'like'} {sort}", said[at].start, said[at].end
        yield from (("noun", one.start, one.end) for one in said if one.stem in vocabulary.nouns)
        yield from (("negation", one.start, one.end) for one in said if one.negates)

    def _of_spans(self) -> Iterator[tuple[str, int, int]]:
        for name in self.names:
            yield f"whole {name.entry.sort}", name.start, name.end
            yield "start of name", name.start, name.start + 1
            if name.entry.sort == "feature":
                yield TYPES[self.vocabulary.types[name.place]], name.start, name.end
        for literal in self.literals:
            yield type(literal).__name__, literal.start, literal.end
            yield "start of literal", literal.start, literal.start + 1

    def _of_wording(self) -> Iterator[tuple[str, int, int]]:
        said = self.spelling.words
        for before, one in zip([None, *said], said, strict=False):
            if found := direction(one):
                yield found.way, one.start, one.end
            if one.text == "or":
                yield "or", one.start, one.end
            bare = one.text.removeprefix("un").removeprefix("non")
            if bare != one.text and word(bare).stem in self.vocabulary.stems:
                yield "negating prefix", one.start, one.end
            if before and set(self.text[before.end : one.start]) & set(".?!"):
                yield "start of sentence", one.start, one.start + 1
        for step, (way, _) in self.steps:
            yield f"step {way}", step.start, step.end
        for figure in self.literals:
            last = self.text[max(figure.start - 4, 0) : figure.start].lower().split()[-1:]
            if last in (["by"], ["to"]):
                yield f"after {last[0]}", figure.start, figure.end


def pooling(evidence: Evidence, spans: Sequence[tuple[int, int]]) -> Any:
    """A row for each span, with 1 at its tokens."""
    return np.array([evidence.within(*span) for span in spans], dtype=np.float32).reshape(len(spans), len(evidence.ids))
