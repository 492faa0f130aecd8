"""The library's front door."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from propcache.api import cached_property

from ciu_core.assembly import as_table, build_decider
from ciu_core.budget import most_for_the_whole
from ciu_core.case import Case, Decider
from ciu_core.concepts import resolve
from ciu_core.contributions.walks import Walks
from ciu_core.counterfactuals import Limit, Option, Options, Span
from ciu_core.counterfactuals.effort import Efforts
from ciu_core.counterfactuals.ladders import MOST_RUNGS, build_ladders
from ciu_core.counterfactuals.paring import pare
from ciu_core.counterfactuals.search import Search
from ciu_core.counterfactuals.spans import holding_span
from ciu_core.counterfactuals.target import Target
from ciu_core.curves import trace
from ciu_core.derived import Derived
from ciu_core.errors import InputError
from ciu_core.explanation import Contrast, Explanation
from ciu_core.judging import scaled, score_column, speaks_for
from ciu_core.models import adapt
from ciu_core.probes import Prober, every_value
from ciu_core.reference import SCORED_ROWS
from ciu_core.rule import Bands, Cutoff, HardRule, Result, Rule
from ciu_core.space import Row
from ciu_core.survey import Survey
from ciu_core.values import Floats, Value

# `explain_many` gives the model about this many numbers at a time.
CELLS_IN_A_BATCH = 1_000_000


class Explainer:
    """Explains a model's decisions against reference data, usually the table that it was trained on.

    >>> explainer = Explainer(model, X, concepts={"size": ["height", "width"]})
    >>> explainer.explain(X.iloc[[0]], outcome="yes").to_frame()

    `outcomes` names the scores of a model that does not; `cutoff` and `rules` are the decision rule; `limits` bound the
    counterfactuals; `one_hot` overrides which columns are taken for one feature; `special` lists codes that are no
    amounts. For a heavy model, `most_probes` is about the most rows that one step gives it, and `most_scored` the most
    reference rows that it scores; with `lazy`, a `Model` that has its reading is not run until it must be. An explainer
    keeps nothing of a case between calls, so threads can share one.
    """

    def __init__(
        self,
        model: Any,
        data: Any,
        *,
        concepts: Mapping[str, Sequence[str]] | None = None,
        outcomes: Sequence[Any] = (),
        cutoff: Cutoff | Bands | None = None,
        rules: Sequence[HardRule] = (),
        derived: Mapping[str, Derived] | None = None,
        limits: Mapping[str, Limit] | None = None,
        one_hot: Mapping[str, Sequence[str]] | None = None,
        special: Mapping[str, Collection[float]] | None = None,
        most_probes: int | None = None,
        most_scored: int = SCORED_ROWS,
        lazy: bool = False,
    ) -> None:
        model, table = adapt(model, list(outcomes)), as_table(data)
        decider = build_decider(
            model, table, cutoff, rules, derived or {}, one_hot, special or {}, most_probes, most_scored
        )
        if not lazy:
            # A broken model should fail here.
            _ = decider.reference.scores
        self.most_scored = most_scored
        self.decider = decider
        self.model, self.rule, self.space, self.reference = (
            decider.model,
            decider.rule,
            decider.space,
            decider.reference,
        )
        self.concepts = resolve(concepts or {}, self.space)
        self.derived = dict(derived or {})
        self.limits = dict(limits or {})
        for name, limit in self.limits.items():
            limit.check(self.space[name])

    @cached_property
    def _prober(self) -> Prober:
        return Prober(self.decider)

    @cached_property
    def walks(self) -> Walks | None:
        """What every case's contributions have in common; none if `most_probes` is too few for them."""
        return Walks.of(self.decider)

    @cached_property
    def is_thinned(self) -> bool:
        """Whether the decider as a whole is studied on fewer rows than it would be with no budget.

        A survey and a search for counterfactuals have their own `is_thinned`.
        """
        most, scored = self.decider.most_probes, len(self.reference.scored_rows)
        if scored < min(len(self.reference.rows), SCORED_ROWS):
            return True
        values = [MOST_RUNGS if (every := every_value(one)) is None else len(every) for one in self.space.features]
        return most is not None and most < most_for_the_whole(values, scored)

    def _encode(self, rows: Sequence[Mapping[str, Value]]) -> tuple[Decider, Floats]:
        return self.encode({name: [row[name] for row in rows] for name in self.space.names})

    def encode(self, columns: Mapping[str, Sequence[Value]]) -> tuple[Decider, Floats]:
        """Columns of values in their features' own types, as a matrix, with the decider that can score it."""
        space, matrix = self.space.encode_columns(columns)
        return (self.decider if space is self.space else replace(self.decider, space=space)), matrix

    def _case(self, row: Row, *changes: Mapping[str, Any]) -> tuple[Case, Floats]:
        """The case, and a copy of its row for each set of changes."""
        inputs = self.space.read(row)
        changed = [{**inputs, **{name: self.space[name].read(value) for name, value in one.items()}} for one in changes]
        decider, matrix = self._encode([inputs, *changed])
        return Case(decider, matrix[0]), matrix[1:]

    def decide(self, rows: Sequence[Row]) -> list[Result]:
        """Run the whole decision rule on each row.

        >>> explainer.decide([{"height": 2.0, "width": 1.5}])[0].outcome
        """
        decider, matrix = self._encode([self.space.read(row) for row in rows])
        return decider.results(matrix)

    def decide_on(self, row: Row, scored: Result) -> Result:
        """Run this decision rule on the scores that another model, with the same classes, gave the row."""
        case, _ = self._case(row)
        scores = [scored.scores[name] for name in self.rule.classes] or [scored.estimate or 0.0]
        return case.results(case.x[None], np.array([scores]))[0]

    def what_if(self, row: Row, *changes: Mapping[str, Any]) -> list[tuple[dict[str, Value], Result]]:
        """For each set of changes: the derived features that follow them, and the result.

        >>> follows, result = explainer.what_if(row, {"height": 3})[0]
        """
        case, rows = self._case(row, *changes)
        return list(zip(_following(case, rows), case.results(rows), strict=True))

    def follows(self, row: Row, changes: Mapping[str, Any]) -> dict[str, Value]:
        """The derived features that follow some changes. The model is not run, so many rows can share one `decide`.

        >>> explainer.decide([{**row, **changes, **explainer.follows(row, changes)} for row in rows])
        """
        return _following(*self._case(row, changes))[0]

    def survey(self, row: Row) -> Survey:
        """Probe the model around one case. Keep the survey to ask several things about the case for the price of one.

        >>> survey = explainer.survey(row)
        >>> survey.explain("yes"), survey.curve("height")
        """
        return self.surveys([row])[0]

    def surveys(self, rows: Sequence[Row]) -> list[Survey]:
        """Those of a few cases, which share calls of the model."""
        inputs = [self.space.read(row) for row in rows]
        decider, matrix = self._encode(inputs)
        cases = [Case(decider, x) for x in matrix]
        traced = trace(cases, [self._prober.around(x) for x in matrix], self._prober)
        return [Survey(*parts, self.concepts, lambda: self.walks) for parts in zip(cases, inputs, traced, strict=True)]

    def explain(self, row: Row, outcome: Any = None) -> Explanation:
        """Importance, utility and influence of each feature and concept, for `outcome` or else the one decided.

        >>> explainer.explain(row, outcome="yes")["height"].importance
        """
        return self.survey(row).explain(outcome)

    def contributions(self, row: Row, outcome: Any = None) -> "pd.Series[float]":
        """Each feature's Shapley value, on the scale of its influence. They add up to the distance from the mean score.

        >>> explainer.contributions(row, outcome="yes").sort_values()

        A derived feature moves with its sources, and they get its share.
        """
        if self.model.probabilistic and self.walks:
            case = self._case(row)[0]
            pushes = self.walks.pushes(case)
            name = case.results(case.x[None], pushes.own[None])[0].outcome_by_score if outcome is None else outcome
            name, decider = self.rule.name(name), case.decider
            found = scaled(pushes.features[:, score_column(decider, name)], 1, 1, rises=speaks_for(decider, name))
        else:
            # The whole range of any other output depends on the case's probes.
            joint = self.survey(row).explain(outcome, jointly=True, unmasked=False)
            found = np.array([0.0 if name in self.derived else joint[name].push for name in self.space.names])
        return pd.Series(found, self.space.names, name="contribution")

    def explain_many(self, table: pd.DataFrame | NDArray[Any], outcome: Any = None) -> Iterator[Explanation]:
        """Each row's explanation in turn. Rows share calls of the model, and memory does not grow with the table.

        >>> influences = pd.DataFrame(one.influences for one in explainer.explain_many(X, outcome="yes"))
        """
        frame, start, size = as_table(table), 0, 1
        while start < len(frame):
            part = slice(start, start + size)
            rows: Any = table[part] if isinstance(table, np.ndarray) else frame.iloc[part].to_dict("records")
            surveys = self.surveys(rows)
            yield from (survey.explain(outcome) for survey in surveys)
            start += size
            size = max(CELLS_IN_A_BATCH // (max(len(one.curves.scores) for one in surveys) * len(self.space.names)), 1)
            size = min(size, 256)

    def contrast(self, row: Row, outcome: Any, foil: Any) -> Contrast:
        """Why `outcome` rather than `foil`.

        >>> explainer.contrast(row, "no", "yes").leads
        """
        return self.survey(row).contrast(outcome, foil)

    def needed_changes(self, row: Row, changes: Mapping[str, Any]) -> list[str]:
        """Of some changes, a set that gives the outcome which they all give, with none to spare.

        >>> explainer.needed_changes(declined_today, approved_last_year)
        """
        case, rows = self._case(row, changes)
        target = Target(case, self.rule.position(case.results(rows)[0].outcome))
        return list(case.decider.space.changes(pare(target, rows)[0], case.x))

    def counterfactuals(
        self,
        row: Row,
        outcome: Any = None,
        *,
        fixed: Collection[str] = (),
        only: Collection[str] | None = None,
        limits: Mapping[str, Limit] | None = None,
        at_least: float | None = None,
        at_most: float | None = None,
        count: int = 3,
        gentlest: bool = False,
    ) -> Options:
        """Up to `count` ways to get `outcome`, or else any other outcome: fewest changes first, then nearest.

        >>> explainer.counterfactuals(row, outcome="yes", fixed=["age"])[0].changes

        `fixed` and `only` name features or concepts. For a regressor, give `at_least` or `at_most`. A row that already
        has the outcome gets one option, with no changes. With `gentlest`, the result also has the way whose hardest
        step is least, under that name.
        """
        case, _ = self._case(row)
        search = self._search(self._target(case, outcome, at_least, at_most), fixed, only, limits)
        options = search.run(count, gentlest=gentlest)
        if at_least is not None or at_most is not None:
            options[:] = [replace(one, result=self.decide_on(row, one.result)) for one in options]
            if options.gentlest:
                options.gentlest = replace(options.gentlest, result=self.decide_on(row, options.gentlest.result))
        return options

    def improvements(
        self,
        row: Row,
        outcome: Any,
        *,
        fixed: Collection[str] = (),
        limits: Mapping[str, Limit] | None = None,
        count: int = 3,
    ) -> list[Option]:
        """For a row that has `outcome`: the modest single changes that would make it surest. It takes one model call.

        >>> [one.changes for one in explainer.improvements(row, "yes")]
        """
        return self._search(self._target(self._case(row)[0], outcome), fixed, None, limits).improvements(count)

    def _search(
        self, target: Target, fixed: Collection[str], only: Collection[str] | None, limits: Mapping[str, Limit] | None
    ) -> Search:
        case = target.case
        for name, limit in (limits or {}).items():
            limit.check(self.space[name])
        bounds = {self.space.position(name): limit for name, limit in {**self.limits, **(limits or {})}.items()}
        never = [
            name for given in (self.limits, limits or {}) for name, limit in given.items() if limit.change == "never"
        ]
        held = self._positions(fixed) | self._positions(never)
        for derivation in reversed(self.decider.derivations):
            held |= set(derivation.sources) if derivation.position in held else set()
        free = set(range(len(case.x))) if only is None else self._positions(only)
        for derivation in reversed(self.decider.derivations):
            free |= set(derivation.sources) if derivation.position in free else set()
        followers = {derivation.position for derivation in self.decider.derivations}
        ranges = {
            p: bounds[p].bounds(self.space.amounts(case.x)[p], -math.inf, math.inf) for p in followers & set(bounds)
        }
        target = replace(target, bounds=ranges)
        ladders = build_ladders(case, self._prober, bounds, free - held - followers, target.budget)
        return Search(target, ladders, Efforts(case, bounds))

    def threshold(self, row: Row, feature: str, outcome: Any = None) -> Value:
        """The nearest value of one feature that gives `outcome`, within its limits; None if there is none.

        >>> explainer.threshold(row, "loan_amount", outcome="yes")
        """
        options = self.counterfactuals(row, outcome, only=[feature], count=1)
        return {**self.space.read(row), **options[0].changes, **options[0].follows}[feature] if options else None

    def holds(self, row: Row, feature: str, limit: Limit | None = None, *, outcome: str | None = None) -> Span:
        """How far one feature can move, either way, with the outcome unchanged. Giving that saves a model call.

        >>> span = explainer.holds(row, "income")
        >>> span.low, span.high
        """
        case, position = self._case(row)[0], self.space.position(feature)
        limit = Limit(step=(limit or self.limits.get(feature, Limit())).step)
        away = self._target(case) if outcome is None else Target(case, self.rule.position(outcome), away=True)
        ladders = build_ladders(case, self._prober, {position: limit}, [position], away.budget)
        return holding_span(away, position, next(iter(ladders), None))

    def _target(
        self, case: Case, outcome: Any = None, at_least: float | None = None, at_most: float | None = None
    ) -> Target:
        if at_least is not None or at_most is not None:
            if self.rule.classes or outcome is not None:
                raise InputError("at_least and at_most are for a regressor's estimate, and go in place of an outcome")
            if at_least is not None and at_most is not None and at_least > at_most:
                raise InputError(f"expected at_least to be no more than at_most, got {at_least} and {at_most}")
            floors = {"within": -1e300 if at_least is None else at_least}
            floors |= {} if at_most is None else {"above": at_most + 1e-9 * abs(at_most) + np.finfo(float).tiny}
            rule = Rule((), bands=Bands(floors, "below"))
            return Target(Case(replace(case.decider, rule=rule), case.x), rule.position("within"))
        if not self.rule.outcomes:
            raise InputError("a regressor has no outcomes; give at_least or at_most, or a cutoff of Bands")
        if outcome is None:
            return Target(case, self.rule.position(case.results(case.x[None])[0].outcome), away=True)
        return Target(case, self.rule.position(outcome))

    def _positions(self, names: Collection[str]) -> set[int]:
        names = [names] if isinstance(names, str) else names
        return {
            p
            for name in names
            for p in (self.concepts[name].positions if name in self.concepts else [self.space.position(name)])
        }


def _following(case: Case, rows: Floats) -> list[dict[str, Value]]:
    if case.divides_by_zero(rows).any():
        raise InputError("changes: a derived feature would be divided by zero")
    return [case.decider.space.changes(after, before) for after, before in zip(case.follow(rows), rows, strict=True)]
