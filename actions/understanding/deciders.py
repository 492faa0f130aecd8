"""Which of several deciders a question about many cases, or about the model as a whole, is put to."""

import re
from dataclasses import replace

from actions.kinds import ABOUT_THE_DECIDER, SMALL_TALK
from actions.understanding.focus import Focus
from actions.understanding.parts import Span
from actions.understanding.reading import OF_FEATURES, OF_GROUP, Reading

_WORD = re.compile(r"[^\W_]+")


def is_of_many(reading: Reading, kind: str) -> bool:
    """As far as that can be told before the decider is known."""
    if kind in SMALL_TALK or reading.having(("id",)):
        return False
    is_group = reading.flag("all", "those") or reading.having((*OF_FEATURES, "outcome"), OF_GROUP)
    return bool(is_group or (kind in ABOUT_THE_DECIDER and not reading.flag("right")))


def names_of(focus: Focus) -> list[str]:
    return list(focus.log.versions.newest_ids(focus.scope))


def turned_to(focus: Focus, name: str) -> Focus:
    return focus if name == focus.decider else replace(focus, decider=name, decision=None)


def named(focus: Focus, reading: Reading) -> Focus:
    """The focus, on the decider that the words name. A name such as "pay" may be meant as a plain word."""
    text, names = reading.parts.text, names_of(focus)
    for name in sorted(names, key=len, reverse=True) if len(names) > 1 else ():
        spelt = r"[-_ ]".join(map(re.escape, _WORD.findall(name)))
        if not (match := re.search(rf"(?<![\w/-]){spelt}( model| decider)?(?![\w/-])", text, re.IGNORECASE)):
            continue
        span = Span(start=match.start(), end=match.end())
        is_feature = any(one.meets(span) for one in reading.parts.names)
        if match[1] or re.search(r"[-_]", match[0]) or not (focus.decider or is_feature):
            reading.mentions = [one for one in reading.mentions if not one.meets(span)]
            reading.place(span)
            return turned_to(focus, name)
    return focus


def in_reply(focus: Focus, text: str) -> str | None:
    """After "which model?", any part of a name will do, if no other name has as much."""
    said = set(_WORD.findall(text.casefold()))
    parts = {name: set(_WORD.findall(name.casefold())) for name in names_of(focus)}
    shares = {name: (len(said & own), own <= said) for name, own in parts.items() if said & own}
    best = [name for name, share in shares.items() if share == max(shares.values())]
    return best[0] if len(best) == 1 else None
