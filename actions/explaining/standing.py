"""What follows from how a decision stands now, for any question about it."""

from typing import Literal

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Decided
from actions.request import Request

Moot = Literal["favourable", "unknown", "not_the_model"]


class NoAdvice(Decided):
    """Stands in for advice where no change of details is the way to a better result."""

    because: Moot
    """The decision now is favourable; is not on record; or is a person's, against a model that was in favour."""
    options: list[None] = []


def moot_advice(case: Case, request: Request) -> NoAdvice | None:
    because = _why_moot(case, request) if request.kind in ("how_to", "how_to_keep") else None
    return NoAdvice(**case.header, because=because) if because else None


def not_worth_offering(setting: Setting | None) -> tuple[str, ...]:
    """The kinds of question that an amendment or a review has overtaken."""
    course = setting.course if isinstance(setting, Case) else None
    if setting is None or course is None:
        return ()
    is_favourable = course.current.outcome == setting.wording.favourable is not None
    return ("how_to", "why_not") if course.unlogged or is_favourable else ()


def _why_moot(case: Case, request: Request) -> Moot | None:
    favourable, course = case.wording.favourable, case.course
    if course and course.unlogged:
        return "unknown"
    if favourable is None:
        return None
    if (
        case.standing == "overridden"
        and case.survey.result.outcome == favourable
        and request.outcome in (None, favourable)
    ):
        return "not_the_model" if case.line[-1].outcome != favourable else "favourable"
    if case.line[-1].outcome != favourable:
        return None
    # How far a detail can move, and what would lose it, are fair questions where the model itself is in favour.
    is_asked_anyway = request.kind == "how_to_keep" or request.features or request.outcome not in (None, favourable)
    if case.survey.result.outcome == case.outcome == favourable and (is_asked_anyway or not course):
        return None
    return "favourable" if course or case.standing == "overridden" else None
