"""Storing decisions' reasons ahead, so that they outlive the model."""

from collections.abc import Iterator
from dataclasses import dataclass

from actions.explaining.reasons.stored import grounds
from ciu_core import ModelError
from whybot.home import Home

_AT_ONCE = 50


@dataclass(frozen=True)
class Examined:
    last: int
    """The sequence of the last decision so far."""
    stored: int
    unreproduced: int
    failed: int


def store_reasons(home: Home, decider: str, after: int = 0) -> Iterator[Examined]:
    """For the decisions that have none, a few at a time, so that it can be stopped and taken up again."""
    broken: set[int] = set()
    while page := home.log.reasons.lacking(decider, after, _AT_ONCE):
        found = {}
        for decision in (one for one in page if one.version_id not in broken):
            try:
                found[decision.sequence] = grounds(home.as_subject(decision))
            except ModelError:
                broken |= set() if home.deciders.loads(decision.version_id) else {decision.version_id}
        stored = {key: one.model_dump(mode="json", exclude_defaults=True) for key, one in found.items() if one}
        home.log.reasons.add(stored)
        after = page[-1].sequence
        yield Examined(after, len(stored), len(found) - len(stored), len(page) - len(found))
