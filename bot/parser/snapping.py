"""The tagger's mentions, fitted to what is known for certain: whole names, literals and ids."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.literals import Amount, Comparison, Literal, Range
from bot.parser.evidence import Evidence
from bot.parser.mentions import Mention
from bot.parser.spelling import KIN

_ID = re.compile(r"[^\W_](?:[\w/-]*[^\W_]|[.:](?<=\d.)\d+)*")
_HASHED = re.compile(r"(?<!\w)#([^\W_](?:[\w./:-]*[^\W_])?)")
_WITH_FIGURES = ("to", "up", "down", "when", "count")
_WITH_NAMES = ("name", "is", "not")
_SURE_STEP = 0.9
_STRAY = " \t\n()[],;:.?!-'’\""


def snapped(mentions: Sequence[Mention], evidence: Evidence) -> list[Mention]:
    found = _of_substance(mentions, evidence)
    found = _merged(_to_literals(_to_token(one, evidence), found, evidence) for one in found)
    found = [part for one in _to_names(found, evidence) for part in _split(one, evidence)]
    # What follows "#" is an id, whatever it looks like.
    ids = [Mention(*one.span(1), "id", "ask", 1.0) for one in _HASHED.finditer(evidence.text)]
    found = [_directed(one, evidence) for one in found if not any(map(one.meets, ids))]
    return sorted([*found, *ids], key=lambda one: one.start)


def _of_substance(mentions: Sequence[Mention], evidence: Evidence) -> list[Mention]:
    """A mention such as "a" or "have" joins the one that it leads up to, or is dropped."""
    text, kept = evidence.text, list[Mention]()
    for mention in reversed(mentions):
        said = text[mention.start : mention.end]
        start = mention.start + len(said) - len(said.lstrip(_STRAY.replace("-", "").replace(".", "")))
        mention = replace(mention, start=start, end=mention.start + len(said.rstrip(_STRAY)))
        words = list(filter(mention.meets, evidence.spelling.words))
        follower = kept[-1] if kept and not text[mention.end : kept[-1].start].strip() else None
        is_answer = any(one.negates for one in words) or (len(words) == 1 and said.isupper() and said != "I")
        if mention.start >= mention.end or not words:
            continue
        if not all(one.is_light for one in words):
            kept.append(mention)
        elif follower and follower.role == mention.role != "name" and not (is_answer and _is_field(mention, mentions)):
            kept[-1] = replace(follower, start=mention.start)
        elif is_answer or mention.role == "id" or (follower and follower.role == "name" and mention.role == "is"):
            kept.append(mention)
    return kept[::-1]


def _is_field(mention: Mention, mentions: Sequence[Mention]) -> bool:
    """As the "no" of "smoker: no"."""
    return any(one.role == "name" and 0 <= mention.start - one.end <= 3 for one in mentions)


def _merged(mentions: Iterable[Mention]) -> list[Mention]:
    kept: list[Mention] = []
    for mention in mentions:
        if kept and kept[-1].meets(mention):
            kept[-1] = replace(kept[-1], end=max(mention.end, kept[-1].end))
        else:
            kept.append(mention)
    return kept


def _to_token(mention: Mention, evidence: Evidence) -> Mention:
    if mention.role != "id":
        return mention
    tokens = [one for one in _ID.finditer(evidence.text) if one.start() < mention.end and mention.start < one.end()]
    if figures := [one.span() for one in tokens if any(map(str.isdigit, one[0]))]:
        start, end = figures[0]
    else:
        spelt = [(one.start, one.end) for one in evidence.literals if mention.meets(one)]
        start, end = (*spelt, *(one.span() for one in tokens), mention.span)[0]
    return replace(mention, start=start, end=end)


def _to_literals(mention: Mention, others: Sequence[Mention], evidence: Evidence) -> Mention:
    for whole in filter(mention.meets, evidence.literals if mention.role in _WITH_FIGURES else ()):
        # "From 20 to 25" may be an old value and a new one, and "up to 50" a direction and a value.
        unlike = [one for one in others if one.meets(whole) and (one.role, one.use) != (mention.role, mention.use)]
        is_shared = any(one.role != mention.role or getattr(whole, "may_be_change", False) for one in unlike)
        for part in filter(mention.meets, _parts(whole) if is_shared else [whole]):
            if not any(one.meets(part) and one.role != mention.role for one in others):
                mention = replace(mention, start=min(mention.start, part.start), end=max(mention.end, part.end))
    return mention


def _parts(whole: Literal) -> list[Literal]:
    if isinstance(whole, Range):
        return [whole.first, whole.last]
    return [whole.amount if isinstance(whole, Comparison) else whole]


def _to_names(mentions: list[Mention], evidence: Evidence) -> list[Mention]:
    """A feature's whole name is not cut in two."""
    for name in (one for one in evidence.names if one.entry.sort in ("feature", "level")):
        touched = [one for one in mentions if one.meets(name)]
        if touched and all(one.role in _WITH_NAMES for one in touched):
            main = max(touched, key=lambda one: (one.start < name.start, one.chance * (one.end - one.start)))
            whole = replace(main, start=min(name.start, touched[0].start), end=max(name.end, touched[-1].end))
            mentions = [whole if one is main else one for one in mentions if one is main or one not in touched]
    return mentions


def _split(mention: Mention, evidence: Evidence) -> Iterator[Mention]:
    """ "Unemployed men" says two things."""
    start, text = mention.start, evidence.text
    if mention.role == "is" and mention.use != "if" and " " in text[start : mention.end]:
        names = [one for one in evidence.spelling.names(KIN) if start <= one.start and one.end <= mention.end]
        for before, after in pairwise(names):
            is_other = before.entry.name != after.entry.name and after.entry.sort == "level"
            if is_other and before.entry.sort != "outcome" and text[before.end : after.start] == " ":
                yield replace(mention, start=start, end=before.end)
                start = after.start
    yield replace(mention, start=start)


def _directed(mention: Mention, evidence: Evidence) -> Mention:
    """A step in the wrong direction is the worst misreading, so plain words settle it."""
    ways = {found.way for figure, found in evidence.steps if found.is_plain and mention.meets(figure)}
    if mention.role not in ("up", "down"):
        return mention
    if len(ways) == 1:
        return replace(mention, role=ways.pop())
    # With no word for up or down in its clause, as in "if I earned 60k", a figure is the new value.
    is_plain_figure = any(mention.meets(one) and isinstance(one, Amount) for one in evidence.literals)
    has_way = any(mention.meets(figure) for figure, _ in evidence.steps)
    return replace(mention, role="to") if is_plain_figure and not has_way and mention.chance < _SURE_STEP else mention
