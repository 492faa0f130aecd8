"""The outcomes of a group, before and after some changes."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import Shift, shifted
from actions.explaining.groups.members import Batch, Tried, affordable, members
from actions.explaining.groups.scores import counted, mean_score, quoted_class
from actions.explaining.groups.selection import not_for_group
from actions.explaining.reasons.ranking import how_many
from actions.request import Change, Request
from actions.versions.decider import Decider
from actions.versions.study import judged
from ciu_core import Cutoff, Result

PAGE = 5


class Turn(Facts):
    was: str
    becomes: str
    count: int


class Turned(Facts):
    decision_id: str
    was: str | None
    becomes: str | None


class GroupWhatIf(Tried, Shift):
    """`before` is what the model makes of the logged details, so that all the difference is due to the changes."""

    before: dict[str, int]
    after: dict[str, int]
    turned: int
    """How many would have another outcome."""
    turns: list[Turn] = []
    """Those, by the way that they would go."""
    score_of: str | None = None
    scores: list[float] = []
    """The mean score of that class, before and after."""
    estimates: list[float]
    """For a regressor, the mean estimate before and after."""
    not_as_logged: int
    """How many are on record with another outcome than the model's."""
    at_least: float | None = None
    """The cutoff that was tried."""
    decisions: list[Turned] = []
    """For someone who asked for a list: a page of those that would have another outcome."""
    offset: int = 0
    listing: Request | None = Field(default=None, exclude=True)
    """What would list them."""

    @property
    def is_probe(self) -> bool:
        return True

    def noted(self) -> dict[str, Any]:
        # The topic is the kind's own, so that a bare figure varies the change, and "more" turns the page.
        return {}

    def picks(self) -> list[Request]:
        changes = {name: Change(to=one.to, by=one.by, times=one.times) for name, one in self.changes.items()}
        return [
            Request(kind="what_if", decision=one.decision_id, changes=changes, cutoff=self.at_least)
            for one in self.decisions
        ]


def group_what_if(setting: Setting, request: Request) -> Facts:
    is_list, has_cutoff = request.kind == "find", request.cutoff is not None
    if not (request.changes or request.features or has_cutoff) or (has_cutoff and not _cutoff(setting.decider)):
        return not_for_group(setting, request)
    # In "who would be declined if", the outcome is not one that they have yet.
    group = members(setting, request.but(outcomes=[]) if is_list else request, affordable(setting, 2))
    without_value = dict.fromkeys(request.features if request.kind == "what_if" else (), Change(towards="up"))
    shift, changed = shifted(setting, group, {**without_value, **request.changes})
    before = group.results
    after = [one for batch in changed.batches for one in _under(batch, request.cutoff)]
    turns = Counter((old.outcome, new.outcome) for old, new in zip(before, after, strict=True))
    scored = quoted_class(setting, request)
    means = [mean for side in (before, after) if (mean := mean_score(setting, side, scored)) is not None]
    logged = list(zip(group.decisions, before, after, strict=False))
    turned = [
        Turned(decision_id=one.decision_id, was=old.outcome, becomes=new.outcome)
        for one, old, new in logged
        if old.outcome != new.outcome
    ]
    kept = {**dict(request.group), "changes": request.changes, "cutoff": request.cutoff}
    return GroupWhatIf(
        **group.about,
        **dict(shift or Shift(changes={}, unused=[], left_out=[], floored=0, skipped=0)),
        before=counted(setting, (one.outcome for one in before)),
        after=counted(setting, (one.outcome for one in after)),
        turned=sum(count for (old, new), count in turns.items() if old != new),
        turns=[
            Turn(was=old, becomes=new, count=n) for (old, new), n in turns.most_common() if old and new and old != new
        ],
        score_of=scored,
        scores=means if setting.decider.classes else [],
        estimates=[] if setting.decider.classes else means,
        not_as_logged=sum(one.outcome != old.outcome for one, old, _ in logged),
        at_least=request.cutoff,
        decisions=turned[request.offset :][: how_many(request, PAGE)] if is_list else [],
        offset=request.offset,
        listing=Request(kind="find", is_of_many=True, **kept) if turned and not (is_list or request.outcomes) else None,
    )


def _cutoff(decider: Decider) -> Cutoff | None:
    return decider.explainer.rule.line(judged(decider), probabilistic=decider.explainer.model.probabilistic)


def _under(batch: Batch, at_least: float | None) -> list[Result]:
    if at_least is None or (cutoff := _cutoff(batch.decider)) is None:
        return batch.results
    explainer, scores = batch.decider.explainer, np.array([list(one.scores.values()) for one in batch.results])
    space, rows = explainer.space.encode([explainer.space.read(row) for row in batch.rows])
    return replace(explainer.rule, cutoff=replace(cutoff, at_least=at_least)).results(space, rows, scores)
