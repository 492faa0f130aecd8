"""Many cases, each with the same changes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from actions.explaining.case import Setting
from actions.explaining.changes.new_values import applied
from actions.explaining.facts import Facts
from actions.explaining.groups.members import Batch, Members
from actions.request import Change
from actions.versions.decider import Decider
from actions.versions.population import Cases
from ciu_core import InputError, Value
from ciu_core.values import Indices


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
    already: int = 0
    """How many had those values as they were."""


class MayShift(Facts):
    shift: Shift | None = None

    @property
    def is_probe(self) -> bool:
        return self.shift is not None


def shifted(setting: Setting, group: Members, changes: Mapping[str, Change]) -> tuple[Shift | None, Members]:
    if not changes:
        return None, group
    space, troubles = setting.decider.explainer.space, Counter[str]()
    # Whether a change gives a value at all does not depend on the case.
    trial = applied(setting.decider, dict.fromkeys(space.names), changes)
    left_out = [*trial.without_value, *(name for name, fault in trial.faults.items() if fault != "gap")]
    usable = {name: one for name, one in changes.items() if name not in (*left_out, *trial.unused)}
    batches = [
        replace(batch, rows=[_changed(batch.decider, row, usable, troubles) for row in batch.rows])
        for batch in (group.batches if usable else ())
    ]
    asked = {name: Asked.model_validate(one, from_attributes=True) for name, one in usable.items()}
    counts = {name: troubles[name] for name in ("floored", "skipped", "already")}
    shift = Shift(changes=asked, unused=trial.unused, left_out=left_out, **counts)
    return shift, replace(group, batches=batches or group.batches)


def shifted_cases(
    setting: Setting, cases: Cases, places: Indices, changes: Mapping[str, Change]
) -> tuple[Shift | None, Batch]:
    shift, group = shifted(setting, Members({}, [Batch(setting, cases.inputs(places), [])]), changes)
    return shift, group.batches[0]


def _changed(
    decider: Decider, row: dict[str, Value], changes: Mapping[str, Change], troubles: Counter[str]
) -> dict[str, Value]:
    explainer = decider.explainer
    inputs = explainer.space.read(row)
    found = applied(decider, inputs, changes)
    floored = {name: explainer.space[name].read(0) for name, fault in found.faults.items() if fault == "negative"}
    values = {**found.values, **floored}
    is_skipped = len(values) < len(changes)
    is_so = not (is_skipped or floored) and all(inputs[name] == value for name, value in values.items())
    values |= decider.causes.carry(explainer, inputs, values) if values and decider.causes.slopes else {}
    try:
        values |= explainer.follows(inputs, values) if values and explainer.derived else {}
    except InputError:
        values, floored, is_skipped = {}, {}, True
    troubles.update(floored=int(bool(floored)), skipped=int(is_skipped), already=int(is_so))
    return {**row, **inputs, **values}
