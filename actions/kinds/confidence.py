from typing import ClassVar

from actions.explaining.case import Case, Setting
from actions.explaining.claims import answer_to
from actions.explaining.facts import Decided, Facts, Probing
from actions.explaining.groups.confidence import group_confidence
from actions.explaining.margins import Closeness, closeness, margin
from actions.request import Request


class Confidence(Decided):
    rests_on: ClassVar[Probing] = "survey"

    margin: float | None = None
    """How far the score would have to move for another outcome. An estimate has none."""
    closeness: Closeness | None = None
    tipping_features: list[str] = []
    clear_cut: bool = False
    answer: bool | None = None


def confidence(case: Case, request: Request) -> Decided:
    if not case.is_explainable:
        return case.not_by_model(case.header)
    if case.outcome is None:
        return Confidence(**case.header)
    return Confidence(
        **case.header,
        margin=margin(case),
        closeness=closeness(case),
        tipping_features=case.changeable_tipping_features,
        clear_cut=case.is_clear_cut,
        answer=answer_to(case, request),
    )


def of_group(setting: Setting, request: Request) -> Facts:
    return group_confidence(setting, request)
