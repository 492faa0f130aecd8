"""The contexts that a question names. Their names are everyday words, so the phrasing says if one is meant."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import DamerauLevenshtein

from bot.nlu.names import Entity
from bot.nlu.vocabulary import Vocabulary
from bot.nlu.words import FILLERS, words

_FRAME = re.compile(
    r"(?:terms|context|point of view|perspective) of (?:the )?\0|ly\0"
    r"|\0 (?:terms|context|point of view|perspective|angle|standpoint|viewpoint|lens)\b",
    re.IGNORECASE,
)


def find_contexts(text: str, vocabularies: Sequence[Vocabulary]) -> list[Entity]:
    """One is `sure` in "in legal terms" or "legally", and not in "is that legal?"."""
    said, found = [word for word in words(text) if word.text not in FILLERS], []
    phrases = [(name, one) for vocabulary in vocabularies for name, of in vocabulary.contexts.items() for one in of]
    for name, phrase in phrases:
        stems = " ".join(word.stem for word in words(phrase) if word.text not in FILLERS)
        for first, last in zip(said, said[stems.count(" ") :], strict=False):
            own = " ".join(word.stem for word in words(text[first.start : last.end]) if word.text not in FILLERS)
            if DamerauLevenshtein.distance(own, stems, score_cutoff=1) <= (len(stems) > 5):
                before = text[max(first.start - 25, 0) : first.start] + "ly" * last.text.endswith("ly")
                sure = bool(_FRAME.search(f"{before}\0{text[last.end : last.end + 20]}"))
                found.append({"entity": "context", "value": name, "sure": sure, "start": first.start, "end": last.end})
    return found
