"""What the results of many cases come to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from actions.explaining.case import Setting
from actions.request import Request
from actions.versions.study import judged
from ciu_core import Result


def counted(setting: Setting, outcomes: Iterable[str | None]) -> dict[str, int]:
    """Each of the decider's outcomes, and any that only an earlier version gives."""
    counts = Counter(filter(None, outcomes))
    return {name: counts[name] for name in dict.fromkeys([*setting.decider.outcomes, *counts])}


def quoted_class(setting: Setting, request: Request) -> str | None:
    """The class whose score is quoted: the one asked about, else the one that stands for the decider."""
    rule = setting.decider.explainer.rule
    return request.outcome if request.outcome in rule.classes and not rule.bands else judged(setting.decider)


def scores_of(setting: Setting, results: Sequence[Result], name: str | None) -> list[float]:
    """Those of one class, or a regressor's estimates. A model that gives only classes has none."""
    if not setting.decider.classes:
        return [one.estimate for one in results if one.estimate is not None]
    is_graded = setting.decider.explainer.model.graded
    return [one.scores[name] for one in results if is_graded and name is not None and name in one.scores]


def mean_score(setting: Setting, results: Sequence[Result], name: str | None) -> float | None:
    scores = scores_of(setting, results, name)
    return fmean(scores) if scores else None
