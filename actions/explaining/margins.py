"""How near a decision came to another outcome."""

from typing import Literal

import numpy as np

from actions.explaining.case import Case

# Margins, as shares of the score's whole range.
VERY_CLOSE = 0.05
CLOSE = 0.15

Closeness = Literal["very close", "close", "clear"]


def margin(case: Case) -> float | None:
    """How far the score would have to move. There is none for an estimate, or where the score did not decide."""
    if case.outcome is None or not case.is_explainable:
        return None
    rule = case.decider.explainer.rule
    return float(rule.margin(case.survey.curves.own[None], rule.position(case.outcome))[0])


def closeness(case: Case) -> Closeness | None:
    if (distance := margin(case)) is None:
        return None
    explainer = case.decider.explainer
    share = distance / (1.0 if explainer.model.probabilistic else float(np.ptp(explainer.reference.scores)) or 1.0)
    return "very close" if share < VERY_CLOSE else "close" if share < CLOSE else "clear"
