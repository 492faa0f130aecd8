"""Logged decisions, each with the same changes, and each run by the version that made it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from actions.explaining.case import Setting
from actions.explaining.changes.new_values import applied
from actions.explaining.facts import Facts
from actions.request import Change
from actions.versions.decider import Decider
from ciu_core import InputError, Value
from db import Decision


class Asked(Facts):
    """A change as the question gave it."""

    to: Value
    by: float | None
    times: float | None
    beyond: str | None


class Shift(Facts):
    changes: dict[str, Asked]
    unused: list[str]
    """Columns that the model is not given."""
    left_out: list[str]
    """Features that were given no value that they can take."""
    floored: int
    """In how many decisions a value stopped at zero."""
    skipped: int
    """How many could not take a change, as where there was no value to start from."""


@dataclass
class Batch:
    decider: Decider
    decisions: list[Decision]
    rows: list[dict[str, Value]] = field(default_factory=list)


def shifted(setting: Setting, decisions: list[Decision], changes: Mapping[str, Change]) -> tuple[Shift, list[Batch]]:
    space, troubles = setting.decider.explainer.space, Counter[str]()
    # Whether a change gives a value at all does not depend on the case.
    trial = applied(setting.decider, dict.fromkeys(space.names), changes)
    left_out = [*trial.without_value, *(name for name, fault in trial.faults.items() if fault != "gap")]
    usable = {name: one for name, one in changes.items() if name not in (*left_out, *trial.unused)}
    batches = list(_by_version(setting, decisions))
    for batch in batches:
        batch.rows = [_changed(batch.decider, one, usable, troubles) for one in batch.decisions]
    asked = {name: Asked.model_validate(one, from_attributes=True) for name, one in usable.items()}
    counts = {name: troubles[name] for name in ("floored", "skipped")}
    return Shift(changes=asked, unused=trial.unused, left_out=left_out, **counts), batches


def _by_version(setting: Setting, decisions: list[Decision]) -> Iterator[Batch]:
    for version_id, some in groupby(sorted(decisions, key=lambda one: one.version_id), lambda one: one.version_id):
        yield Batch(setting.deciders.get(version_id), list(some))


def _changed(
    decider: Decider, decision: Decision, changes: Mapping[str, Change], troubles: Counter[str]
) -> dict[str, Value]:
    explainer = decider.explainer
    inputs = explainer.space.read(decision.inputs)
    found = applied(decider, inputs, changes)
    floored = {name: explainer.space[name].read(0) for name, fault in found.faults.items() if fault == "negative"}
    values = {**found.values, **floored}
    is_skipped = len(values) < len(changes)
    values |= decider.causes.carry(explainer, inputs, values) if values and decider.causes.slopes else {}
    try:
        values |= explainer.follows(inputs, values) if values and explainer.derived else {}
    except InputError:
        values, floored, is_skipped = {}, {}, True
    troubles.update(floored=int(bool(floored)), skipped=int(is_skipped))
    return {**inputs, **values}
