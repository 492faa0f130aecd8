"""How far features can move with the outcome unchanged."""

from dataclasses import replace
from typing import Any, ClassVar

from actions.explaining.case import Case
from actions.explaining.changes.advice import imagined
from actions.explaining.changes.suppositions import Supposed
from actions.explaining.facts import Decided, Probing
from actions.explaining.reasons.ranking import MOST_REASONS, features_in, how_many, is_shareable
from actions.request import Request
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

    def picks(self) -> list[Request]:
        return [Request(kind="what_if", decision=self.decision_id, features=[span.feature]) for span in self.spans]


class HowToKeepIf(HowToKeep):
    """`model_outcome` is the one that holds, which is that of the changed case."""

    supposed: Supposed

    @property
    def is_probe(self) -> bool:
        return True


def holding(case: Case, request: Request, supposed: Supposed | None) -> HowToKeep:
    start = imagined(case, supposed) if supposed else case
    explainer, inputs, outcome = case.decider.explainer, start.survey.inputs, start.survey.result.outcome
    asked, ruled_out = features_in(case, request.features), features_in(case, request.fixed)
    tipping = [name for name in start.changeable_tipping_features if name not in ruled_out]
    names = (asked or tipping)[: how_many(request, MOST_REASONS)] if case.outcome is not None else []
    own = {**case.survey.inputs, **(supposed.changes if supposed else {})}
    found: dict[str, Any] = {
        **case.header,
        "spans": [
            _shown(case, explainer.holds(inputs, one, case.decider.limits[one], outcome=outcome)) for one in names
        ],
        "before": {name: own[name] for name in names},
        "others_can_tip": bool(set(start.survey.tipping_features) - set(names)),
        "was_asked": bool(asked),
    }
    found["model_outcome"] = outcome if supposed else found["model_outcome"]
    return HowToKeepIf(**found, supposed=supposed) if supposed else HowToKeep(**found)


def _shown(case: Case, span: Span) -> Span:
    def shareable(levels: tuple[Value, ...]) -> tuple[Value, ...]:
        return tuple(level for level in levels if is_shareable(case, span.feature, level))

    if span.levels is None and span.low is not None and case.decider.labels.is_flag(span.feature):
        held = tuple(dict.fromkeys((span.low, span.high)))
        return replace(span, levels=held, other_levels=tuple(one for one in (0, 1) if one not in held))
    return (
        span
        if span.levels is None
        else replace(span, levels=shareable(span.levels), other_levels=shareable(span.other_levels))
    )
