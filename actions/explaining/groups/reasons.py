"""What moves the result in a group: each feature's mean contribution, over a sample that is always the same."""

import math
from collections import Counter
from dataclasses import astuple, replace
from statistics import median
from typing import Any

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import MayShift, shifted
from actions.explaining.groups.members import Batch, Members, Tried, affordable, members
from actions.explaining.groups.outcomes import outcomes_of
from actions.explaining.groups.scores import counted, mean_score
from actions.explaining.groups.selection import filters_of, look_up, named_by, not_for_group, search_of, unlogged_in
from actions.explaining.groups.totals import TooFew, rough
from actions.explaining.reasons.in_general import Mean, in_general
from actions.explaining.reasons.ranking import LEAST_INFLUENCE, LEAST_SHARE, MOST_REASONS, features_in, how_many
from actions.request import Change, Request
from actions.versions.decider import Decider
from actions.versions.study import judged
from ciu_core import Value, whole
from ciu_core.reference import middles
from db import Either, Filter

# The grades of importance begin at multiples of this.
STEP = 0.05
MOST_LEVELS = 6
# Means over a sample that differ by less than this factor could as well be the other way round.
CLEARLY_MORE = 1.1


class MeanPush(Facts):
    feature: str
    importance: float
    influence: float
    contribution: float = 0.0
    """The mean, with its sign: towards `Weighed.towards`, or a higher estimate."""
    strength: float
    """The mean size of the contribution, whichever way it went."""
    is_mixed: bool
    """It pushed both ways, and neither by far the more."""
    rank: int | None = None
    """Among the features, by strength."""
    middle: Value = None
    """The group's median, or its commonest level; for a yes or a no, the yes."""
    typical: Value = None
    """The reference data's median."""
    shares: list[float] = []
    """How common that level is in the group, and in the reference data."""


class Weighed(Facts):
    features: list[MeanPush]
    counter: list[MeanPush] = []
    """Beside the reasons for an outcome, the feature that pushed hardest the other way."""
    sample: int
    """How many cases the means are over."""
    towards: str | None
    is_why: bool
    """Whether `features` are those that pushed towards that outcome, and not those that pushed hardest."""
    side: str | None = None
    least_first: bool
    was_asked: bool
    """Whether the question named the features."""
    unused: list[str]
    score_of: str | None = None
    average: list[Mean] = []
    """For one feature that was named: the mean score when they are all given each of some values."""

    @property
    def outweighs(self) -> bool | None:
        """Of two that were named, whether the first in `features` is clearly the stronger."""
        if not self.was_asked or len(self.features) != 2:
            return None
        return self.features[0].strength > CLEARLY_MORE * self.features[1].strength

    def noted(self) -> dict[str, Any]:
        return {"topic": "group", "answered": [], "features": [one.feature for one in self.features[:1]]}

    def picks(self) -> list[Request]:
        group = dict(getattr(self, "picked_by", ()))
        return [Request(kind="factor", features=[one.feature], is_of_many=True, **group) for one in self.features]


class GroupReasons(Weighed, Tried, MayShift):
    outcome: str | None
    """The outcome whose reasons were asked for."""
    outcomes: dict[str, int] = {}
    """How many of the group have each."""
    explained: int = 0
    """How many of those tried have it, and by the score: a rule or a person did not decide otherwise."""
    is_sampled: bool


class GroupWeights(Weighed):
    """Of reference rows, which have the columns that the log lacks, and are many more than a subject's own."""

    count: int
    filters: list[Filter | Either]


def group_factor(setting: Setting, request: Request) -> Facts:
    names = request.features
    if len(names) == 1 and names[0] in setting.decider.known and not (named_by(request) or request.changes):
        return in_general(setting, names[0])
    return weights(setting, request)


def asks_every_rule(request: Request) -> bool:
    """The rules are those of every outcome, so to name one asks for nothing else."""
    return request.aspect == "rules" and named_by(request) == {"outcomes"}


def weights(setting: Setting, request: Request) -> Facts:
    if request.aspect in ("together", "rules"):
        return not_for_group(setting, request)
    if named_by(request) - {"where"} or request.changes or _is_in_log(setting, request):
        return reasons_in_log(setting, request)
    decider, filters = setting.decider, filters_of(setting, request.where)
    places = decider.reference.fitting(filters)
    if len(places) < setting.allowance.smallest_group:
        return TooFew(filters=filters, smallest=setting.allowance.smallest_group)
    size = whole.pushes_sample(decider.explainer, len(places))
    found = _weighed(
        setting, request, [Batch(setting, decider.reference.inputs(places[middles(len(places), size)]), [])], None
    )
    if not setting.allowance.exact_totals:
        found |= {key: list(map(_coarse, found[key])) for key in ("features", "counter")}
    found["sample"] = rough(setting, size) or size
    return GroupWeights(**found, count=rough(setting, len(places)), filters=filters)


def _is_in_log(setting: Setting, request: Request) -> bool:
    is_searchable = setting.allowance.other_cases and bool(request.where) and not unlogged_in(setting, request)
    return is_searchable and look_up(setting, search_of(setting, request)).count > 0


def _coarse(push: MeanPush) -> MeanPush:
    """Two exact means would give away the one case between them."""

    def step(mean: float) -> float:
        return math.copysign(round(math.floor(abs(mean) / STEP + 1e-9) * STEP, 2) or 0.01, mean) if mean else 0.0

    figures = ("importance", "influence", "contribution", "strength")
    return push.model_copy(update={name: step(getattr(push, name)) for name in figures})


def reasons_in_log(setting: Setting, request: Request) -> GroupReasons:
    """Those that a rule or a person decided otherwise are left out: the score's reasons are not theirs."""
    named = request.outcome or request.premise or (request.outcomes[0] if len(request.outcomes) == 1 else None)
    outcome = named if request.kind == "why" and named in setting.decider.outcomes else None
    shift, group = shifted(setting, members(setting, request, affordable(setting)), request.changes)
    outcomes = counted(setting, (one.outcome for one in group.results)) if shift else outcomes_of(setting, group)
    about = group.about
    if outcome and not (shift or request.outcomes) and about["tried"] < about["count"]:
        # A sample of the whole group may have few with a rare outcome.
        group = members(setting, request.but(outcomes=[outcome]), affordable(setting))
    batches = [replace(batch, rows=_by_score(batch, outcome, is_changed=bool(shift))) for batch in group.batches]
    weighed, explained = _weighed(setting, request, batches, outcome), sum(len(one.rows) for one in batches)
    is_sampled = weighed["sample"] < explained or group.about["tried"] < group.about["count"]
    return GroupReasons(
        **weighed, **about, outcome=outcome, outcomes=outcomes, explained=explained, is_sampled=is_sampled, shift=shift
    )


def _by_score(batch: Batch, outcome: str | None, *, is_changed: bool) -> list[dict[str, Value]]:
    logged = [] if is_changed else batch.decisions
    return [
        row
        for place, (row, result) in enumerate(zip(batch.rows, batch.results, strict=True))
        if not result.rule
        and outcome in (None, result.outcome)
        and not (logged and logged[place].outcome != result.outcome)
    ]


def _towards(decider: Decider, outcome: str | None) -> str | None:
    """With none, a classifier's pushes are towards each case's own outcome."""
    scored = decider.explainer.rule.scored_outcomes
    return next((one for one in (decider.favourable, outcome, judged(decider)) if one in scored), None)


def _sample(setting: Setting, batches: list[Batch]) -> list[Batch]:
    """Each version has its share."""
    owned = [(place, row) for place, batch in enumerate(batches) for row in batch.rows]
    size = whole.pushes_sample(setting.decider.explainer, len(owned))
    drawn = [owned[place] for place in middles(len(owned), size).tolist()]
    found = (replace(batch, rows=[row for own, row in drawn if own == place]) for place, batch in enumerate(batches))
    return [batch for batch in found if batch.rows]


def _weighed(setting: Setting, request: Request, batches: list[Batch], outcome: str | None) -> dict[str, Any]:
    sample, towards = _sample(setting, batches), _towards(setting.decider, outcome)
    means = _means(setting, sample, outcome)
    pushes = [one for one in means.values() if one.rank]
    least = max([LEAST_SHARE * one.strength for one in pushes] + [LEAST_INFLUENCE])
    pushes, counter = [one for one in pushes if one.feature not in features_in(setting, request.fixed)], []
    sign = {"for": 1, "against": -1, None: 0 if outcome is None else 1 if outcome == towards else -1}[request.side]
    is_why = bool(sign) and not request.features and request.aspect != "least"
    if request.features:
        pushes = [one for one in means.values() if one.feature in request.features]
    elif is_why:
        pushes.sort(key=lambda one: -sign * one.contribution)
        counter = [
            one for one in pushes[-1:] if -sign * one.contribution >= least and not (request.side or request.count)
        ]
        pushes = [one for one in pushes if sign * one.contribution >= least]
    else:
        pushes = pushes[::-1] if request.aspect == "least" else [one for one in pushes if one.strength >= least]
    pushes = pushes[: how_many(request, max(MOST_REASONS, len(request.features)))]
    is_exact, is_alone = setting.allowance.exact_totals, len(request.features) == len(pushes) == 1
    return {
        "features": [_with_values(setting, one, batches) if is_exact else one for one in pushes],
        "counter": [_with_values(setting, one, batches) if is_exact else one for one in counter],
        "sample": sum(len(one.rows) for one in sample),
        "towards": towards,
        "is_why": is_why,
        "side": request.side,
        "least_first": request.aspect == "least" and not request.features,
        "was_asked": bool(request.features),
        "unused": [name for name in request.features if not features_in(setting, [name])],
        "score_of": judged(setting.decider),
        "average": _average(setting, pushes[0], sample) if is_exact and is_alone and pushes[0].rank else [],
    }


def _means(setting: Setting, sample: list[Batch], outcome: str | None) -> dict[str, MeanPush]:
    """The strongest first."""
    found = [whole.pushes(one.decider.explainer, one.rows, _towards(one.decider, outcome)) for one in sample]
    explainer, sizes = setting.decider.explainer, [len(one.rows) for one in sample]
    means = {
        name: whole.Push(
            *np.average([astuple(one[name]) if name in one else [0] * 4 for one in found], 0, sizes).tolist()
        )
        for name in (*explainer.space.names, *explainer.concepts)
        if found
    }
    order = sorted(means, key=lambda name: -means[name].strength)
    ranks = {name: place for place, name in enumerate(filter(explainer.space.__contains__, order), 1)}
    return {
        name: MeanPush(
            feature=name,
            **vars(means[name]),
            is_mixed=2 * abs(means[name].contribution) < means[name].strength,
            rank=ranks.get(name),
        )
        for name in order
    }


def _with_values(setting: Setting, push: MeanPush, batches: list[Batch]) -> MeanPush:
    name, decider = push.feature, setting.decider
    if not push.rank:
        return push
    feature, reference = decider.explainer.space[name], decider.explainer.reference
    values = [feature.read(row.get(name)) for batch in batches for row in batch.rows]
    amounts = [float(one or 0) for one in values if decider.labels.is_amount(name, one)]
    # Where most have a gap or a code, the median of the others would hide that.
    if 2 * len(amounts) > len(values):
        return push.model_copy(update={"middle": feature.decode(median(amounts)), "typical": reference.typical(name)})
    yes = [one for one in feature.levels or (0, 1) if decider.labels.truth(name, one)]
    level = yes[0] if yes else Counter(values).most_common(1)[0][0]
    shares = [values.count(level) / len(values), reference.count(name, level) / len(reference.rows)]
    return push.model_copy(update={"middle": level, "shares": shares})


def _average(setting: Setting, push: MeanPush, sample: list[Batch]) -> list[Mean]:
    """At a category's commonest levels, or where the lowest tenth of the reference data ends and the highest starts."""
    name, explainer = push.feature, setting.decider.explainer
    column = explainer.reference.sorted_columns[explainer.space.position(name)]
    if not len(column) or not push.strength or explainer.decider.most_probes:
        return []
    codes = [code for code, _ in Counter(column.tolist()).most_common(MOST_LEVELS)]
    codes = codes if push.shares else np.unique(np.quantile(column, [0.1, 0.5, 0.9], method="lower")).tolist()
    found = []
    for value in map(explainer.space[name].decode, codes):
        results = shifted(setting, Members({}, sample), {name: Change(to=value)})[1].results
        if (score := mean_score(setting, results, judged(setting.decider))) is not None:
            found.append(Mean(value=value, score=score))
    return found
