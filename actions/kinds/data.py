from collections import Counter

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import filters_of, named_by, not_for_group
from actions.explaining.groups.totals import TooFew, blurred, drifted, rough
from actions.explaining.reasons.ranking import features_in
from actions.request import Request
from ciu_core import Value
from ciu_core.values import Floats
from db import Either, Filter

MOST_FEATURES, MOST_LEVELS = 4, 6
READS = {"where", "outcomes"}


class Spread(Facts):
    feature: str
    gaps: float
    quartiles: list[Value] = []
    mean: float | None = None
    levels: list[tuple[Value, float]] = []
    special: list[tuple[Value, float]] = []
    """Each special code, with its share."""


class Data(Facts):
    about: str | None
    count: int
    filters: list[Filter | Either]
    of_class: str | None
    """What really happened in the cases that are described, if the question said."""
    features: list[str]
    actual: dict[str, float]
    """The share of the cases in which each class was the real one."""
    spreads: list[Spread]


def data(setting: Setting, request: Request) -> Facts:
    decider, cases = setting.decider, setting.decider.reference
    if request.aspect == "drift":
        return not_for_group(setting, request) if named_by(request) else drifted(setting)
    # In "the average loan of the bad ones", the class is one more filter.
    of_class = next(iter(request.outcomes), None)
    if of_class and (len(request.outcomes) > 1 or of_class not in decider.classes or not cases.actual):
        return not_for_group(setting, request)
    found = filters_of(setting, request.where)
    places = cases.fitting(found)
    named = [
        one for name in request.features for one in ([name] if name in cases.space else features_in(setting, [name]))
    ]
    if of_class:
        fitting = {value for value in set(cases.actual) if decider.real(value) == of_class}
        places = places[np.array([cases.actual[place] in fitting for place in places], dtype=bool)]
    if len(places) < setting.allowance.smallest_group:
        return TooFew(filters=found, smallest=setting.allowance.smallest_group)
    real = Counter[str]()
    for value, count in Counter(
        cases.actual[p] for p in places if cases.actual and decider.explainer.rule.classes
    ).items():
        real[str(decider.real(value))] += count
    return Data(
        about=decider.spec.about.data,
        count=rough(setting, len(places)),
        filters=found,
        of_class=of_class,
        features=decider.explainer.space.names,
        actual={
            name: blurred(setting, real[name] / len(places), len(places))
            for name in decider.explainer.rule.classes
            if real.keys() - {"None"} and not of_class
        },
        spreads=[
            _spread(setting, name, cases.rows[places, cases.space.position(name)]) for name in named[:MOST_FEATURES]
        ],
    )


def _spread(setting: Setting, name: str, column: Floats) -> Spread:
    feature = setting.decider.known[name]
    present = feature.without_special(column[~np.isnan(column)])
    gaps = blurred(setting, float(np.isnan(column).mean()), len(column))
    special = [
        (feature.decode(code), blurred(setting, count / len(column), len(column)))
        for code in feature.special
        if (count := int((column == code).sum())) >= setting.allowance.smallest_group
    ]
    if len(present) < setting.allowance.smallest_group:
        return Spread(feature=name, gaps=gaps, special=special)
    if feature.kind == "category":
        common = [
            one
            for one in Counter(present.tolist()).most_common(MOST_LEVELS)
            if one[1] >= setting.allowance.smallest_group
        ]
        levels = [(feature.decode(code), blurred(setting, count / len(column), len(column))) for code, count in common]
        return Spread(feature=name, gaps=gaps, levels=levels)
    quartiles = [feature.decode(one) for one in np.quantile(present, [0.25, 0.5, 0.75], method="lower").tolist()]
    # Two exact means would give away the one case between them.
    mean = float(present.mean()) if setting.allowance.exact_totals else None
    return Spread(feature=name, gaps=gaps, quartiles=quartiles, mean=mean, special=special)
