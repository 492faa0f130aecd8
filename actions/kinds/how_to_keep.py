from dataclasses import replace
from typing import Any, ClassVar

from actions.explaining.case import Case
from actions.explaining.facts import Decided, Probing
from actions.explaining.reasons import MOST_REASONS, is_shareable
from actions.understanding import mentions
from actions.understanding.question import Question
from ciu_core import Span, Value


class HowToKeep(Decided):
    rests_on: ClassVar[Probing] = "survey"
    kind: ClassVar[str] = "how_to_keep"

    spans: list[Span]
    before: dict[str, Value]
    others_can_tip: bool
    """Whether features beyond those in `spans` can change the outcome alone."""
    was_asked: bool

    def noted(self) -> dict[str, Any]:
        return {"features": [span.feature for span in self.spans]}


def how_to_keep(case: Case, question: Question) -> HowToKeep:
    explainer, inputs = case.decider.explainer, case.survey.inputs
    asked = [name for name in mentions.in_view(case, question) if name in explainer.space]
    tipping = case.changeable_tipping_features
    names = (asked or tipping)[:MOST_REASONS] if case.outcome is not None else []
    spans = [
        explainer.holds(inputs, name, case.decider.limits[name], outcome=case.survey.result.outcome) for name in names
    ]
    return HowToKeep(
        **case.header,
        spans=[_shown(case, span) for span in spans],
        before={name: inputs[name] for name in names},
        others_can_tip=bool(set(case.survey.tipping_features) - set(names)),
        was_asked=bool(asked),
    )


def _shown(case: Case, span: Span) -> Span:
    def shareable(levels: tuple[Value, ...]) -> tuple[Value, ...]:
        return tuple(level for level in levels if is_shareable(case, span.feature, level))

    return (
        span
        if span.levels is None
        else replace(span, levels=shareable(span.levels), other_levels=shareable(span.other_levels))
    )
