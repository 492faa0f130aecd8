from collections import Counter
from typing import Any

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import MayShift, shifted_cases
from actions.explaining.groups.descriptions import GroupData, Spread, group_data, named_features, spreads
from actions.explaining.groups.members import MOST_RUN, is_of_reference
from actions.explaining.groups.selection import filters_of, named_by, not_for_group
from actions.explaining.groups.totals import TooFew, blurred, drifted, rough
from actions.request import Group, Request
from actions.versions.population import Cases
from ciu_core.reference import spread_out
from db import Either, Filter

READS = set(Group.model_fields)


class Data(MayShift):
    """Of the reference data."""

    about: str | None
    count: int
    tried: int | None = None
    """Set if the changes were made to a fixed sample of so many."""
    filters: list[Filter | Either]
    of_class: str | None
    """What really happened in the cases that are described, if the question said."""
    features: list[str]
    actual: dict[str, float]
    """The share of the cases in which each class was the real one."""
    actual_counts: dict[str, int] = {}
    spreads: list[Spread]
    logged: GroupData | None = None
    """The same of the logged decisions, for someone who may read them."""

    def noted(self) -> dict[str, Any]:
        return {"topic": "group"}


def data(setting: Setting, request: Request) -> Facts:
    decider, cases, allowance = setting.decider, setting.decider.reference, setting.allowance
    if request.aspect == "drift":
        return not_for_group(setting, request) if named_by(request) else drifted(setting)
    # In "the average loan of the bad ones", the class is one more filter.
    of_class = next(iter(request.outcomes), None)
    is_by_decision = of_class and (len(request.outcomes) > 1 or of_class not in decider.classes or not cases.actual)
    is_of_log = is_by_decision or named_by(request) - {"where", "outcomes"}
    if (is_of_log or request.changes) and not allowance.other_cases:
        return not_for_group(setting, request)
    if is_of_log:
        return group_data(setting, request)
    found = filters_of(setting, request.where)
    places, real = cases.fitting(found), {value: decider.real(value) for value in set(cases.actual)}
    if of_class:
        places = places[np.array([real[cases.actual[place]] == of_class for place in places], dtype=bool)]
    has_log = allowance.other_cases and not is_of_reference(setting, request)
    # The log is searched by what was decided, and not by what really happened.
    logged = group_data(setting, request) if has_log and not (of_class and request.aspect == "real") else None
    if len(places) < allowance.smallest_group:
        return logged if logged and logged.count else TooFew(filters=found, smallest=allowance.smallest_group)
    counts = Counter(real[cases.actual[place]] for place in places if cases.actual)
    classes = decider.classes if counts.keys() & set(decider.classes) and not of_class else ()
    names, described, shift = named_features(setting, request), cases.take(places), None
    if request.changes:
        names = list(
            dict.fromkeys([*names, *(() if names else (one for one in request.changes if one in cases.space))])
        )
        shift, batch = shifted_cases(setting, described, spread_out(len(places), MOST_RUN), request.changes)
        described = Cases.of(decider.explainer.space, decider.known, batch.rows, [])
    return Data(
        about=decider.spec.about.data,
        count=rough(setting, len(places)),
        tried=len(described.rows) if len(described.rows) < len(places) else None,
        filters=found,
        of_class=of_class,
        features=decider.explainer.space.names,
        actual={name: blurred(setting, counts[name] / len(places), len(places)) for name in classes},
        actual_counts={name: counts[name] for name in classes if allowance.exact_totals},
        spreads=spreads(setting, described, names),
        shift=shift,
        logged=logged if logged and logged.count else None,
    )
