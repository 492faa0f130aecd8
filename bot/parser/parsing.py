"""A message into its parts, as actions/understanding/parts.py describes them."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from bot.encoder.running import HEADS, PRETRAINED, TUNED, Encoder
from bot.literals import read
from bot.parser.candidates import candidates
from bot.parser.evidence import Evidence, pooling
from bot.parser.examples import Examples
from bot.parser.figures import Json, as_figure, figures_and_names, limit_in
from bot.parser.heads import Heads, distances, mean
from bot.parser.labels import FLAGS, KINDS, SENSES, VALUES
from bot.parser.mentions import Mention, Tagged, sigmoid, softmax
from bot.parser.ngrams import ngrams, scores
from bot.parser.people import penalties
from bot.parser.snapping import snapped
from bot.parser.vocabulary import Vocabulary

READINGS = 5
MOST_LINKS = 8
LEAST_LINK, LEAST_FLAG = 0.02, 0.1
_CLEAR, _SURE_TAG, _SURE_LINK = 0.6, 0.85, 0.5
_NUMBER = re.compile(r"(?:(?:and|or)\s+)?(0|[1-9][0-9]{0,14})[\s?.!]*", re.IGNORECASE)
_NO_WORDS = Vocabulary()


class Parser:
    def __init__(self, folder: Path, examples: Mapping[str, Sequence[str]] | None = None) -> None:
        """`folder` is one that bot.encoder.building wrote. `examples` are an operator's questions, by their kind."""
        self._tuned, self._pretrained = Encoder(folder / TUNED), Encoder(folder / PRETRAINED)
        weights = load_file(folder / HEADS)
        self._heads, self._evidence, self._ngrams = Heads(weights), weights["evidence"], weights["ngrams"]
        self._examples = Examples(examples or {}, self._gist)

    def parse(self, text: str, vocabulary: Vocabulary, today: date | None = None) -> Json:
        today = today or date.today()
        if number := _NUMBER.fullmatch(text.strip()):
            return _lone_number(text, number[1], today)
        evidence = Evidence(text, vocabulary, self._tuned.tokenizer, today)
        tokens = self._read(evidence)
        tagged = Tagged(evidence, self._heads.tags(tokens, evidence.channels))
        mentions = snapped(tagged.mentions(), evidence)
        described = self._described(evidence, tokens, mentions)
        if asides := _asides(described):
            mentions = [one for at, one in enumerate(mentions) if at not in asides]
            described = self._described(evidence, tokens, mentions)
        figures, names = figures_and_names(evidence, mentions, today)
        linked = {link["name"] for one in described for link in one["links"]} | {one.entry.name for one in names}
        return {
            "text": text,
            "asks": self._asks(evidence, tokens, tagged.asks(mentions), mentions),
            "mentions": described,
            "figures": figures,
            "names": [
                {"start": start, "end": end, "of": "feature" if level else sort, "name": name, "level": level}
                for start, end, (sort, name, level), _ in names
            ],
            "negations": [{"start": one.start, "end": one.end} for one in evidence.spelling.words if one.negates],
            "labelled": {name: limit for name in sorted(linked) if (limit := limit_in(name))},
        }

    def _read(self, evidence: Evidence) -> Any:
        last, inner = self._tuned.read(evidence.ids, evidence.channels @ self._evidence)
        return last + inner

    def _gist(self, text: str) -> Any:
        """Half of it is what the text is about, and half how it asks."""
        asked = self._read(Evidence(text, _NO_WORDS, self._tuned.tokenizer, date.today())).mean(axis=0)
        return np.concatenate([self._pretrained.sense(text), asked / np.linalg.norm(asked)]) / 2**0.5

    def _asks(
        self, evidence: Evidence, tokens: Any, spans: list[tuple[int, int]], mentions: list[Mention]
    ) -> list[Json]:
        text = evidence.text
        if own := self._examples.word_for_word(text, mentions):
            spans = [(0, len(text))]
        elif len(spans) == 1:
            own = self._examples.paraphrased(text, mentions)
        kinds, flags = self._heads.asks(tokens, pooling(evidence, spans))
        masks = [(*one.span, one.role) for one in mentions]
        by_heart = np.array([scores(self._ngrams, ngrams(text, span, masks)) for span in spans])
        kinds, flags = kinds + by_heart[:, : len(KINDS)], flags + by_heart[:, len(KINDS) :]
        return [
            {
                "start": start,
                "end": end,
                "readings": [(own, 1.0)]
                if own
                else [(KINDS[at], float(row[at])) for at in np.argsort(-row)[:READINGS]],
                "flags": {FLAGS[at]: float(flagged[at]) for at in (flagged >= LEAST_FLAG).nonzero()[0]},
            }
            for (start, end), row, flagged in zip(spans, softmax(kinds), sigmoid(flags), strict=True)
        ]

    def _described(self, evidence: Evidence, tokens: Any, mentions: list[Mention]) -> list[Json]:
        if not mentions:
            return []
        vectors = mean(tokens, pooling(evidence, [one.span for one in mentions]))
        senses, queries = self._heads.senses(vectors).argmax(axis=1), self._heads.queries(vectors)
        pointers = self._heads.pointers(vectors, distances(len(mentions)))
        alone = [self._links(evidence, one, None, query) for one, query in zip(mentions, queries, strict=True)]
        names = [at for at, one in enumerate(mentions) if one.role == "name"]
        described = []
        for at, mention in enumerate(mentions):
            # A value is the less likely to belong to a name, the more it points to another feature by itself.
            odds = {
                one: pointers[at, one] + _agreement(alone[at]["links"], alone[one]["links"])
                for one in names
                if mention.role in VALUES
            }
            name = max((one for one in odds if odds[one] > 0), key=odds.__getitem__, default=None)
            links = alone[at] if name is None else self._links(evidence, mention, mentions[name], queries[at])
            sense = SENSES[senses[at]] if mention.role != "id" else ""
            described.append({**vars(mention), **links, "of": name, "sense": sense or None})
        return described

    def _links(self, evidence: Evidence, mention: Mention, name: Mention | None, query: Any) -> Json:
        vocabulary, meaning = evidence.vocabulary, self._pretrained.meaning
        named = name.span if name else None
        if not (found := candidates(evidence.spelling, mention.role, mention.span, named, meaning)):
            return {"links": [], "unknown": 1.0}
        alike = vocabulary.vectors(meaning).entries @ query
        logits = self._heads.links(found.clues, alike[found.places], alike[vocabulary.owners[found.places]])
        logits -= penalties(evidence.spelling, mention.role, mention.span, named)[found.places]
        chances = softmax(np.append(logits, 0))[:-1]
        best = [at for at in np.argsort(-chances)[:MOST_LINKS] if chances[at] >= LEAST_LINK]
        entries = [vocabulary.entries[place] for place in found.places[best]]
        links = [
            {"name": entry.name, "level": entry.level, "chance": float(chances[at]), "exact": bool(found.is_exact[at])}
            for at, entry in zip(best, entries, strict=True)
        ]
        return {"links": links, "unknown": max(1 - float(chances.sum()), 0.0)}


def _asides(mentions: list[Json]) -> set[int]:
    """Beside a change that is clear, words that are in doubt twice over are the story that leads up to it."""
    best = [max((link["chance"] for link in one["links"]), default=0) for one in mentions]
    is_clear = [
        one["role"] in VALUES and one["use"] == "if" and link > _CLEAR for one, link in zip(mentions, best, strict=True)
    ]
    return {
        at
        for at, one in enumerate(mentions)
        if any(is_clear) and one["role"] in ("name", "is", "not") and not one["sense"]
        if one["chance"] < _SURE_TAG and best[at] < _SURE_LINK and not any(link["exact"] for link in one["links"])
    }


def _agreement(value: list[Json], name: list[Json]) -> float:
    """What two mentions' links add to the log odds that they are about one thing."""
    apart = sum(one["chance"] * other["chance"] for one in value for other in name if one["name"] != other["name"])
    together = sum(one["chance"] * other["chance"] for one in value for other in name) - apart
    return float(np.log(1.01 - apart) + together)


def unparsed(text: str, kind: str) -> Json:
    """The parts of a message whose kind is known without reading it."""
    return {"text": text, "asks": [{"start": 0, "end": len(text), "readings": [(kind, 1.0)]}]}


def _lone_number(text: str, digits: str, today: date) -> Json:
    """An id, a value or a choice: only the conversation can tell."""
    span = {"start": text.index(digits), "end": text.index(digits) + len(digits)}
    return unparsed(text, "digit" if 1 <= int(digits) <= 9 else "number") | {
        "mentions": [{**span, "role": "to", "use": "if"}],
        "figures": [as_figure(one) | span for one in read(digits, today)],
    }
