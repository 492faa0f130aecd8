"""Counterfactuals as a person may be given them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from actions.explaining.case import Case
from actions.explaining.facts import Verdict
from actions.explaining.reasons.ranking import is_shareable
from actions.request import Change, Request
from ciu_core import Limit, Value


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


class Ways(NamedTuple):
    options: list[Way]
    impossible: bool
    """Whether it is certain that there are none."""
    thinned: bool


def ways(case: Case, outcome: str | None, **settings: Any) -> Ways:
    """`settings` are those of `counterfactuals`."""
    options = case.decider.explainer.counterfactuals(case.survey.inputs, outcome, limits=limits(case), **settings)
    found = [Way(changes=one.changes, follows=one.follows, **dict(case.verdict(one.result))) for one in options]
    return Ways(found, options.impossible, options.is_thinned)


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
