from typing import Literal

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.totals import blurred, drifted, rough
from actions.understanding.filters import filters, is_loose, which_filter
from actions.understanding.question import Question
from actions.versions.population import Cases
from ciu_core import whole
from ciu_core.reference import spread_out
from db import Filter

MOST_LOGGED = 2000

Source = Literal["held_out", "logged"]


class Measured(Facts):
    source: Source
    count: int
    accuracy: float | None = None
    error: float | None = None
    """A regressor's mean absolute error."""
    baseline: float
    auc: float | None = None
    precision: dict[str, float] = {}
    """For each class: how often it was the real one, when it was predicted."""


class Performance(Facts):
    measured: list[Measured]
    has_evidence: bool
    """Whether there are held-out rows or real outcomes at all, whatever the filters leave of them."""
    filters: list[Filter]
    limits: str | None


def performance(setting: Setting, question: Question) -> Facts:
    if "drift" in question.cues:
        return drifted(setting)
    decider, found = setting.decider, filters(setting, question)
    if found is None or is_loose(setting, question, found):
        return which_filter(question, decider.known.names)
    logged = [
        one
        for one in setting.log.actuals.latest(setting.version_id, MOST_LOGGED)
        if decider.real(one.actual) is not None
    ]
    later = Cases.of(
        decider.explainer.space, decider.known, [one.inputs for one in logged], [one.actual for one in logged]
    )
    names = decider.explainer.rule.classes or ["estimate"]
    scores = [[one.scores.get(name, 0.0) for name in names] for one in logged]
    if logged and setting.deciders.is_misread(setting.version_id):
        results = decider.explainer.decide([one.inputs for one in logged])
        scores = [list(one.scores.values()) or [one.estimate or 0.0] for one in results]
    measured = [
        _measure(setting, "held_out", decider.held_out_cases, setting.study.held_out_scores, found),
        _measure(setting, "logged", later, scores, found),
    ]
    return Performance(
        measured=list(filter(None, measured)),
        has_evidence=bool(logged or decider.held_out_cases),
        filters=found,
        limits=decider.spec.about.limits,
    )


def _measure(
    setting: Setting, source: Source, cases: Cases | None, scores: list[list[float]], found: list[Filter]
) -> Measured | None:
    scored = dict(zip(spread_out(len(cases.rows), len(scores)).tolist(), scores, strict=True)) if cases else {}
    places = [p for p in cases.fitting(found) if p in scored and cases.actual[p] is not None] if cases else []
    if cases is None or len(places) < setting.smallest_group:
        return None
    real = {value: setting.decider.real(value) for value in set(cases.actual)}
    result = whole.performance(
        setting.decider.explainer, np.array([scored[p] for p in places]), [real[cases.actual[p]] for p in places]
    )
    count = rough(setting, result.count)
    if not result.confusion:
        error, baseline = (
            float(f"{one:.2g}") if setting.scope.role == "subject" else one for one in (result.figure, result.baseline)
        )
        return Measured(source=source, count=count, error=error, baseline=baseline)
    predicted = {name: sum(row.values()) for name, row in result.confusion.items()}
    return Measured(
        source=source,
        count=count,
        accuracy=blurred(setting, result.figure, result.count),
        baseline=blurred(setting, result.baseline, result.count),
        auc=result.auc if setting.scope.role == "staff" else None,
        precision={
            name: blurred(setting, result.confusion[name][name] / total, total)
            for name, total in predicted.items()
            if total >= setting.smallest_group
        },
    )
