"""What the model predicted, beside what really happened."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import MayShift, Shift, shifted_cases
from actions.explaining.groups.members import MOST_RUN, affordable
from actions.explaining.groups.selection import GroupError, named_by, not_for_group, search_of, unlogged_in
from actions.explaining.groups.totals import rough
from actions.request import Group, Request
from actions.versions.population import Cases
from ciu_core import Result
from ciu_core.reference import spread_out
from ciu_core.rule import Rule
from ciu_core.values import Floats, Indices
from db import Either, Filter, Search

# Fewer cases than this say little.
FEW = 30

Source = Literal["held_out", "logged"]


@dataclass(frozen=True)
class Trial:
    """Cases that the model did not learn from, and whose real outcome is known, each with a row of scores."""

    source: Source
    cases: Cases
    scores: Floats
    ids: Sequence[str]
    """Those of logged decisions."""
    out_of: int
    """How many fit. If it is more, these are a fixed sample."""
    unchanged: Floats | None = None
    """Where changes were made, the scores without them."""

    @property
    def real(self) -> list[Any]:
        return list(self.cases.actual)

    def take(self, places: Indices) -> "Trial":
        unchanged = None if self.unchanged is None else self.unchanged[places]
        ids = [self.ids[place] for place in places if self.ids]
        return Trial(self.source, self.cases.take(places), self.scores[places], ids, self.out_of, unchanged)


class OnRecord(Facts):
    source: Source
    count: int
    out_of: int | None = None
    """Set if they are a fixed sample of so many."""


class Judged(MayShift):
    count: int = 0
    """That of the first thing measured."""
    has_evidence: bool
    """Whether any real outcome is known at all, whatever the filters leave."""
    filters: list[Filter | Either]
    search: Search | None = None
    """Set if the group is one that only the log can tell."""
    few: int = FEW
    picked_by: Group = Field(default=Group(), exclude=True)

    def noted(self) -> dict[str, Any]:
        return {"topic": "group"}


def on_record(setting: Setting, trial: Trial) -> dict[str, Any]:
    """The fields of `OnRecord`."""
    count = len(trial.scores)
    out_of = rough(setting, trial.out_of) if trial.out_of > count else None
    return {"source": trial.source, "count": rough(setting, count), "out_of": out_of}


def real_classes(setting: Setting, request: Request) -> list[str]:
    """An outcome that is a class is taken for what really happened, and any other for what was decided."""
    return request.outcomes if set(request.outcomes) <= set(setting.decider.classes) else []


def trials(setting: Setting, request: Request) -> tuple[list[Trial], dict[str, Any]]:
    """Those in which enough cases fit; and the fields of `Judged`."""
    decider, group = setting.decider, request.but(outcomes=[]) if real_classes(setting, request) else request
    is_of_log = bool(named_by(group) - {"where"})
    if (is_of_log or request.changes) and not setting.allowance.other_cases:
        raise GroupError(not_for_group(setting, request))
    search = search_of(setting, group, in_log=is_of_log)
    kept = unseen(setting, search, in_log=not unlogged_in(setting, group), in_held_out=not is_of_log)
    changed = [_changed(setting, request, one, len(kept)) for one in kept]
    return [one for _, one in changed], {
        "count": rough(setting, len(changed[0][1].scores)) if changed else 0,
        "has_evidence": bool(kept or decider.held_out_cases or _logged(setting, Search())),
        "filters": list(search.filters),
        "search": search if is_of_log else None,
        "picked_by": group.group,
        "shift": changed[0][0] if changed else None,
    }


def unseen(setting: Setting, search: Search, *, in_log: bool = True, in_held_out: bool = True) -> list[Trial]:
    """Of cases that the model did not learn from, where enough fit."""
    found = [_logged(setting, search)] if in_log else []
    if in_held_out and (cases := setting.decider.held_out_cases):
        scores = np.array(setting.study.held_out_scores)
        found.insert(0, _of_table(setting, "held_out", cases, spread_out(len(cases.rows), len(scores)), scores, search))
    return [one for one in found if one and len(one.scores) >= setting.allowance.smallest_group]


def _logged(setting: Setting, search: Search) -> Trial | None:
    decider, is_misread = setting.decider, setting.deciders.is_misread(setting.version_id)
    count, found = setting.log.actuals.fitting(setting.version, search, affordable(setting) if is_misread else MOST_RUN)
    known = {id_: one for id_, one in found.items() if decider.real(one.actual) is not None}
    if not known:
        return None
    inputs, names = [one.inputs for one in known.values()], decider.explainer.rule.classes or ["estimate"]
    cases = Cases.of(
        decider.explainer.space, decider.known, inputs, [decider.real(one.actual) for one in known.values()]
    )
    logged = np.array([[one.scores.get(name, 0.0) for name in names] for one in known.values()])
    scores = _scores(decider.explainer.decide(inputs)) if is_misread else logged
    return Trial("logged", cases, scores, list(known), count if count > len(found) else len(known))


def _of_table(setting: Setting, source: Source, cases: Cases, scored: Indices, scores: Floats, search: Search) -> Trial:
    real = {value: setting.decider.real(value) for value in set(cases.actual)}
    cases = replace(cases, actual=[real[value] for value in cases.actual])
    places = [place for place in cases.fitting(search.filters).tolist() if cases.actual[place] is not None]
    kept = np.isin(scored, places)
    return Trial(source, cases.take(scored[kept]), scores[kept], [], len(places))


def _changed(setting: Setting, request: Request, trial: Trial, runs: int) -> tuple[Shift | None, Trial]:
    if not request.changes:
        return None, trial
    decider, trial = setting.decider, trial.take(spread_out(len(trial.scores), affordable(setting, runs)))
    shift, batch = shifted_cases(setting, trial.cases, np.arange(len(trial.scores)), request.changes)
    if not (shift and shift.changes):
        return shift, trial
    cases = Cases.of(decider.explainer.space, decider.known, batch.rows, trial.cases.actual)
    return shift, replace(trial, cases=cases, scores=_scores(batch.results), unchanged=trial.scores)


def _scores(results: list[Result]) -> Floats:
    return np.array([list(one.scores.values()) or [one.estimate or 0.0] for one in results])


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
