"""What changed between two decisions about one subject, and which of it made the difference.

A change made the difference if undoing it alone, and running the decision again, gives the earlier outcome.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from actions.explaining.case import Case
from actions.explaining.facts import Facts, Verdict
from ciu_core import InputError, Result, Value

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
    """Whether both decisions are reproduced, with different outcomes. Only then are there causes."""
    changes: list[Change]
    """Decisive ones first, then by their effect on the score."""
    model_changed: bool
    cutoff_changed: bool
    rules_changed: bool
    causes: list[Cause]
    """Here "cutoff" stands for the whole decision rule: a cutoff or bands, and hard rules."""
    version_was_cause: bool
    """Whether the earlier model and decision rule, together, bring back the earlier outcome."""
    together: list[str]
    """Changed features that made the difference together, where none did alone."""
    with_earlier_model: Verdict | None


def compare(earlier: Case, case: Case) -> Comparison:
    explainer, old, now = case.decider.explainer, earlier.decider.explainer, case.survey.inputs
    turned = earlier.is_reproduced and case.is_reproduced and earlier.outcome != case.outcome

    def restores(result: Result | None) -> bool:
        return turned and result is not None and result.outcome == earlier.outcome

    before = {name: value for name, value in earlier.survey.inputs.items() if name in now and value != now[name]}
    singly: Sequence[Result | None] = [None] * len(before)
    all_at_once = by_old_model = by_old_rule = by_both = None
    # If a column changed its type between the versions, one cannot take the other's values, and nothing is claimed.
    with suppress(InputError):
        undoings = explainer.what_if(now, before, *({name: value} for name, value in before.items()))
        all_at_once, *singly = (result for _, result in undoings)
    with suppress(InputError):
        if set(old.rule.classes) == set(explainer.rule.classes):
            as_then = {**earlier.survey.inputs, **now}
            by_both, by_old_rule = old.decide([as_then])[0], old.decide_on(as_then, case.survey.result)
            by_old_model = explainer.decide_on(now, by_both)

    changes = [
        Change(
            feature=name,
            before=value,
            after=now[name],
            undone=case.verdict(one) if one else None,
            decisive=restores(one),
        )
        for (name, value), one in zip(before.items(), singly, strict=True)
    ]
    score = case.header["score"]
    changes.sort(key=lambda change: (not change.decisive, -abs(change.undone.score - score) if change.undone else 0))
    any_decisive = any(change.decisive for change in changes)
    model_changed = earlier.version.model_digest != case.version.model_digest
    undone: dict[Cause, bool] = {
        "inputs": any_decisive or restores(all_at_once),
        "model": restores(by_old_model),
        "cutoff": restores(by_old_rule),
    }
    return Comparison(
        turned=turned,
        changes=changes,
        model_changed=model_changed,
        cutoff_changed=(old.rule.cutoff, old.rule.bands) != (explainer.rule.cutoff, explainer.rule.bands),
        rules_changed=old.rule.hard_rules != explainer.rule.hard_rules,
        causes=[cause for cause, is_cause in undone.items() if is_cause],
        version_was_cause=restores(by_both),
        together=explainer.needed_changes(now, before) if undone["inputs"] and not any_decisive else [],
        with_earlier_model=case.verdict(by_old_model) if by_old_model and model_changed else None,
    )
