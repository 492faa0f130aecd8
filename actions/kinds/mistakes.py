from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from actions.explaining.case import Case, Setting
from actions.explaining.claims import answer_to
from actions.explaining.facts import Decided, Facts
from actions.explaining.groups.totals import blurred, rough
from actions.explaining.groups.track_record import (
    Judged,
    OnRecord,
    Trial,
    on_record,
    predicted,
    real_classes,
    trials,
    was_right,
)
from actions.explaining.reasons.ranking import features_in, how_many
from actions.request import Group, Request
from ciu_core import Condition, Value
from ciu_core.values import Floats
from ciu_core.whole.mistakes import FEWEST_ROWS, error_pockets

MOST_SORTS, EXAMPLES, DETAILS = 6, 3, 3
READS = set(Group.model_fields)


class WasRight(Decided):
    predicted: str | None
    """The class that the score stands for. An estimate has none."""
    actual: str | None
    """What really happened, if that is on record."""
    is_right: bool | None
    answer: bool | None


class Sort(Facts):
    predicted: str
    real: str
    count: int


class Pocket(Facts):
    """Cases in which the model errs more than in the others, and did so too in those that had no part in finding it."""

    conditions: list[Condition]
    count: int
    wrong: int | None = None
    rate: float
    """The share that are wrong, or a regressor's mean absolute error."""
    baseline: float
    """The same, among the others."""


class Example(Facts):
    decision_id: str | None
    inputs: dict[str, Value]
    """The few that matter most in general."""
    predicted: str | None
    real: str | float
    score: float
    """That of the class that was predicted, or the estimate."""


class Errors(OnRecord):
    wrong: int | None = None
    """None where they are too few to tell of, and for estimates."""
    sorts: list[Sort] = []
    """The commonest first."""
    too_high: int | None = None
    too_low: int | None = None
    error: float | None = None
    """A regressor's mean absolute error."""
    wrong_unchanged: int | None = None
    """Where changes were made, how many are wrong without them."""
    pockets: list[Pocket] = []
    is_searched: bool = False
    """Whether there were enough cases to look for pockets."""
    examples: list[Example] = []
    """The worst: for each class in turn, wrong with the highest score; or furthest out."""


class Mistakes(Judged):
    measured: list[Errors]
    classes: list[str]
    """The real outcomes to which the question was confined."""

    def picks(self) -> list[Request]:
        examples = [one for errors in self.measured for one in errors.examples]
        is_logged = all(one.decision_id for one in examples) and not self.shift
        return [Request(kind="why", decision=one.decision_id) for one in examples if is_logged]


def mistakes(setting: Setting, request: Request) -> Facts:
    if request.decision is not None and isinstance(setting, Case):
        return _of_one(setting, request)
    (found, judged), classes = trials(setting, request), real_classes(setting, request)
    found = [_among(one, classes) for one in found]
    measured = [_errors(setting, request, one) for one in found if len(one.scores) >= setting.allowance.smallest_group]
    judged["count"] = measured[0].count if measured else 0
    return Mistakes(**judged, measured=measured, classes=classes)


def _of_one(case: Case, request: Request) -> WasRight:
    real = case.decider.real(case.log.actuals.of(case.decision))
    return WasRight(
        **case.header,
        predicted=predicted(case, case.survey.curves.own[None])[0] if case.decider.classes else None,
        actual=None if real is None else str(real),
        is_right=was_right(case),
        answer=answer_to(case, request),
    )


def _among(trial: Trial, classes: list[str]) -> Trial:
    if not classes:
        return trial
    places = np.flatnonzero([one in classes for one in trial.real])
    return replace(trial.take(places), out_of=len(places))


def _misses(setting: Setting, scores: Floats, real: list[str | float]) -> Floats:
    """For each case, 1 if its class is wrong; or by how much its estimate is too high."""
    if setting.decider.classes:
        return np.array([said != was for said, was in zip(predicted(setting, scores), real, strict=True)], dtype=float)
    truth = np.array(real, dtype=float)
    return np.where(np.isclose(scores[:, 0], truth), 0.0, scores[:, 0] - truth)


def _errors(setting: Setting, request: Request, trial: Trial) -> Errors:
    allowance, misses = setting.allowance, _misses(setting, trial.scores, trial.real)

    def told(count: int) -> int | None:
        return rough(setting, count) if count >= allowance.smallest_group or allowance.exact_totals else None

    fields: dict[str, Any] = on_record(setting, trial) | {
        "pockets": _pockets(setting, request, trial, np.abs(misses)),
        "is_searched": len(misses) >= FEWEST_ROWS,
        "examples": _examples(setting, trial, misses, how_many(request, EXAMPLES)) if allowance.other_cases else [],
    }
    if not setting.decider.classes:
        high, low, error = (
            int((misses > 0).sum()),
            int((misses < 0).sum()),
            _mean(setting, float(np.abs(misses).mean())),
        )
        return Errors(**fields, too_high=told(high), too_low=told(low), error=error)
    pairs = Counter(zip(predicted(setting, trial.scores), trial.real, strict=True)).most_common()
    sorts = [
        Sort(predicted=said, real=was, count=rough(setting, count))
        for (said, was), count in pairs
        if said != was and told(count)
    ]
    if trial.unchanged is not None:
        fields["wrong_unchanged"] = int(_misses(setting, trial.unchanged, trial.real).sum())
    return Errors(**fields, wrong=told(int(misses.sum())), sorts=sorts[:MOST_SORTS])


def _mean(setting: Setting, error: float) -> float:
    return error if setting.allowance.exact_totals else float(f"{error:.2g}")


def _pockets(setting: Setting, request: Request, trial: Trial, errors: Floats) -> list[Pocket]:
    explainer, allowance = setting.decider.explainer, setting.allowance
    names = features_in(setting, request.features) or explainer.space.names
    decider, positions = replace(explainer.decider, space=trial.cases.space), list(map(explainer.space.position, names))

    def told(error: float, count: int) -> float:
        return blurred(setting, error, count) if setting.decider.classes else _mean(setting, error)

    return [
        Pocket(
            conditions=list(one.conditions),
            count=rough(setting, one.count),
            wrong=round(one.error * one.count) if setting.decider.classes and allowance.exact_totals else None,
            rate=told(one.error, one.count),
            baseline=told(one.elsewhere, len(errors) - one.count),
        )
        for one in error_pockets(decider, trial.cases.rows, errors, positions, allowance.smallest_group)
    ]


def _examples(setting: Setting, trial: Trial, misses: Floats, most: int) -> list[Example]:
    classes, real = setting.decider.explainer.rule.classes, trial.real
    said: list[str | None] = [*predicted(setting, trial.scores)] if classes else [None] * len(misses)
    scores = trial.scores[np.arange(len(said)), [classes.index(one) if one else 0 for one in said]]
    order = np.argsort(-scores if classes else -np.abs(misses), kind="stable")
    seen, turns = Counter[str | None](), {}
    for place in order[misses[order] != 0].tolist():
        seen[said[place]] += 1
        turns[place] = seen[said[place]]
    places = sorted(turns, key=turns.__getitem__)[:most]
    shown = list(setting.deciders.strengths(setting.version_id))[:DETAILS]
    return [
        Example(
            decision_id=trial.ids[place] if trial.ids else None,
            inputs={name: row[name] for name in shown},
            predicted=said[place],
            real=real[place],
            score=scores[place],
        )
        for place, row in zip(places, trial.cases.inputs(np.array(places, dtype=np.intp)), strict=True)
    ]
