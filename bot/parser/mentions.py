"""From each token's tags to mentions and asks."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from bot.english.words import Word
from bot.literals import Literal
from bot.parser.evidence import Evidence
from bot.parser.heads import Tags
from bot.parser.labels import ROLES, USES
from bot.parser.spelling import Name

# A word with its "n't", a figure with its separators, or a sign.
_UNIT = re.compile(r"(?:[\w\u0300-\u036f]|(?<=\w)['’](?!s\b)(?=\w)|(?<=\d)[.,](?=\d))+|\S")
_WITH_NO_USE = ("id", "place", "count", "when", "context")
# Below this, a change of role within a mention is a wobble, and no new mention.
_CONTINUES = 0.2
_SHORTEST_ASK = 2
# A question that has ended, and the start of another. The tagger is too slow to believe it, by so many logits.
_FURTHER_QUESTION = re.compile(
    r"(?:\w\?+ +|\b(?:wh\w+|how|did|does|is|was|would)\b[^.?]{0,150}?, (?=and ))"
    r"(?=(?:(?:and|also),? )*(?:why|what|how|which|can|could|would|show|tell)\b)",
    re.IGNORECASE,
)
_FURTHER_ODDS = 2.5


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    role: str
    use: str
    chance: float

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def meets(self, other: "Mention | Literal | Name | Word") -> bool:
        return self.start < other.end and other.start < self.end


def softmax(logits: Any) -> Any:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(logits: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(logits / 2)


class Tagged:
    def __init__(self, evidence: Evidence, tags: Tags) -> None:
        self._evidence = evidence
        spans = np.array([one.span() for one in _UNIT.finditer(evidence.text, 0, evidence.ends.max())]).reshape(-1, 2)
        members = (evidence.starts < spans[:, 1:]) & (evidence.ends > spans[:, :1])
        self._spans, members = spans[members.any(axis=1)].tolist(), members[members.any(axis=1)]
        shares = members / members.sum(axis=1, keepdims=True)
        self._roles, self._uses = shares @ softmax(tags.roles), shares @ softmax(tags.uses)
        firsts = members.argmax(axis=1)
        further = [one.end() for one in _FURTHER_QUESTION.finditer(evidence.text)]
        is_likely = np.isin([start for start, _ in self._spans], further)
        self._begins = sigmoid(tags.begins_mention)[firsts]
        self._opens = sigmoid(tags.begins_ask[firsts] + _FURTHER_ODDS * is_likely)

    def mentions(self) -> list[Mention]:
        roles, runs = self._roles[:, 1:].argmax(axis=1), list[list[int]]()
        for at in (self._roles[:, 0] < 0.5).nonzero()[0].tolist():
            follows = bool(runs) and runs[-1][-1] == at - 1
            if follows and self._begins[at] < (0.5 if roles[at] == roles[at - 1] else _CONTINUES):
                runs[-1].append(at)
            else:
                runs.append([at])
        return [self._mention(run) for run in runs]

    def asks(self, mentions: list[Mention]) -> list[tuple[int, int]]:
        """Where a further ask begins is often in doubt by a word or two, so neighbours' chances count together."""
        starts, opens = [0], self._opens.copy()
        opens[
            [at for at, (start, _) in enumerate(self._spans) if any(one.start < start < one.end for one in mentions)]
        ] = 0
        opens[:1] = opens[-1:] = 0
        while opens.size and opens.max() > 0.2:
            at = int(opens.argmax())
            around = slice(max(at - _SHORTEST_ASK, 0), at + _SHORTEST_ASK + 1)
            starts += [self._spans[at][0]] if opens[around].sum() > 0.5 else []
            opens[around] = 0
        return list(pairwise([*sorted(starts), len(self._evidence.text)]))

    def _mention(self, run: list[int]) -> Mention:
        roles, uses = self._roles[run].mean(axis=0), self._uses[run].mean(axis=0)
        role = ROLES[1 + roles[1:].argmax()]
        use, of_use = ("ask", 1.0) if role in _WITH_NO_USE else (USES[uses.argmax()], uses.max())
        return Mention(self._spans[run[0]][0], self._spans[run[-1]][1], role, use, float(roles[1:].max() * of_use))
