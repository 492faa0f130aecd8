from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import filters_of, named_by, not_for_group
from actions.explaining.groups.totals import blurred, drifted, rough
from actions.explaining.groups.track_record import Source, Trial, trials
from actions.request import Request
from ciu_core import whole
from db import Either, Filter

READS = {"where", "outcomes"}


class Measured(Facts):
    source: Source
    count: int
    accuracy: float | None = None
    error: float | None = None
    """A regressor's mean absolute error."""
    baseline: float
    auc: float | None = None
    precision: dict[str, float] = {}
    """For each class: how often it was the real one, when it was predicted."""
    recall: dict[str, float] = {}
    """For each class: how often it was predicted, when it was the real one."""


class Performance(Facts):
    measured: list[Measured]
    has_evidence: bool
    """Whether there are held-out rows or real outcomes at all, whatever the filters leave of them."""
    filters: list[Filter | Either]
    limits: str | None


class Recall(Performance):
    """For someone who asked how it does on the cases that really were of some classes."""

    classes: list[str]


def performance(setting: Setting, request: Request) -> Facts:
    if request.aspect == "drift":
        return not_for_group(setting, request) if named_by(request) else drifted(setting)
    # "Is it less accurate for people my age?" names a group, and gives no way to pick it out.
    is_loose = set(request.features) - {name for option in request.where for name in option}
    if is_loose or set(request.outcomes) - set(setting.decider.classes):
        return not_for_group(setting, request)
    filters = filters_of(setting, request.where)
    found, has_evidence = trials(setting, filters)
    facts = Performance(
        measured=[_measure(setting, one) for one in found],
        has_evidence=has_evidence,
        filters=filters,
        limits=setting.decider.spec.about.limits,
    )
    return Recall(**dict(facts), classes=request.outcomes) if request.outcomes and found else facts


def _measure(setting: Setting, trial: Trial) -> Measured:
    source, allowance = trial.source, setting.allowance
    result = whole.performance(setting.decider.explainer, trial.scores, trial.real)
    count = rough(setting, result.count)
    if not result.confusion:
        error, baseline = (
            one if allowance.exact_totals else float(f"{one:.2g}") for one in (result.figure, result.baseline)
        )
        return Measured(source=source, count=count, error=error, baseline=baseline)
    predicted = {name: sum(row.values()) for name, row in result.confusion.items()}
    return Measured(
        source=source,
        count=count,
        accuracy=blurred(setting, result.figure, result.count),
        baseline=blurred(setting, result.baseline, result.count),
        auc=result.auc if allowance.exact_totals else None,
        precision={
            name: blurred(setting, result.confusion[name][name] / total, total)
            for name, total in predicted.items()
            if total >= allowance.smallest_group
        },
        recall={
            name: blurred(setting, result.confusion[name][name] / total, total)
            for name in predicted
            if (total := trial.real.count(name)) >= allowance.smallest_group
        },
    )
