"""What changed between two decisions about one subject, and which of it made the difference.

A change made the difference if undoing it alone, and running the decision again, gives the earlier outcome.
"""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from actions.case import Case
from actions.facts import Facts, Verdict
from ciu_core import InputError, Result, Value
from ciu_core.rule import Rule

Cause = Literal["inputs", "model", "cutoff"]


class Change(Facts):
    feature: str
    before: Value
    after: Value
    undone: Verdict | None
    """This decision, with this one value as it was."""
    decisive: bool


class Comparison(Facts):
    turned: bool
    """Whether the model made both decisions, with different outcomes. Only then are there causes."""
    changes: list[Change]
    """Decisive ones first, then by their effect on the score."""
    model_changed: bool
    cutoff_changed: bool
    causes: list[Cause]
    together: list[str]
    """Changed features that made the difference together, where none did alone."""
    with_earlier_model: Verdict | None


def compare(earlier: Case, case: Case) -> Comparison:
    explainer, now = case.decider.explainer, case.survey.inputs
    turned = earlier.is_explainable and case.is_explainable and earlier.outcome != case.outcome

    def restores(result: Result | None) -> bool:
        return turned and result is not None and result.outcome == earlier.outcome

    before = {name: value for name, value in earlier.survey.inputs.items() if name in now and value != now[name]}
    *singly, all_at_once = _replay(case, [*({**now, name: value} for name, value in before.items()), {**now, **before}])
    changes = [
        Change(
            feature=name,
            before=value,
            after=now[name],
            undone=case.verdict(result) if result else None,
            decisive=restores(result),
        )
        for (name, value), result in zip(before.items(), singly, strict=True)
    ]
    score = case.header["score"]
    changes.sort(key=lambda change: (not change.decisive, -abs(change.undone.score - score) if change.undone else 0))
    any_decisive = any(change.decisive for change in changes)

    old_rule = earlier.decider.explainer.rule
    comparable = set(old_rule.outcomes) == set(explainer.rule.outcomes)
    model_changed = earlier.version.model_digest != case.version.model_digest
    by_old_model = None
    if model_changed and comparable:
        by_old_model = _under(explainer.rule, _replay(earlier, [{**earlier.survey.inputs, **now}])[0])
    undone: dict[Cause, bool] = {
        "inputs": any_decisive or restores(all_at_once),
        "model": restores(by_old_model),
        "cutoff": comparable and restores(_under(old_rule, case.survey.result)),
    }
    return Comparison(
        turned=turned,
        changes=changes,
        model_changed=model_changed,
        cutoff_changed=old_rule.cutoff != explainer.rule.cutoff,
        causes=[cause for cause, is_cause in undone.items() if is_cause],
        together=explainer.needed_changes(now, {**now, **before}) if undone["inputs"] and not any_decisive else [],
        with_earlier_model=case.verdict(by_old_model) if by_old_model else None,
    )


def _replay(case: Case, rows: list[Mapping[str, Value]]) -> list[Result | None]:
    try:
        return list(case.decider.explainer.decide(rows))
    except InputError:
        # A column changed its type between the versions, so one cannot take the other's values.
        return [None] * len(rows)


def _under(rule: Rule, result: Result | None) -> Result | None:
    """The same scores, decided by another rule."""
    if result is None or not rule.outcomes:
        return result
    return rule.results(np.array([[result.scores[name] for name in rule.outcomes]]))[0]
