"""Counterfactuals as a person may be given them."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from actions.explaining.case import Case
from actions.explaining.changes.directions import helpful_directions
from actions.explaining.facts import Facts, Verdict
from actions.explaining.reasons.ranking import is_shareable
from actions.request import Change, Request
from ciu_core import Limit, Value
from ciu_core.counterfactuals import Option

FEWEST_SOUGHT, FEWEST_SHOWN = 3, 2
GENTLER = 0.8
"""A longer way is worth giving if its hardest step is at most this share of any shorter way's."""
LEAST_GAIN = 0.015


class Way(Verdict):
    """Changes, and what the whole decision rule makes of them."""

    changes: dict[str, Value]
    follows: dict[str, Value]
    """The new values of features that are derived from those changed."""

    def as_request(self, decision_id: str, beside: "Way | None" = None) -> Request:
        """The what-if that tries it, on top of any changes that were already supposed."""
        values = {**(beside.changes if beside else {}), **self.changes}
        changes = {name: Change(to=value) for name, value in values.items()}
        return Request(kind="what_if", decision=decision_id, changes=changes)


def limits(case: Case) -> dict[str, Limit]:
    """The spec's limits, and none of the categories that the asker may not be shown."""
    found = dict(case.decider.limits)
    if case.survey.result.outcome == case.decider.favourable is not None:
        # A direction says what a person can do to improve. Things can get worse either way.
        found = {name: one if one.change == "never" else replace(one, change="any") for name, one in found.items()}
    for feature in case.decider.explainer.space.features:
        shown = [level for level in feature.levels if is_shareable(case, feature.name, level)]
        if len(shown) < len(feature.levels):
            found[feature.name] = replace(found[feature.name], levels=shown)
    return found


class Wait(Facts):
    count: int
    unit: Literal["day", "month", "year"]

    @classmethod
    def of(cls, years: float) -> "Wait":
        """Rounded up, since less would not be enough."""
        days, months, whole = (math.ceil(round(years * in_a_year, 6)) for in_a_year in (365, 12, 1))
        if days < 28:
            return cls(count=days, unit="day")
        return cls(count=months, unit="month") if months < 36 and months % 12 else cls(count=whole, unit="year")


class Advised(Way):
    """A way that a search found."""

    large: list[str] = []
    """The features that would have to move further than a person can be expected to."""
    waits: dict[str, Wait] = {}
    """For those that only time raises, how long that takes."""
    is_gentlest: bool = False
    """Its hardest step is well below that of any shorter way."""


class Ways(NamedTuple):
    options: list[Advised]
    impossible: bool
    """Whether it is certain that there are none."""
    thinned: bool


def ways(case: Case, outcome: str | None, **settings: Any) -> Ways:
    """`settings` are those of `counterfactuals`."""
    options = case.decider.explainer.counterfactuals(case.survey.inputs, outcome, limits=limits(case), **settings)
    return Ways([_advised(case, one) for one in options], options.impossible, options.is_thinned)


def usable_ways(case: Case, outcome: str | None, count: int, **settings: Any) -> Ways:
    """The shortest ways and the gentlest. Large changes come last, and are left out if there is a choice of others."""
    # A few more are sought than are shown, as the shortest may be too large.
    search = partial(
        case.decider.explainer.counterfactuals, case.survey.inputs, outcome, count=max(count, FEWEST_SOUGHT), **settings
    )
    free = limits(case)
    ways_up = {} if settings.get("only") else helpful_directions(case, outcome, is_lower="at_most" in settings)
    steered = {name: replace(free[name], change=way) for name, way in ways_up.items() if free[name].change == "any"}
    options = search(limits=free | steered, gentlest=True)
    if steered and not options:
        # One step against the grain may be this case's own story. Several are a quirk of the model, and no advice.
        options = search(limits=free)
        options[:] = [one for one in options if len(one.changes) == 1]
    gentlest, easiest = options.gentlest, min((one.hardest for one in options), default=0.0)
    is_worth_it = gentlest is not None and gentlest not in options and gentlest.hardest <= GENTLER * easiest
    gentle = [_advised(case, gentlest).model_copy(update={"is_gentlest": True})] if gentlest and is_worth_it else []
    usable = [_advised(case, one) for one in options if not one.large]
    large = [_advised(case, one) for one in sorted(options, key=lambda one: one.hardest) if one.large]
    usable = [*usable[: max(count - 1, 1)], *gentle] if gentle else usable
    shown = usable + large[: max(FEWEST_SHOWN - len(usable), 0)]
    shown.sort(key=lambda one: bool(one.waits.keys() & one.large))
    return Ways(shown[:count], options.impossible, options.is_thinned)


def improvements(case: Case, outcome: str, fixed: list[str], count: int) -> list[Advised]:
    """Modest changes that would make an outcome surer, by enough to show."""
    explainer, own = case.decider.explainer, case.verdict(case.survey.result).score
    found = explainer.improvements(case.survey.inputs, outcome, fixed=fixed, limits=case.decider.limits, count=count)
    least = LEAST_GAIN * (1 if explainer.model.probabilistic else float(np.ptp(explainer.reference.scores)))
    return [one for one in (_advised(case, option) for option in found) if abs(one.score - own) >= least]


def _advised(case: Case, option: Option) -> Advised:
    waits = {name: _wait(case, name, value) for name, value in option.changes.items()}
    return Advised(
        changes=option.changes,
        follows=option.follows,
        large=option.large,
        waits={name: wait for name, wait in waits.items() if wait},
        **dict(case.verdict(option.result)),
    )


def _wait(case: Case, name: str, value: Value) -> Wait | None:
    year, own = case.decider.limits[name].year, case.survey.inputs[name]
    if not year or not isinstance(own, int | float) or case.decider.known[name].is_special(own):
        return None
    return Wait.of((float(value or 0) - own) / year) if float(value or 0) > own else None


def tried(case: Case, *changes: Mapping[str, Value]) -> list[Way]:
    results = case.decider.explainer.what_if(case.survey.inputs, *changes)
    return [
        Way(changes=dict(one), follows=follows, **dict(case.verdict(result)))
        for one, (follows, result) in zip(changes, results, strict=True)
    ]


def carried(case: Case, changes: Mapping[str, Value]) -> tuple[Way, dict[str, Value]]:
    """The result once the changes have run through the spec's causal links; and what those moved."""
    caused = case.decider.causes.carry(case.decider.explainer, case.survey.inputs, changes)
    (way,) = tried(case, {**changes, **caused})
    return way.model_copy(update={"changes": dict(changes), "follows": {**caused, **way.follows}}), caused


def imagined(case: Case, way: Way) -> Case:
    """The case as it would be with these changes."""
    return case.about(
        replace(case.decision, inputs={**case.survey.inputs, **way.changes, **way.follows}, outcome=way.outcome)
    )
