"""What really happened in past cases with a value like this one's, which is all that a model has to go by."""

from typing import Literal

import numpy as np

from actions.explaining.case import Case
from actions.explaining.facts import Facts
from actions.explaining.groups.totals import blurred

FEWEST_CASES = 20


class Learned(Facts):
    feature: str
    alike: Literal["same", "above", "below"]
    """Cases with the same value, or on the same side of the typical one."""
    real_class: str
    share: float
    share_of_rest: float


def learned(case: Case, name: str) -> Learned | None:
    """None if the reference data does not say what happened, or has too few such cases."""
    decider, cases = case.decider, case.decider.reference
    space, value = decider.explainer.space, case.survey.inputs.get(name)
    if not cases.actual or case.judged not in decider.classes or name not in space or space[name].is_unusual(value):
        return None
    feature, position = space[name], space.position(name)
    column, own = cases.rows[:, position], feature.encode(value)
    amounts, typical = feature.amounts(column), decider.explainer.reference.typical_row[position]
    alike: Literal["same", "above", "below"] = "above" if own > typical else "below"
    fits = amounts > typical if alike == "above" else amounts < typical
    if (
        feature.kind == "category"
        or decider.labels.is_flag(name)
        or own == typical
        or np.isnan(feature.amounts(np.array([own]))[0])
    ):
        alike, fits = "same", np.isnan(column) if value is None else column == own
    real = {one: decider.real(one) for one in set(cases.actual)}
    is_known = np.array([real[one] is not None for one in cases.actual])
    happened = np.array([real[one] == case.judged for one in cases.actual])
    sides = happened[fits & is_known], happened[~fits & is_known]
    if min(map(len, sides)) < max(FEWEST_CASES, case.allowance.smallest_group):
        return None
    share, rest = (blurred(case, float(one.mean()), len(one)) for one in sides)
    return Learned(feature=name, alike=alike, real_class=str(case.judged), share=share, share_of_rest=rest)
