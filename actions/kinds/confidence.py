from typing import Literal

import numpy as np

from actions.case import Case
from actions.facts import Decided, NotByModel
from actions.question import Question

# Margins, as shares of the score's whole range.
VERY_CLOSE = 0.05
CLOSE = 0.15


class Confidence(Decided):
    margin: float | None = None
    """How far the score would have to move for another outcome. An estimate has none."""
    closeness: Literal["very close", "close", "clear"] | None = None
    tipping_features: list[str] = []
    answer: bool | None = None


def confidence(case: Case, question: Question) -> Decided:
    if not case.is_explainable:
        return NotByModel(**case.header)
    if case.outcome is None:
        return Confidence(**case.header)
    explainer, scores = case.decider.explainer, dict(case.survey.result.scores)
    margins = []
    if cutoff := explainer.rule.cutoff:
        margins.append(abs(scores.pop(cutoff.outcome) - cutoff.at_least))
    if case.outcome in scores:
        # One outcome's loss is another's gain, so they meet half way.
        margins += [(scores[case.outcome] - score) / 2 for name, score in scores.items() if name != case.outcome]
    margin = min(margins, default=1.0)
    share = margin / (1.0 if explainer.model.probabilistic else float(np.ptp(explainer.reference.scores)) or 1.0)
    stance = question.stance("close", "clear")
    return Confidence(
        **case.header,
        margin=margin,
        closeness="very close" if share < VERY_CLOSE else "close" if share < CLOSE else "clear",
        tipping_features=[one.name for one in case.explanation.features if one.name in case.survey.tipping_features],
        answer=(share < CLOSE) == (stance == "close") if stance else None,
    )
