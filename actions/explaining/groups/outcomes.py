"""What was decided of a group."""

from dataclasses import replace

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.descriptions import GroupData, group_data
from actions.explaining.groups.members import Members, Tried, affordable, members
from actions.explaining.groups.scores import counted, mean_score, quoted_class, scores_of
from actions.explaining.groups.selection import by_outcome, look_up
from actions.explaining.groups.what_ifs import group_what_if
from actions.request import Request
from db import Search


class Tally(Tried):
    outcomes: dict[str, int]
    """How many had each outcome: the one that was asked about, then the commonest. Estimates have none."""
    shares_of_all: dict[str, float] = {}
    """Each outcome's share of all the decisions, where the group is only some of them."""
    claimed: str | None = None
    """The outcome that a yes-or-no question took them to have."""
    score_of: str | None = None
    score: float | None = None
    """The mean that the model gives that class."""
    estimates: list[float] = []
    """For a regressor: the mean, the lowest, the median and the highest."""
    by_hand: int | None = None
    """For someone who asked who decided: how many name someone other than the model."""
    details: GroupData | None = None
    """The values, or the real outcomes, that were asked for too."""
    is_partial: bool = False
    """No longer ever so. An operator's template may read it."""

    @property
    def counted(self) -> int:
        return sum(self.outcomes.values())


def group_outcome(setting: Setting, request: Request) -> Facts:
    if request.changes:
        return group_what_if(setting, request)
    group = members(setting, request, affordable(setting))
    search, count, total = (group.about[key] for key in ("search", "count", "total"))
    is_logged, scored = group.about.get("source") != "reference", quoted_class(setting, request)
    counts = outcomes_of(setting, group)
    order = sorted(counts, key=lambda name: (name != request.outcome, -counts[name]))
    everyone = by_outcome(setting, Search()) if is_logged and 0 < count < total else {}
    asks_who = is_logged and request.claim is not None and request.claim.that in ("person", "machine")
    has_scores = setting.runs_model and bool(setting.decider.classes)
    return Tally(
        **group.about,
        outcomes={name: counts[name] for name in order if counts[name] or (count and name == request.outcome)},
        shares_of_all={name: one / total for name, one in everyone.items()},
        claimed=request.outcome if request.claim and request.claim.that == "outcome" else None,
        score_of=scored,
        score=mean_score(setting, group.results, scored) if has_scores else None,
        estimates=[] if setting.decider.classes else _estimates(setting, group),
        by_hand=look_up(setting, replace(search, names_who_decided=True)).count if asks_who else None,
        details=group_data(setting, request) if request.features or request.aspect == "real" else None,
    )


def outcomes_of(setting: Setting, group: Members) -> dict[str, int]:
    """Exactly as the log has them; for reference rows, as the model gives them to those that were tried."""
    if group.about.get("source") == "reference":
        return counted(setting, (one.outcome for one in group.results))
    return by_outcome(setting, group.about["search"])


def _estimates(setting: Setting, group: Members) -> list[float]:
    logged = [one.estimate for one in group.decisions if one.estimate is not None]
    found = logged or (scores_of(setting, group.results, None) if setting.runs_model else [])
    return [float(np.mean(found)), *np.quantile(found, [0, 0.5, 1]).tolist()] if found else []
