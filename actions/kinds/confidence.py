from typing import ClassVar, Literal

import numpy as np

from actions.explaining.case import Case
from actions.explaining.facts import Decided, Probing
from actions.understanding.question import Question

# Margins, as shares of the score's whole range.
VERY_CLOSE = 0.05
CLOSE = 0.15


class Confidence(Decided):
    rests_on: ClassVar[Probing] = "survey"

    margin: float | None = None
    """How far the score would have to move for another outcome. An estimate has none."""
    closeness: Literal["very close", "close", "clear"] | None = None
    tipping_features: list[str] = []
    clear_cut: bool = False
    answer: bool | None = None


def confidence(case: Case, question: Question) -> Decided:
    if not case.is_explainable:
        return case.not_by_model(case.header)
    if case.outcome is None:
        return Confidence(**case.header)
    explainer = case.decider.explainer
    margin = float(explainer.rule.margin(case.survey.curves.own[None], explainer.rule.position(case.outcome))[0])
    share = margin / (1.0 if explainer.model.probabilistic else float(np.ptp(explainer.reference.scores)) or 1.0)
    stance = question.stance("close", "clear")
    return Confidence(
        **case.header,
        margin=margin,
        closeness="very close" if share < VERY_CLOSE else "close" if share < CLOSE else "clear",
        tipping_features=case.changeable_tipping_features,
        clear_cut=case.is_clear_cut,
        answer=(share < CLOSE) == (stance == "close") if stance else None,
    )
