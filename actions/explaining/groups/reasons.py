"""What moves the result in a group: each feature's mean influence, over a sample that is always the same."""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any

import pandas as pd

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import Shift, shifted
from actions.explaining.groups.selection import (
    AboutGroup,
    about,
    filters_of,
    look_up,
    named_by,
    not_for_group,
    search_of,
)
from actions.explaining.groups.totals import TooFew, rough
from actions.explaining.reasons.in_general import in_general
from actions.explaining.reasons.ranking import LEAST_INFLUENCE, LEAST_SHARE, MOST_REASONS, features_in, how_many
from actions.request import Request
from actions.versions.decider import Decider
from actions.versions.study import judged
from ciu_core import Explanation, Value
from ciu_core.reference import spread_out
from db import Either, Filter

SAMPLE = 60
# The grades of importance begin at multiples of this.
STEP = 0.05


class MeanPush(Facts):
    feature: str
    importance: float
    influence: float
    """The mean, with its sign: towards `Weighed.towards`, or a higher estimate."""
    strength: float
    """The mean size of the influence, whichever way it went."""
    is_mixed: bool
    """It pushed both ways, and neither by far the more."""


class Weighed(Facts):
    features: list[MeanPush]
    sample: int
    """How many cases the means are over."""
    towards: str | None
    is_why: bool
    """Whether `features` are those that pushed towards that outcome, and not those that pushed hardest."""
    least_first: bool
    was_asked: bool
    """Whether the question named the features."""
    unused: list[str]

    def noted(self) -> dict[str, Any]:
        return {"topic": None, "answered": [], "features": [one.feature for one in self.features[:1]]}

    def picks(self) -> list[Request]:
        return [Request(kind="factor", features=[one.feature], is_of_many=True) for one in self.features]


class GroupReasons(Weighed, AboutGroup):
    """Of logged decisions."""

    outcome: str | None
    """The outcome whose reasons were asked for."""
    is_sampled: bool
    shift: Shift | None

    @property
    def is_probe(self) -> bool:
        return self.shift is not None


class GroupWeights(Weighed):
    """Of reference rows, which have the columns that the log lacks, and are many more than a subject's own."""

    count: int
    filters: list[Filter | Either]


def group_factor(setting: Setting, request: Request) -> Facts:
    names = request.features
    if len(names) == 1 and names[0] in setting.decider.known and not named_by(request):
        return in_general(setting, names[0])
    return weights(setting, request)


def asks_every_rule(request: Request) -> bool:
    """The rules are those of every outcome, so to name one asks for nothing else."""
    return request.aspect == "rules" and named_by(request) == {"outcomes"}


def weights(setting: Setting, request: Request) -> Facts:
    if request.aspect in ("together", "rules"):
        return not_for_group(setting, request)
    if named_by(request) - {"where"} or request.changes:
        return reasons_in_log(setting, request)
    decider, filters = setting.decider, filters_of(setting, request.where)
    places, space = decider.reference.fitting(filters), decider.explainer.space
    if len(places) < setting.allowance.smallest_group:
        return TooFew(filters=filters, smallest=setting.allowance.smallest_group)
    sample = decider.explainer.reference.rows[places[spread_out(len(places), min(len(places), SAMPLE))]]
    rows = [{one.name: one.decode(code) for one, code in zip(space.features, row, strict=True)} for row in sample]
    found = _weighed(setting, request, _explained(decider, rows, None), None)
    if not setting.allowance.exact_totals:
        found["features"] = list(map(_coarse, found["features"]))
    found["sample"] = rough(setting, len(rows))
    return GroupWeights(**found, count=rough(setting, len(places)), filters=filters)


def _coarse(push: MeanPush) -> MeanPush:
    """Two exact means would give away the one case between them."""

    def step(mean: float) -> float:
        return math.copysign(round(math.floor(abs(mean) / STEP + 1e-9) * STEP, 2) or 0.01, mean) if mean else 0.0

    return push.model_copy(update={name: step(getattr(push, name)) for name in ("importance", "influence", "strength")})


def reasons_in_log(setting: Setting, request: Request) -> GroupReasons:
    """Those that a rule or a person decided otherwise are left out: the score's reasons are not theirs."""
    named = request.outcome or request.premise or (request.outcomes[0] if len(request.outcomes) == 1 else None)
    outcome = named if request.kind == "why" and named in setting.decider.outcomes else None
    narrowed = request.but(outcomes=[outcome]) if outcome and not request.changes and not request.outcomes else request
    search = search_of(setting, narrowed)
    found = look_up(setting, search, 0, SAMPLE)
    shift, batches = shifted(setting, found.page, request.changes)
    explanations: list[Explanation] = []
    for batch in batches:
        results = zip(batch.decisions, batch.rows, batch.decider.explainer.decide(batch.rows), strict=True)
        rows = [
            row
            for decision, row, result in results
            if not result.rule
            and outcome in (None, result.outcome)
            and (request.changes or result.outcome == decision.outcome)
        ]
        explanations += _explained(batch.decider, rows, outcome)
    weighed = _weighed(setting, request, explanations, outcome)
    return GroupReasons(
        **weighed,
        **about(search, found),
        outcome=outcome,
        is_sampled=found.count > len(found.page),
        shift=shift if request.changes else None,
    )


def _explained(decider: Decider, rows: list[dict[str, Value]], outcome: str | None) -> list[Explanation]:
    table = pd.DataFrame(rows, dtype=object)
    return list(decider.explainer.explain_many(table, _towards(decider, outcome))) if rows else []


def _towards(decider: Decider, outcome: str | None) -> str | None:
    """With none, a classifier's influences are towards each case's own outcome."""
    scored = decider.explainer.rule.scored_outcomes
    return next((one for one in (decider.favourable, outcome, judged(decider)) if one in scored), None)


def _weighed(setting: Setting, request: Request, found: list[Explanation], outcome: str | None) -> dict[str, Any]:
    towards, means = _towards(setting.decider, outcome), _means(found)
    is_known = setting.decider.explainer.space.__contains__
    pushes = [one for one in means.values() if is_known(one.feature)]
    least = max([LEAST_SHARE * one.strength for one in pushes] + [LEAST_INFLUENCE])
    pushes = [one for one in pushes if one.feature not in features_in(setting, request.fixed)]
    sign = {"for": 1, "against": -1, None: 0 if outcome is None else 1 if outcome == towards else -1}[request.side]
    is_why = bool(sign) and not request.features and request.aspect != "least"
    if request.features:
        pushes = sorted((means[name] for name in request.features if name in means), key=lambda one: -one.strength)
    elif is_why:
        pushes = sorted((one for one in pushes if sign * one.influence >= least), key=lambda one: -sign * one.influence)
    elif request.aspect == "least":
        pushes.sort(key=lambda one: one.strength)
    else:
        pushes = sorted((one for one in pushes if one.strength >= least), key=lambda one: -one.strength)
    return {
        "features": pushes[: how_many(request, max(MOST_REASONS, len(request.features)))],
        "sample": len(found),
        "towards": towards,
        "is_why": is_why,
        "least_first": request.aspect == "least" and not request.features,
        "was_asked": bool(request.features),
        "unused": [name for name in request.features if not features_in(setting, [name])],
    }


def _means(explanations: Iterable[Explanation]) -> dict[str, MeanPush]:
    by_name = defaultdict(list)
    for explanation in explanations:
        for one in (*explanation.features, *explanation.concepts):
            by_name[one.name].append(one)
    return {
        name: MeanPush(
            feature=name,
            importance=fmean(one.importance for one in found),
            influence=fmean(one.influence for one in found),
            strength=fmean(abs(one.influence) for one in found),
            is_mixed=2 * abs(sum(one.influence for one in found)) < sum(abs(one.influence) for one in found),
        )
        for name, found in by_name.items()
    }
