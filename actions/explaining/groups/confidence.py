"""How sure the model is of a group."""

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import MayShift, shifted
from actions.explaining.groups.members import Batch, Tried, affordable, members
from actions.explaining.groups.outcomes import group_outcome, outcomes_of
from actions.explaining.groups.scores import counted, mean_score, quoted_class, scores_of
from actions.explaining.margins import CLOSE, VERY_CLOSE
from actions.request import Request
from ciu_core import Result
from ciu_core.whole import population

MOST_NAMED = 3


class Near(Facts):
    decision_id: str


class GroupConfidence(Tried, MayShift):
    outcomes: dict[str, int]
    scores: dict[str, float]
    """The mean of each class's."""
    score_of: str | None
    estimates: list[float]
    """The scores of that class, or the estimates, between which the middle half lie."""
    very_close: int
    close: int
    clear: int
    by_rule: int
    """A hard rule decides them, whatever their scores."""
    limits: tuple[float, float] = (VERY_CLOSE, CLOSE)
    closest: list[Near]

    def picks(self) -> list[Request]:
        return [Request(kind="confidence", decision=one.decision_id) for one in self.closest]


def group_confidence(setting: Setting, request: Request) -> Facts:
    decider = setting.decider
    if not decider.outcomes or not (decider.explainer.model.graded or decider.explainer.rule.bands):
        return group_outcome(setting, request)
    shift, group = shifted(setting, members(setting, request, affordable(setting)), request.changes)
    results, scored = group.results, quoted_class(setting, request)
    margins = np.array([_margin(batch, one) for batch in group.batches for one in batch.results])
    means = {name: mean_score(setting, results, name) for name in decider.classes}
    scores, decisions = scores_of(setting, results, scored), [] if shift else group.decisions
    nearest = [place for place in np.argsort(margins, kind="stable")[:MOST_NAMED].tolist() if margins[place] < CLOSE]
    return GroupConfidence(
        **group.about,
        shift=shift,
        outcomes=counted(setting, (one.outcome for one in results)) if shift else outcomes_of(setting, group),
        scores={name: mean for name, mean in means.items() if mean is not None},
        score_of=scored,
        estimates=np.quantile(scores, [0.25, 0.75]).tolist() if len(scores) > 3 else [],
        very_close=int((margins < VERY_CLOSE).sum()),
        close=int(((margins >= VERY_CLOSE) & (margins < CLOSE)).sum()),
        clear=int((margins >= CLOSE).sum()),
        by_rule=int(np.isnan(margins).sum()),
        closest=[Near(decision_id=decisions[place].decision_id) for place in nearest if decisions],
    )


def _margin(batch: Batch, result: Result) -> float:
    """As a share of the score's whole range."""
    if result.rule or result.outcome is None:
        return np.nan
    explainer, scores = batch.decider.explainer, np.array([list(result.scores.values()) or [result.estimate or 0.0]])
    margin = explainer.rule.margin(scores, explainer.rule.position(result.outcome))[0]
    return float(margin / population.whole_range(explainer.decider))
