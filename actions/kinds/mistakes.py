from collections import Counter

import numpy as np

from actions.explaining.case import Case, Setting
from actions.explaining.claims import answer_to
from actions.explaining.facts import Decided, Facts
from actions.explaining.groups.selection import filters_of, not_for_group
from actions.explaining.groups.totals import rough
from actions.explaining.groups.track_record import Source, Trial, predicted, trials, was_right
from actions.request import Request
from db import Either, Filter

MOST_SORTS = 6
READS = {"where", "outcomes"}


class WasRight(Decided):
    predicted: str | None
    """The class that the score stands for. An estimate has none."""
    actual: str | None
    """What really happened, if that is on record."""
    is_right: bool | None
    answer: bool | None


class Sort(Facts):
    predicted: str
    real: str
    count: int


class Errors(Facts):
    source: Source
    count: int
    wrong: int | None = None
    """None where they are too few to tell of, and for estimates."""
    sorts: list[Sort] = []
    """The commonest first."""
    too_high: int | None = None
    too_low: int | None = None


class Mistakes(Facts):
    measured: list[Errors]
    has_evidence: bool
    filters: list[Filter | Either]
    classes: list[str]
    """The real outcomes to which the question was confined."""


def mistakes(setting: Setting, request: Request) -> Facts:
    if request.decision is not None and isinstance(setting, Case):
        return _of_one(setting, request)
    if set(request.outcomes) - set(setting.decider.classes):
        return not_for_group(setting, request)
    filters = filters_of(setting, request.where)
    found, has_evidence = trials(setting, filters)
    measured = filter(None, (_errors(setting, one, request.outcomes) for one in found))
    return Mistakes(measured=list(measured), has_evidence=has_evidence, filters=filters, classes=request.outcomes)


def _of_one(case: Case, request: Request) -> WasRight:
    real = case.decider.real(case.log.actuals.of(case.decision))
    return WasRight(
        **case.header,
        predicted=predicted(case, case.survey.curves.own[None])[0] if case.decider.classes else None,
        actual=None if real is None else str(real),
        is_right=was_right(case),
        answer=answer_to(case, request),
    )


def _errors(setting: Setting, trial: Trial, classes: list[str]) -> Errors | None:
    smallest = setting.allowance.smallest_group

    def told(count: int) -> int | None:
        return rough(setting, count) if count >= smallest or setting.allowance.exact_totals else None

    if not setting.decider.classes:
        estimates, real = trial.scores[:, 0], np.array(trial.real, dtype=float)
        high, low = (
            told(int((side & ~np.isclose(estimates, real)).sum())) for side in (estimates > real, estimates < real)
        )
        return Errors(source=trial.source, count=rough(setting, len(real)), too_high=high, too_low=low)
    pairs = zip(predicted(setting, trial.scores), map(str, trial.real), strict=True)
    counts = Counter(pair for pair in pairs if not classes or pair[1] in classes)
    if counts.total() < smallest:
        return None
    wrong = [(*pair, count) for pair, count in counts.most_common() if pair[0] != pair[1]]
    sorts = [Sort(predicted=said, real=was, count=rough(setting, count)) for said, was, count in wrong if told(count)]
    return Errors(
        source=trial.source,
        count=rough(setting, counts.total()),
        wrong=told(sum(count for _, _, count in wrong)),
        sorts=sorts[:MOST_SORTS],
    )
