"""From each token's tags to spans of whole words and whole literals."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from bot.literals import Comparison, Literal, Range
from bot.parser.evidence import Evidence
from bot.parser.heads import Tags
from bot.parser.labels import ROLES, USES

# A word with its apostrophe, a figure with its separators, or a sign.
_UNIT = re.compile(r"(?:[\w\u0300-\u036f]|(?<=\w)['’](?=\w)|(?<=\d)[.,](?=\d))+|\S")
_ID = re.compile(r"[^\W_](?:[\w/-]*[^\W_]|[.:](?<=\d.)\d+)*")
_WITH_FIGURES = ("to", "up", "down", "when", "count")
_WITH_NO_USE = ("id", "place", "count", "when", "context")
# Below this, a change of role within a mention is a wobble, and no new mention.
_CONTINUES = 0.2
_SHORTEST_ASK = 2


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

    def meets(self, other: "Mention | Literal") -> bool:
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
        self._begins, self._opens = sigmoid(tags.begins_mention)[firsts], sigmoid(tags.begins_ask)[firsts]

    def mentions(self) -> list[Mention]:
        roles, runs = self._roles[:, 1:].argmax(axis=1), list[list[int]]()
        for at in (self._roles[:, 0] < 0.5).nonzero()[0].tolist():
            follows = bool(runs) and runs[-1][-1] == at - 1
            if follows and self._begins[at] < (0.5 if roles[at] == roles[at - 1] else _CONTINUES):
                runs[-1].append(at)
            else:
                runs.append([at])
        text = self._evidence.text
        found = [one for one in map(self._mention, runs) if any(map(str.isalnum, text[one.start : one.end]))]
        snapped: list[Mention] = []
        for mention in (self._snapped(one, found) for one in found):
            if snapped and snapped[-1].meets(mention):
                snapped[-1] = replace(snapped[-1], end=max(mention.end, snapped[-1].end))
            else:
                snapped.append(mention)
        return snapped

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

    def _snapped(self, mention: Mention, others: list[Mention]) -> Mention:
        if mention.role == "id":
            tokens = [
                one
                for one in _ID.finditer(self._evidence.text)
                if one.start() < mention.end and mention.start < one.end()
            ]
            chosen = next((one for one in tokens if any(map(str.isdigit, one[0]))), tokens[0] if tokens else None)
            return replace(mention, start=chosen.start(), end=chosen.end()) if chosen else mention
        for whole in filter(mention.meets, self._evidence.literals if mention.role in _WITH_FIGURES else ()):
            # "From 20 to 25" may be an old value and a new one, and "up to 50" a direction and a value.
            is_shared = any(one.meets(whole) and (one.role, one.use) != (mention.role, mention.use) for one in others)
            for part in filter(mention.meets, _parts(whole) if is_shared else [whole]):
                if not any(one.meets(part) and one.role != mention.role for one in others):
                    mention = replace(mention, start=min(mention.start, part.start), end=max(mention.end, part.end))
        return mention


def _parts(whole: Literal) -> list[Literal]:
    if isinstance(whole, Range):
        return [whole.first, whole.last]
    return [whole.amount if isinstance(whole, Comparison) else whole]
