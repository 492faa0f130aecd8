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
    return margin_by_model(case) if case.is_explainable else None


def margin_by_model(case: Case) -> float | None:
    """The same for the model's own result, as in a case that is only supposed."""
    result, rule = case.survey.result, case.decider.explainer.rule
    if result.outcome is None or result.rule:
        return None
    return float(rule.margin(case.survey.curves.own[None], rule.position(result.outcome))[0])


def closeness(case: Case) -> Closeness | None:
    return graded(case, margin(case))


def graded(case: Case, distance: float | None) -> Closeness | None:
    explainer = case.decider.explainer
    if distance is None or not explainer.model.graded:
        return None
    share = distance / (1.0 if explainer.model.probabilistic else float(np.ptp(explainer.reference.scores)) or 1.0)
    return "very close" if share < VERY_CLOSE else "close" if share < CLOSE else "clear"
