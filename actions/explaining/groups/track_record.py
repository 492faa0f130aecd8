"""What the model predicted, beside what really happened."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from actions.explaining.case import Case, Setting
from actions.versions.population import Cases
from ciu_core.reference import spread_out
from ciu_core.rule import Rule
from ciu_core.values import Floats
from db import Either, Filter

MOST_LOGGED = 2000

Source = Literal["held_out", "logged"]


@dataclass(frozen=True)
class Trial:
    """Cases that the model did not learn from: a row of scores and the real outcome for each."""

    source: Source
    scores: Floats
    real: list[str | float | None]


def trials(setting: Setting, filters: list[Filter | Either]) -> tuple[list[Trial], bool]:
    """Those in which enough cases fit; and whether there are any such cases at all, whatever the filters leave."""
    decider = setting.decider
    observed = setting.log.actuals.latest(setting.version_id, MOST_LOGGED)
    logged = [one for one in observed if decider.real(one.actual) is not None]
    inputs = [one.inputs for one in logged]
    later = Cases.of(decider.explainer.space, decider.known, inputs, [one.actual for one in logged])
    names = decider.explainer.rule.classes or ["estimate"]
    scores = [[one.scores.get(name, 0.0) for name in names] for one in logged]
    if logged and setting.deciders.is_misread(setting.version_id):
        scores = [list(one.scores.values()) or [one.estimate or 0.0] for one in decider.explainer.decide(inputs)]
    found = [
        _trial(setting, "held_out", decider.held_out_cases, setting.study.held_out_scores, filters),
        _trial(setting, "logged", later, scores, filters),
    ]
    return list(filter(None, found)), bool(logged or decider.held_out_cases)


def _trial(
    setting: Setting, source: Source, cases: Cases | None, scores: list[list[float]], filters: list[Filter | Either]
) -> Trial | None:
    if cases is None:
        return None
    scored = dict(zip(spread_out(len(cases.rows), len(scores)).tolist(), scores, strict=True))
    places = [p for p in cases.fitting(filters) if p in scored and cases.actual[p] is not None]
    if len(places) < setting.allowance.smallest_group:
        return None
    real = {value: setting.decider.real(value) for value in set(cases.actual)}
    return Trial(source, np.array([scored[p] for p in places]), [real[cases.actual[p]] for p in places])


def predicted(setting: Setting, scores: Floats) -> list[str]:
    """The class that each row of scores stands for. The cutoff applies; bands and hard rules predict nothing."""
    rule = setting.decider.explainer.rule
    return [rule.classes[place] for place in Rule(rule.classes, rule.cutoff).by_score(scores)]


def was_right(case: Case) -> bool | None:
    """None for an estimate, which is only nearer or further, and where the real outcome is not on record."""
    real = case.decider.real(case.log.actuals.of(case.decision))
    if real is None or not case.decider.classes:
        return None
    return predicted(case, case.survey.curves.own[None]) == [real]
