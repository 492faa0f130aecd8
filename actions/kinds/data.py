from collections import Counter

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.totals import TooFew, blurred, drifted, rough
from actions.understanding import mentions
from actions.understanding.filters import filters, which_filter
from actions.understanding.question import Question
from ciu_core import Value
from ciu_core.values import Floats
from db import Filter

MOST_FEATURES, MOST_LEVELS = 4, 6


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
    filters: list[Filter]
    of_class: str | None
    """What really happened in the cases that are described, if the question said."""
    features: list[str]
    actual: dict[str, float]
    """The share of the cases in which each class was the real one."""
    spreads: list[Spread]


def data(setting: Setting, question: Question) -> Facts:
    if "drift" in question.cues:
        return drifted(setting)
    decider, found = setting.decider, filters(setting, question)
    if found is None:
        return which_filter(question, decider.known.names)
    cases = decider.reference
    places, tested = cases.fitting(found), {one.feature for one in found}
    named = [
        name for name in mentions.features(setting, question, sure=True) if name in cases.space and name not in tested
    ]
    # In "the average loan of the bad ones", the class is one more filter.
    classes = [one for one in mentions.outcomes(setting, question).affirmed if one in decider.classes]
    of_class = classes[0] if classes and named and cases.actual else None
    if of_class:
        fitting = {value for value in set(cases.actual) if decider.real(value) == of_class}
        places = places[[cases.actual[place] in fitting for place in places]]
    if len(places) < setting.smallest_group:
        return TooFew(filters=found, smallest=setting.smallest_group)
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
            if real.keys() - {"None"}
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
        if (count := int((column == code).sum())) >= setting.smallest_group
    ]
    if len(present) < setting.smallest_group:
        return Spread(feature=name, gaps=gaps, special=special)
    if feature.kind == "category":
        common = [one for one in Counter(present.tolist()).most_common(MOST_LEVELS) if one[1] >= setting.smallest_group]
        levels = [(feature.decode(code), blurred(setting, count / len(column), len(column))) for code, count in common]
        return Spread(feature=name, gaps=gaps, levels=levels)
    quartiles = [feature.decode(one) for one in np.quantile(present, [0.25, 0.5, 0.75], method="lower").tolist()]
    # Two exact means would give away the one case between them.
    mean = float(present.mean()) if setting.scope.role == "staff" else None
    return Spread(feature=name, gaps=gaps, quartiles=quartiles, mean=mean, special=special)
