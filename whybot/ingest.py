"""From what was reported to what is logged: each decision with the scores that its version gives it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from actions.decider import Decider
from actions.spec.checks import expected_one_of
from ciu_core import InputError, ModelError, Value
from ciu_core.case import Case, with_values
from ciu_core.case import Decider as Maths
from ciu_core.values import Floats, as_number, find_name, name_of
from db import Entries, NotFoundError, Version
from whybot.home import Home
from whybot.records import Record, RecordError, checked_value, each_distinct

DETAILS = [name for name in Record.model_fields if name != "inputs"]

_Whole = tuple[int, dict[str, Value], Record]
"""A record after the id of its version and all of its inputs."""


def record(home: Home, decider: str, records: Sequence[Record], version: int | None = None) -> tuple[list[str], int]:
    """Log all the records or none. Gives their ids, and how many were not already there."""
    return store(home, decider, scored(home, decider, records, version))


def store(home: Home, decider: str, parts: Sequence[Entries]) -> tuple[list[str], int]:
    ids: list[str] = []
    return ids, home.log.intake.add(decider, parts, ids.extend)


def scored(home: Home, decider: str, records: Sequence[Record], version: int | None = None) -> list[Entries]:
    """This runs the model, and so comes before the transaction, which conversations may be waiting on."""
    chosen = home.log.versions.find(decider, version)
    wholes: list[_Whole] = []
    by_id: dict[str | None, _Whole] = {}
    for position, one in enumerate(records):
        try:
            wholes.append(_completed(home, chosen, version is not None, one, by_id))
        except (InputError, NotFoundError) as error:
            raise RecordError(position, error) from None
        by_id[one.decision_id] = wholes[-1]
    parts, start = [], 0
    # An amendment is a part of its own, so that what it amends is in the log before it.
    keys = [(version_id, position if one.amends else None) for position, (version_id, _, one) in enumerate(wholes)]
    for (version_id, _), group in groupby(zip(keys, wholes, strict=True), itemgetter(0)):
        _, rows, given = zip(*(whole for _, whole in group), strict=True)
        inputs = {name: [row[name] for row in rows] for name in rows[0]}
        details = {name: [getattr(one, name) for one in given] for name in DETAILS}
        try:
            parts.append(entries(home.deciders.get(version_id), version_id, inputs, details))
        except RecordError as error:
            raise RecordError(start + error.position, error, error.column) from None
        start += len(rows)
    return parts


def _completed(home: Home, version: Version, is_named: bool, one: Record, earlier: Mapping[Any, _Whole]) -> _Whole:
    """An amendment takes from the decision that it amends whatever it leaves out."""
    version_id, inputs = version.id, one.inputs
    if one.amends:
        if one.amends in earlier:
            old_version, old_inputs, old = earlier[one.amends]
            subject_id, goal = old.subject_id, old.goal
        else:
            logged = home.decision(version.decider, one.amends)
            old_version, old_inputs, subject_id, goal = logged.version_id, logged.inputs, logged.subject_id, logged.goal
        if one.amends == one.decision_id:
            raise InputError("an amendment is a new decision, and needs an id of its own")
        if one.subject_id not in (None, subject_id):
            raise InputError(f"subject_id: expected none, or that of decision {one.amends!r}")
        version_id = version_id if is_named else old_version
        space = home.deciders.get(version_id).explainer.space
        # Were a misspelt name ignored, the correction would be lost without a word.
        if unknown := next((name for name in inputs if name not in space and name not in space.columns), None):
            raise InputError("inputs: " + expected_one_of(unknown, "a feature", space.names))
        respread = {name for name, group in space.one_hot.items() if set(group.columns.values()) & set(inputs)}
        kept = {name: value for name, value in old_inputs.items() if name not in respread}
        inputs = kept | _following(home.deciders.get(version_id), kept, inputs) | inputs
        one = one.model_copy(
            update={"subject_id": subject_id, "goal": one.goal or (goal if one.decision is None else None)}
        )
    read = home.deciders.get(version_id).explainer.space.read(inputs)
    return version_id, {name: checked_value(name, value) for name, value in read.items()}, one


def _following(decider: Decider, old: dict[str, Value], changes: dict[str, Any]) -> dict[str, Value]:
    """The derived features whose sources a correction changes."""
    explainer = decider.explainer
    if not explainer.derived:
        return {}
    new = explainer.space.read(old | changes)
    was = explainer.space.read(new | old)
    maths, (before, after) = explainer.encode({name: [was[name], new[name]] for name in new})
    case = Case(maths, before)
    if case.divides_by_zero(after[None]).any():
        raise InputError("inputs: a derived feature would be divided by zero")
    return maths.space.changes(case.follow(after[None])[0], after)


def entries(
    decider: Decider, version_id: int, inputs: Mapping[str, Sequence[Value]], details: Mapping[str, Sequence[Any]]
) -> Entries:
    """From columns of values that are already in their features' own types."""
    rule, kept = decider.explainer.rule, {name: values for name, values in details.items() if name != "decision"}
    stated = each_distinct(partial(_stated, decider), details.get("decision", ()), "decision")
    maths, rows = decider.explainer.encode(inputs)
    scores = _scores(maths, rows)
    if not rule.classes:
        kept["estimate"] = scores[:, 0].tolist()
    if rule.outcomes:
        kept["outcome"] = np.array(rule.outcomes, object)[rule.decide(maths.space, rows, scores)[0]].tolist()
    if stated:
        key = "outcome" if rule.outcomes else "estimate"
        kept[key] = [computed if given is None else given for given, computed in zip(stated, kept[key], strict=True)]
    named = dict(zip(rule.classes or ["estimate"], scores.T.tolist(), strict=True))
    return Entries(
        version_id=version_id, inputs=inputs, scores=named, details=kept, stated=[one is not None for one in stated]
    )


def _stated(decider: Decider, decision: bool | int | float | str) -> str | float | None:
    """What was really decided: an outcome, by its class, label or synonym, or a regressor's number."""
    if decision == "":
        return None
    if not decider.outcomes:
        return as_number("decision", decision)
    names = list(decider.outcomes)
    if (position := find_name(decision, names)) is not None:
        return names[position]
    labels = decider.labels
    spelled = {
        name: [labels.outcome(name), *labels.outcome_names(name), *one.synonyms]
        for name, one in decider.outcomes.items()
    }
    fitting = [
        name for name, words in spelled.items() if name_of(decision).strip().casefold() in map(str.casefold, words)
    ]
    if len(fitting) != 1:
        known = dict.fromkeys([*names, *map(labels.outcome, names)])
        raise InputError(expected_one_of(name_of(decision)[:60], "an outcome", known))
    return fitting[0]


def _scores(maths: Maths, rows: Floats, start: int = 0) -> Floats:
    """If the model fails, halve the rows until the one that it cannot take is found."""
    try:
        return maths.scores(rows)
    except ModelError as error:
        # A model that fails on a reference row too is away, and that is no fault of these decisions.
        maths.scores(maths.reference.scored_rows[:1])
        if len(rows) == 1:
            raise _refusal(maths, rows[0], start, error) from error
    half = len(rows) // 2
    return np.vstack([_scores(maths, rows[:half], start), _scores(maths, rows[half:], start + half)])


def _refusal(maths: Maths, row: Floats, position: int, error: ModelError) -> RecordError:
    """A model's own error seldom names the feature, so each unusual value is tried by itself in a reference row."""
    for place, feature in enumerate(maths.space.features):
        value = feature.decode(row[place])
        if maths.reference.space.features[place].is_unusual(value):
            try:
                maths.scores(with_values(maths.reference.scored_rows[0], np.array([place]), row[[place]]))
            except ModelError:
                what = "a gap" if value is None else repr(value)[:60]
                return RecordError(position, f"the model cannot take {what} here ({error})", feature.name)
    return RecordError(position, error)
