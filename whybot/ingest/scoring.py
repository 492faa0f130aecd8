"""From what was reported to what is logged: each decision with the scores that its version gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from typing import Any

import numpy as np

from actions.spec.checks import expected_one_of
from actions.spec.wording import Wording
from actions.versions.decider import Decider
from actions.versions.processes.model_process import CrashError
from ciu_core import InputError, ModelError, Value
from ciu_core.case import Case, with_values
from ciu_core.case import Decider as Maths
from ciu_core.errors import ModelAwayError, ServerError
from ciu_core.values import Floats, as_number, find_name, name_of
from db import Entries, NotFoundError, Version
from whybot.home import Home
from whybot.ingest.derived_features import Deriver
from whybot.ingest.records import Record, RecordError, checked_value, each_distinct
from whybot.ingest.reported_scores import as_row, compare, score_names

DETAILS = [name for name in Record.model_fields if name not in ("inputs", "score")]
TRIES = 3


@dataclass(frozen=True)
class _Whole:
    """A record with its version and all of its inputs."""

    version_id: int
    inputs: dict[str, Value]
    record: Record
    scores: dict[str, float] | None = None
    """For an override, those that are logged for these inputs, so that it needs no model."""


@dataclass(frozen=True)
class Scored:
    entries: Entries
    differing: list[int]
    """The rows whose reported score is not what the model gives."""


def record(home: Home, decider: str, records: Sequence[Record], version: int | None = None) -> tuple[list[str], int]:
    """Log all the records or none. Gives their ids, and how many were not already there."""
    return store(home, decider, scored(home, decider, records, version))


def store(home: Home, decider: str, parts: Sequence[Entries]) -> tuple[list[str], int]:
    ids: list[str] = []
    return ids, home.log.intake.add(decider, parts, ids.extend)


def scored(home: Home, decider: str, records: Sequence[Record], version: int | None = None) -> list[Entries]:
    """This runs the model, and so comes before the transaction, which conversations may be waiting on."""
    chosen = home.log.versions.find(decider, version)
    deriver = cache(lambda version_id: Deriver(home.deciders.get(version_id).explainer))
    wholes: list[_Whole] = []
    by_id: dict[str | None, _Whole] = {}
    for position, one in enumerate(records):
        try:
            if one.amends:
                wholes.append(_amendment(home, chosen, version is not None, one, by_id))
            else:
                wholes.append(
                    _Whole(chosen.id, _read(home.deciders.get(chosen.id), one.inputs, deriver(chosen.id)), one)
                )
        except (InputError, NotFoundError, RecordError) as error:
            raise RecordError(position, error, getattr(error, "column", None)) from None
        by_id[one.decision_id] = wholes[-1]
    parts = []
    # An amendment is a part of its own, so that what it amends is in the log before it.
    for _, group in groupby(enumerate(wholes), lambda pair: pair[0] if pair[1].record.amends else None):
        positions, some = zip(*group, strict=True)
        try:
            parts.append(_part(home, some))
        except RecordError as error:
            raise RecordError(positions[error.position], error, error.column) from None
    return parts


def _part(home: Home, wholes: Sequence[_Whole]) -> Entries:
    first = wholes[0]
    inputs = {name: [one.inputs[name] for one in wholes] for name in first.inputs}
    details = {name: [getattr(one.record, name) for one in wholes] for name in DETAILS}
    if first.scores is not None:
        scores = {name: [score] for name, score in first.scores.items()}
        return _entries(
            home.deciders.wording(first.version_id), first.version_id, inputs, details, scores, [None], [False]
        )
    decider, reported = home.deciders.get(first.version_id), []
    for position, one in enumerate(wholes if any(one.record.score is not None for one in wholes) else ()):
        try:
            reported.append(as_row(decider, one.record.score))
        except InputError as error:
            raise RecordError(position, error) from None
    return entries(decider, first.version_id, inputs, details, np.array(reported, float) if reported else None).entries


def _read(decider: Decider, inputs: dict[str, Any], deriver: Deriver | None = None) -> dict[str, Value]:
    """With a `deriver`, derived features may be left out."""
    explainer, space = decider.explainer, decider.explainer.space
    left_out = {
        name: space[name].decode(explainer.reference.rows[0, space.position(name)])
        for name in (explainer.derived if deriver else ())
        if name not in inputs and not (name in space.one_hot and inputs.keys() & space.one_hot[name].columns.values())
    }
    # A reference row's values hold their places while the rest is read.
    read = {name: checked_value(name, value) for name, value in space.read(inputs | left_out).items()}
    if deriver and left_out:
        filled = deriver.fill({name: [value] for name, value in read.items() if name not in left_out}, {})
        read |= {name: filled[name][0] for name in left_out}
    return read


def _amendment(home: Home, version: Version, is_named: bool, one: Record, earlier: Mapping[Any, _Whole]) -> _Whole:
    """It takes from the decision that it amends whatever it leaves out."""
    if one.amends in earlier:
        old = earlier[one.amends]
        subject_id, goal = old.record.subject_id, old.record.goal
    else:
        logged = home.decision(version.decider, one.amends or "")
        old = _Whole(logged.version_id, logged.inputs, one, logged.scores)
        subject_id, goal = logged.subject_id, logged.goal
    if one.amends == one.decision_id:
        raise InputError("an amendment is a new decision, and needs an id of its own")
    if one.subject_id not in (None, subject_id):
        raise InputError(f"subject_id: expected none, or that of decision {one.amends!r}")
    version_id, inputs = version.id if is_named else old.version_id, one.inputs
    one = one.model_copy(
        update={"subject_id": subject_id, "goal": one.goal or (goal if one.decision is None else None)}
    )
    is_override = one.decision not in (None, "") and one.score is None and inputs.items() <= old.inputs.items()
    if is_override and version_id == old.version_id:
        return _Whole(version_id, old.inputs, one, old.scores)
    decider = home.deciders.get(version_id)
    space = decider.explainer.space
    # Were a misspelt name ignored, the correction would be lost without a word.
    if unknown := next((name for name in inputs if name not in space and name not in space.columns), None):
        raise InputError("inputs: " + expected_one_of(unknown, "a feature", space.names))
    respread = {name for name, group in space.one_hot.items() if set(group.columns.values()) & set(inputs)}
    kept = {name: value for name, value in old.inputs.items() if name not in respread}
    return _Whole(version_id, _read(decider, kept | _following(decider, kept, inputs) | inputs), one)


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
    decider: Decider,
    version_id: int,
    inputs: Mapping[str, Sequence[Value]],
    details: Mapping[str, Sequence[Any]],
    reported: Floats | None = None,
) -> Scored:
    """From columns of values that are already in their features' own types. `reported` has NaN for no score."""
    rule, (maths, rows) = decider.explainer.rule, decider.explainer.encode(inputs)
    scores = _scores(maths, rows)
    differing, has_score = [], [False] * len(rows)
    if reported is not None:
        compared = compare(decider, reported, scores)
        scores, differing = compared.scores, np.flatnonzero(compared.differs).tolist()
        has_score = np.any(~np.isnan(reported), axis=1).tolist()
    outcomes = []
    if rule.outcomes:
        outcomes = np.array(rule.outcomes, object)[rule.decide(maths.space, rows, scores)[0]].tolist()
    named = dict(zip(score_names(decider), scores.T.tolist(), strict=True))
    return Scored(_entries(decider, version_id, inputs, details, named, outcomes, has_score), differing)


def _entries(
    wording: Wording,
    version_id: int,
    inputs: Mapping[str, Sequence[Value]],
    details: Mapping[str, Sequence[Any]],
    scores: Mapping[str, Sequence[float]],
    outcomes: Sequence[str | None],
    has_score: Sequence[bool],
) -> Entries:
    """What was stated takes the place of what the scores give."""
    kept = {name: values for name, values in details.items() if name != "decision"}
    stated = each_distinct(partial(_stated, wording), details.get("decision", ()), "decision")
    if not wording.classes:
        kept["estimate"] = scores["estimate"]
    if wording.outcomes:
        kept["outcome"] = outcomes
    key = "outcome" if wording.outcomes else "estimate"
    if stated:
        kept[key] = [computed if given is None else given for given, computed in zip(stated, kept[key], strict=True)]
    is_stated = [one is not None for one in stated]
    kept["computed"] = (~np.logical_or(is_stated or False, has_score)).tolist()
    return Entries(version_id=version_id, inputs=inputs, scores=scores, details=kept, stated=is_stated)


def _stated(decider: Wording, decision: bool | int | float | str) -> str | float | None:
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
    # A caller drops a decision that is refused, so one is blamed only if it fails each time while another row does not.
    for _ in range(TRIES if len(rows) == 1 else 1):
        if not isinstance(found := _tried(maths, rows), ModelError):
            return found
        error = found
        maths.scores(maths.reference.scored_rows[:1])
    if len(rows) == 1:
        raise _refusal(maths, rows[0], start, error)
    half = len(rows) // 2
    return np.vstack([_scores(maths, rows[:half], start), _scores(maths, rows[half:], start + half)])


def _tried(maths: Maths, rows: Floats) -> Floats | ModelError:
    """The scores, or an error that may be the fault of these rows."""
    try:
        return maths.scores(rows)
    except ModelError as error:
        if isinstance(error, ModelAwayError) and not isinstance(error, ServerError):
            raise
        return error


def _refusal(maths: Maths, row: Floats, position: int, error: ModelError) -> RecordError | ModelError:
    """A model's own error seldom names the feature, so each unusual value is tried by itself in a reference row."""
    for place, feature in enumerate(maths.space.features):
        value = feature.decode(row[place])
        if maths.reference.space.features[place].is_unusual(value):
            alone = with_values(maths.reference.scored_rows[0], np.array([place]), row[[place]])
            if isinstance(_tried(maths, alone), ModelError):
                what = "a gap" if value is None else repr(value)[:60]
                return RecordError(position, f"the model cannot take {what} here ({error})", feature.name)
    # With no value to blame, a server's 500 or a crash may yet pass.
    return error if isinstance(error, ServerError | CrashError) else RecordError(position, error)
