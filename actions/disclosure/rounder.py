"""A subject's facts: exact in what is their own, and round in all else.

This knows no kind of question, only what fields are called. A float in a field that it does not know is rounded, and so
is a whole number that belongs to a feature.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np
from propcache.api import cached_property

from actions.disclosure import curves
from actions.disclosure.digits import MOST_DECIMALS, any_number, rounded
from actions.disclosure.records import Fields, fields_of, records_in, updated
from actions.disclosure.scores import Scores
from actions.disclosure.stated import is_stated
from actions.disclosure.values import Scale
from actions.explaining.case import Case, Setting
from actions.explaining.changes.advice import tried
from actions.explaining.facts import Facts
from actions.spec import figures
from actions.versions.study import judged
from ciu_core import Value

# What is on the subject's record, what they typed, and advice, which is true only of the very values that were tried.
OWN = {"inputs", "before", "after", "tested", "misstated", "changes", "filters", "search"}
# The operator's figures; and the conditions of rules, which are made round, and were measured as they are.
DECLARED = {"cutoff", "cutoffs", "bands", "at_least", "conditions", "group"}
SCORES = {"score", "scores", "estimate", "estimates", "logged_estimate", "thirds", "rate", "error", "baseline", "y"}
VALUES = {"value", "values", "typical", "low", "high", "quartiles", "mean"}
LEVELS = {"levels", "other_levels"}
DERIVED = {"follows", "caused"}

Told = TypeVar("Told", bound=Facts)


def disclose(facts: Told, setting: Setting, *, typed: Collection[float] = (), has_model: bool = True) -> Told:
    """The facts as whoever asks may be told them. `typed` are the figures that they gave in the question."""
    if setting.scope.role == "staff":
        return facts
    told: Told = Rounder(facts, setting, typed, has_model=has_model).shown(facts)
    return told


def ends_of(setting: Setting, name: str) -> tuple[Value, Value]:
    """A feature's lowest and highest value in the reference data."""
    feature = setting.decider.known[name]
    ends = disclose(_Range(feature=name, low=feature.decode(feature.low), high=feature.decode(feature.high)), setting)
    return ends.low, ends.high


class _Range(Facts):
    feature: str
    low: Value
    high: Value


class Rounder:
    def __init__(self, facts: Any, setting: Setting, typed: Collection[float] = (), *, has_model: bool) -> None:
        # A curve's points have nothing to add, and the changes in `if_typical` are to other people's values.
        self._records = list(records_in(facts, but=("curve", "if_typical")))
        self._setting, self._typed, self._has_model = setting, typed, has_model
        self._case = setting if isinstance(setting, Case) and has_model else None
        self._inputs = setting.decision.inputs if isinstance(setting, Case) else {}
        self._scale = cache(partial(Scale.of, setting, has_model=has_model))
        self.lost_points = False
        """Whether a curve was cut down, for want of a model to run."""

    def shown(self, thing: Any, field: str = "", feature: str | None = None) -> Any:
        if thing is None or isinstance(thing, str | bool):
            return thing
        if isinstance(thing, int | float | np.number):
            return self._number(thing.item() if isinstance(thing, np.number) else thing, field, feature)
        if (fields := fields_of(thing)) is not None:
            return updated(thing, self._record(fields, feature))
        if isinstance(thing, dict):
            return {key: self.shown(one, field, self._feature(key) or feature) for key, one in thing.items()}
        if isinstance(thing, list | tuple | set | frozenset):
            # In a pair such as ("debt", 9999), the name says whose the number is.
            feature = self._feature(next(iter(thing), None)) or feature
            return type(thing)(self.shown(one, field, feature) for one in thing)
        return thing

    def _number(self, number: float, field: str, feature: str | None) -> Any:
        if field in OWN or not math.isfinite(number) or (feature and self._scale(feature).is_code(number)):
            return number
        if feature and field in VALUES | DERIVED:
            return self._value(feature, number)
        if isinstance(number, int):
            return any_number(number) if feature and field != "rank" else number
        return self._scores.one(number) if field in SCORES or field == "value" else any_number(number)

    def _value(self, feature: str, value: float) -> Any:
        if (feature, value) in self._known:
            return self._known[feature, value]
        scale = self._scale(feature)
        return scale.nearest(value) if scale.is_amount(value) else value

    def _record(self, fields: Fields, feature: str | None) -> dict[str, Any]:
        feature = self._feature(fields.get("feature", fields.get("name"))) or feature
        done = self._scored(fields) | (self._about(feature, fields) if feature else {})
        # A list of changes has a verdict in each.
        kept = (OWN | DECLARED) - ({"changes"} if isinstance(fields.get("changes"), list) else set())
        for name, value in fields.items():
            if name not in done and name not in kept:
                done[name] = self.shown(value, name, feature)
        if fields.get("if_typical"):
            done["if_typical"] = self._if_typical(fields["if_typical"], done["reasons"])
        if fields.get("utility") is not None and done["utility"] == done.get("reference_utility"):
            # Which of the two is the greater says whether the value was favourable.
            lift = fields["utility"] - fields["reference_utility"]
            step = math.copysign(10**-MOST_DECIMALS, lift) if abs(lift) > 1e-6 else 0
            done["reference_utility"] = round(done["utility"] - step, MOST_DECIMALS)
        return done

    def _feature(self, name: Any) -> str | None:
        is_feature = isinstance(name, str) and name in self._features
        return name if is_feature else None

    def _scored(self, fields: Fields) -> dict[str, Any]:
        """The fields of a verdict that must agree with each other."""
        done: dict[str, Any] = {}
        if isinstance(fields.get("scores"), dict):
            done["scores"] = self._scores.each(fields["scores"], fields.get("outcome"))
            if "score" in fields and fields["score"] == fields["scores"].get(fields.get("score_of")):
                done["score"] = done["scores"][fields["score_of"]]
        if fields.get("margin") is not None and "score" in fields:
            done["margin"] = self._scores.margin(fields["margin"], fields["score"])
        if fields.get("wanted_estimate") is not None:
            done["wanted_estimate"] = self._aim(fields)
        for name in {"estimate", "logged_estimate"} & fields.keys():
            if fields[name] is not None and "decision_id" in fields and is_stated(self._setting, fields["decision_id"]):
                done[name] = fields[name]
        return done

    def _about(self, feature: str, fields: Fields) -> dict[str, Any]:
        """The fields about one feature that cannot be rounded each on its own."""
        done = {name: self._levels(fields[name]) for name in LEVELS & fields.keys() if fields[name]}
        if not (VALUES | {"curve", "average"}) & fields.keys():
            return done
        scale, own = self._scale(feature), fields.get("value")
        if scale.is_amount(fields.get("typical")) and scale.is_amount(own):
            done["typical"] = scale.beside(fields["typical"], self._value(feature, fields["value"]))
        if scale.is_amount(fields.get("low")) and scale.is_amount(fields.get("high")):
            done["low"], done["high"] = self._ends(feature, fields)
        if fields.get("curve"):
            done["curve"] = self._curve(feature, fields["curve"], own)
        if fields.get("average"):
            done["average"] = self._average(feature, fields["average"], fields.get("score_of"))
        values, scores = fields.get("values"), fields.get("scores")
        if self._has_model and isinstance(values, tuple) and scores and not all(map(scale.is_round, values)):
            decider = self._setting.decider
            done["values"], scores = map(
                tuple, curves.reversal(decider, feature, scale, values, scores, judged(decider))
            )
            done["scores"] = self.shown(scores, "scores")
        return done

    def _levels(self, levels: Any) -> Any:
        """Each is a category's level, alone or with its share; or else the result at that level."""
        if isinstance(levels[0], list | tuple):
            return [type(one)((one[0], *self.shown(one[1:]))) for one in levels]
        return levels if fields_of(levels[0]) is None else self.shown(levels)

    def _ends(self, feature: str, fields: Fields) -> tuple[float, float]:
        """A range is rounded inwards, but not past the subject's own value or the typical one."""
        scale, low, high = self._scale(feature), fields["low"], fields["high"]
        # Groups meet at their nearest round value, so that nobody falls between two.
        bounds = (scale.low, scale.high) if "count" in fields else (low, high)
        own: Any = self._inputs.get(feature)
        held = [own] if scale.is_amount(own) and low <= own <= high else []
        held += [self._value(feature, fields["typical"])] if scale.is_amount(fields.get("typical")) else []
        # A span says that the outcome holds, which is not known beyond its ends.
        inwards = scale.strictly_within if "changes_below" in fields else scale.within
        inner = [inwards(end, *bounds) for end in (low, high)]
        # Where the outcome turns, the end is the very value that was tried.
        return (
            low if fields.get("changes_below") else min([*inner, *held]),
            high if fields.get("changes_above") else max([*inner, *held]),
        )

    def _curve(self, feature: str, points: list[Any], own: Value) -> list[Any]:
        scale = self._scale(feature)
        amounts = [one for one in points if scale.is_amount(one.value)]
        is_fine = all(one.value == own or scale.is_round(one.value) for one in amounts)
        if self._case and not (is_fine and len(amounts) <= curves.FEW_POINTS):
            found = {one.value: one for one in points if one.value == own or not scale.is_amount(one.value)}
            new = curves.own_curve(self._case, feature, scale, [(one.value, one) for one in amounts])
            found = {value: updated(points[0], {**dict(one), "value": value}) for value, one in new.items()} | found
        else:
            found = {one.value: one for one in points if one.value == own or scale.is_round(one.value)}
            self.lost_points |= not is_fine
        return self._points(found.values(), scale)

    def _average(self, feature: str, points: list[Any], outcome: str | None) -> list[Any]:
        scale = self._scale(feature)
        found = [one for one in points if scale.is_round(one.value)]
        if len(found) < len(points) and self._has_model:
            new = curves.average_curve(self._setting.decider, feature, scale, [one.value for one in points], outcome)
            found = [updated(points[0], {"value": value, "score": score}) for value, score in new.items()]
        else:
            self.lost_points |= len(found) < len(points)
        return self._points(found, scale)

    def _points(self, points: Iterable[Any], scale: Scale) -> list[Any]:
        """Rising, then any codes, then a gap. Their values are settled, and their scores are yet to be rounded."""
        ordered = sorted(points, key=lambda one: one.value if scale.is_amount(one.value) else math.inf)
        rest = ((one, {**(fields_of(one) or {}), "value": None}) for one in ordered)
        return [updated(one, self._record(fields, None) | {"value": one.value}) for one, fields in rest]

    def _if_typical(self, verdicts: dict[str, Any], reasons: list[Any]) -> dict[str, Any]:
        """What the typical value gives is said of the round one, so it must be true of that."""
        exact = {one["feature"]: one["typical"] for one in self._records if "feature" in one and "typical" in one}
        typical = {one.feature: one.typical for one in reasons}
        found = {
            name: tried(self._case, {name: typical[name]})[0] if self._case and typical[name] != exact[name] else one
            for name, one in verdicts.items()
        }
        return {name: self.shown(one) for name, one in found.items() if one.outcome == verdicts[name].outcome}

    def _aim(self, fields: Fields) -> float:
        """An aim of "100 more" would give away the estimate. What reaches the exact aim also reaches the round one."""
        aim, score = fields["wanted_estimate"], fields["score"]
        if aim in self._typed:
            return float(aim)
        way, decimals = (1 if aim > score else -1), Scores.of(self._setting.wording).decimals(aim)
        return rounded(aim, decimals, lambda one: (way * one > way * score, way * one <= way * aim))

    def _derived(self, feature: str, value: Value) -> Value:
        scale = self._scale(feature)
        if not isinstance(value, int | float) or not scale.is_amount(value):
            return value
        explainer = self._setting.decider.explainer if self._has_model else None
        bounds = explainer.decider.rule_bounds(explainer.space.position(feature)) if explainer else np.empty(0)
        derived = self._setting.wording.spec.features.get(feature)
        # A sum or a ratio of the subject's own values is theirs. What is looked up or fitted comes from other people's.
        is_own = bool(derived and derived.derived and not derived.derived.lookup)
        decimals = figures.decimals_of(value) if is_own else scale.decimals(value) + 1
        return rounded(value, decimals, lambda one: np.sign(one - bounds).tolist())

    @cached_property
    def _features(self) -> set[str]:
        return {*self._setting.version.outline["features"], *self._setting.wording.spec.features}

    @cached_property
    def _known(self) -> dict[tuple[str, Value], Value]:
        """How each value that is the subject's own, or that follows from theirs, is shown wherever it occurs."""

        def under(names: set[str]) -> list[tuple[str, Value]]:
            found = (one[name] for one in self._records for name in names if isinstance(one.get(name), dict))
            return [pair for values in found for pair in values.items()]

        reasons = [(one["feature"], one["value"]) for one in self._records if {"value", "importance"} <= one.keys()]
        derived = {pair: self._derived(*pair) for pair in under(DERIVED)}
        own = (*self._inputs.items(), *under(OWN))
        return {pair: pair[1] for pair in reasons} | derived | {pair: pair[1] for pair in own}

    @cached_property
    def _scores(self) -> Scores:
        scores = Scores.of(self._setting.wording)
        if self._has_model and not scores.classes and any("score_of" in one for one in self._records):
            scores = replace(scores, spread=float(np.ptp(self._setting.decider.explainer.reference.scores)))
        # Beside the spec's, there may be an earlier version's, the model's own, or one that was asked about.
        lines = [one["at_least"] for one in self._records if isinstance(one.get("at_least"), float)]
        lines += [floor for one in self._records for floor in (one.get("bands") or {}).values()]
        aims = [self._aim(one) for one in self._records if one.get("wanted_estimate") is not None]
        return scores.beside(*lines, *aims)
