from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import named_by, not_for_group
from actions.explaining.groups.totals import blurred, drifted
from actions.explaining.groups.track_record import Judged, OnRecord, Trial, on_record, real_classes, trials
from actions.request import Group, Request, Tests
from ciu_core import Value, whole

MOST_LEVELS = 4
READS = set(Group.model_fields)


class Measured(OnRecord):
    accuracy: float | None = None
    error: float | None = None
    """A regressor's mean absolute error."""
    baseline: float
    auc: float | None = None
    precision: dict[str, float] = {}
    """For each class: how often it was the real one, when it was predicted."""
    recall: dict[str, float] = {}
    """For each class: how often it was predicted, when it was the real one."""
    f1: dict[str, float] = {}
    right: int | None = None
    of_all: float | None = None
    """For a group, the accuracy or the error on all the cases of that source."""
    unchanged: float | None = None
    """Where changes were made, the accuracy or the error without them."""


class OfLevel(Facts):
    feature: str
    level: Value
    measured: Measured


class Performance(Judged):
    measured: list[Measured]
    limits: str | None
    by_level: list[OfLevel] = []
    """Where the group is a few levels of one category, each apart, as they may be meant to be compared."""
    asked_for: list[str] = []
    """The measures that the question named, other than accuracy."""


class Recall(Performance):
    """For someone who asked how it does on the cases that really were of some classes."""

    classes: list[str]


def performance(setting: Setting, request: Request) -> Facts:
    if request.aspect == "drift":
        return not_for_group(setting, request) if named_by(request) else drifted(setting)
    # "Is it less accurate for people my age?" names a group, and gives no way to pick it out.
    if set(request.features) - {name for option in request.where for name in option} - set(request.changes):
        return not_for_group(setting, request)
    found, judged = trials(setting, request)
    is_compared = setting.allowance.exact_totals and (judged["filters"] or judged["search"]) and not request.changes
    everyone = {one.source: one for one in trials(setting, Request(kind=request.kind))[0]} if is_compared else {}
    facts = Performance(
        **judged,
        measured=[_measure(setting, one, everyone.get(one.source)) for one in found],
        limits=setting.decider.spec.about.limits,
        asked_for=request.terms,
        by_level=_by_level(setting, request, found[0].source) if found else [],
    )
    classes = real_classes(setting, request)
    return Recall(**dict(facts), classes=classes) if classes and found else facts


def _by_level(setting: Setting, request: Request, source: str) -> list[OfLevel]:
    tests = [pair for option in request.where for pair in option.items()]
    # Parts and their sum would give a subject the small remainder.
    if len(tests) != 1 or not 1 < len(tests[0][1].one_of) <= MOST_LEVELS or not setting.allowance.exact_totals:
        return []
    name, levels = tests[0][0], tests[0][1].one_of
    return [
        OfLevel(feature=name, level=level, measured=_measure(setting, one, None))
        for level in levels
        for one in trials(setting, request.but(where=[{name: Tests(one_of=[level])}]))[0]
        if one.source == source
    ]


def _measure(setting: Setting, trial: Trial, everyone: Trial | None) -> Measured:
    allowance, explainer, real = setting.allowance, setting.decider.explainer, trial.real
    result = whole.performance(explainer, trial.scores, real)
    fields = on_record(setting, trial)
    if everyone and everyone.out_of > trial.out_of:
        fields["of_all"] = whole.performance(explainer, everyone.scores, everyone.real).figure
    if trial.unchanged is not None:
        fields["unchanged"] = whole.performance(explainer, trial.unchanged, real).figure
    if not result.confusion:
        error, baseline = (
            one if allowance.exact_totals else float(f"{one:.2g}") for one in (result.figure, result.baseline)
        )
        return Measured(**fields, error=error, baseline=baseline)
    hits = {name: row[name] for name, row in result.confusion.items()}
    said = {name: sum(row.values()) for name, row in result.confusion.items()}
    were = {name: real.count(name) for name in hits}

    def shares(totals: dict[str, int]) -> dict[str, float]:
        return {
            name: blurred(setting, hits[name] / n, n) for name, n in totals.items() if n >= allowance.smallest_group
        }

    if allowance.exact_totals:
        f1 = {name: 2 * hits[name] / total for name in hits if (total := said[name] + were[name])}
        fields |= {"auc": result.auc, "right": sum(hits.values()), "f1": f1}
    return Measured(
        **fields,
        accuracy=blurred(setting, result.figure, result.count),
        baseline=blurred(setting, result.baseline, result.count),
        precision=shares(said),
        recall=shares(were),
    )
