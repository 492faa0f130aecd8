"""The outcomes of a group, before and after some changes."""

from collections import Counter
from statistics import fmean

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import Shift, shifted
from actions.explaining.groups.selection import AboutGroup, about, look_up, not_for_group, search_of
from actions.request import Change, Request
from ciu_core import Result

MOST_TRIED = 5000


class GroupWhatIf(AboutGroup, Shift):
    """`before` is what the model makes of the logged details, so that all the difference is due to the changes."""

    tried: int
    """How many were run: all, or those logged last."""
    before: dict[str, int]
    after: dict[str, int]
    turned: int
    """How many would have another outcome."""
    estimates: list[float]
    """For a regressor, the mean estimate before and after."""
    not_as_logged: int
    """How many are on record with another outcome than the model's."""

    @property
    def is_probe(self) -> bool:
        return True


def group_what_if(setting: Setting, request: Request) -> Facts:
    if request.cutoff is not None or not (request.changes or request.features):
        return not_for_group(setting, request)
    search = search_of(setting, request)
    found = look_up(setting, search, 0, MOST_TRIED)
    without_value = dict.fromkeys(request.features, Change(towards="up"))
    shift, batches = shifted(setting, found.page, {**without_value, **request.changes})
    logged = [one for batch in batches for one in batch.decisions]
    before = [one for batch in batches for one in batch.decider.explainer.decide([d.inputs for d in batch.decisions])]
    after = [one for batch in batches for one in batch.decider.explainer.decide(batch.rows)]
    has_estimates = bool(logged) and not setting.decider.outcomes
    return GroupWhatIf(
        **about(search, found),
        **dict(shift),
        tried=len(logged),
        before=_counted(setting, before),
        after=_counted(setting, after),
        turned=sum(old.outcome != new.outcome for old, new in zip(before, after, strict=True)),
        estimates=[fmean(one.estimate or 0.0 for one in side) for side in (before, after) if has_estimates],
        not_as_logged=sum(one.outcome != result.outcome for one, result in zip(logged, before, strict=True)),
    )


def _counted(setting: Setting, results: list[Result]) -> dict[str, int]:
    counts = Counter(one.outcome for one in results)
    return {name: counts[name] for name in setting.decider.outcomes}
