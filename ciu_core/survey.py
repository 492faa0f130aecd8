"""All that was probed around one case. Every explanation of the case is read from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from propcache.api import cached_property

from ciu_core.case import Case
from ciu_core.concepts import Concept, Extent, most_rows, search
from ciu_core.counterfactuals.paring import pare
from ciu_core.counterfactuals.target import Target
from ciu_core.curves import Curves
from ciu_core.errors import InputError
from ciu_core.explanation import Attribution, Contrast, Explanation, measure, ranked
from ciu_core.rule import Result
from ciu_core.space import differs
from ciu_core.values import Value

# How many reference rows with another outcome are tried as the far end of a combination.
ANCHORS = 4


@dataclass(frozen=True)
class Survey:
    case: Case
    inputs: dict[str, Value]
    curves: Curves
    concepts: Mapping[str, Concept]
    _extents: dict[int, dict[str, Extent]] = field(default_factory=dict)

    @cached_property
    def result(self) -> Result:
        return self.case.results(self.case.x[None], self.curves.own[None])[0]

    @property
    def is_thinned(self) -> bool:
        """Whether `most_probes` left this case's explanations with fewer probes than they would have had."""
        decider = self.case.decider
        is_short = decider.most_probes is not None and decider.most_probes < most_rows(self.concepts, decider.space)
        return self.curves.is_thinned or is_short

    def explain(self, outcome: Any = None) -> Explanation:
        """CIU for `outcome`; by default, for the one that the scores give."""
        rule = self.case.decider.rule
        name = self.result.outcome_by_score if outcome is None else rule.name(outcome)
        return self._explain(name, self._rises(name))

    def contrast(self, outcome: Any, foil: Any) -> Contrast:
        rule = self.case.decider.rule
        outcome, foil = rule.name(outcome), rule.name(foil)
        # Of two bands, one is reached from the other by a rising score. A class is always favoured by its own.
        is_higher = rule.position(outcome) < rule.position(foil)
        return Contrast(
            self._explain(outcome, is_higher or not rule.bands), self._explain(foil, not is_higher or not rule.bands)
        )

    def _rises(self, outcome: str | None) -> bool:
        """Whether a higher score speaks for the outcome. For a middle band, that is seen from the average case."""
        decider = self.case.decider
        if not decider.rule.bands or outcome not in decider.rule.bands.floors:
            return True
        floor, ceiling = decider.rule.bands.edges(outcome)
        return bool((floor + ceiling) / 2 >= decider.reference.scores[:, decider.rule.band_column].mean())

    def _explain(self, outcome: str | None, rises: bool) -> Explanation:
        decider, rule = self.case.decider, self.case.decider.rule
        if outcome is not None and outcome not in rule.scored_outcomes:
            raise InputError(f"only a hard rule gives {outcome!r}, so it has no score to explain")
        column = rule.band_column if rule.bands or outcome is None else rule.position(outcome)
        if column not in self._extents:
            self._extents[column] = search(self.case, self.concepts, self.curves, column)
        extents = self._extents[column]
        low, high, mean = self.curves.extents(column)
        if extents:
            low, high, mean = np.concatenate([[low, high, mean], np.array(list(extents.values())).T], axis=1)
        known = decider.reference.scores[:, column]
        whole = 1.0 if decider.model.probabilistic else max(known.max(), high.max()) - min(known.min(), low.min())
        y = float(self.curves.own[column])
        figures = measure(y, low, high, mean, whole, rises=rises)
        features = [
            Attribution(name, value, *next(figures), exact=exact)
            for (name, value), exact in zip(self.inputs.items(), self.curves.exact.tolist(), strict=True)
        ]
        concepts = [Attribution(name, None, *next(figures), members=self.concepts[name].members) for name in extents]
        return Explanation(outcome, y, ranked(features), ranked(concepts))

    def curve(self, name: str) -> list[tuple[Value, Result]]:
        """The result at each probed value of one feature and at the case's own: rising, then any codes, then a gap."""
        case = self.case
        position = case.decider.space.position(name)
        values, scores = self.curves.of(position)
        if len(scores) and self.curves.exact[position] and (low := case.decider.space.lows[position]) < values[0]:
            # Trees that never test a feature have one probe for the whole of its range.
            values, scores = np.append(low, values), np.vstack([scores[:1], scores])
        values, chosen = np.unique(np.append(case.x[position], values), return_index=True)
        order = np.argsort(np.isnan(case.decider.space.features[position].amounts(values)), kind="stable")
        values, chosen = values[order], chosen[order]
        results = case.decider.results(
            case.varied(np.full(len(values), position), values), np.vstack([self.curves.own, scores])[chosen]
        )
        return list(zip(map(case.decider.space.features[position].decode, values.tolist()), results, strict=True))

    @cached_property
    def tipping_features(self) -> list[str]:
        """The features of which another value, on its own, changes the outcome. A gap or a code does not count."""
        rule, space, probes = self.case.decider.rule, self.case.decider.space, self.curves.probes
        if not rule.outcomes:
            return []
        if rule.hard_rules:
            outcomes = rule.decide(space, self.case.varied(probes.positions, probes.values), self.curves.scores)[0]
        else:
            outcomes = rule.by_score(self.curves.scores)
        tips = (outcomes != rule.position(self.result.outcome)) & ~np.isnan(
            space.amounts(probes.values, probes.positions)
        )
        return [space.names[position] for position in np.unique(probes.positions[tips])]

    @cached_property
    def combination(self) -> list[str]:
        """Features that together change the outcome, with none to spare. Empty if the search finds none.

        Unlike advice, this takes no account of what a person can change.
        """
        x, decider = self.case.x, self.case.decider
        away = Target(self.case, decider.rule.position(self.result.outcome), away=True)
        worst = [
            values[np.where(np.isnan(one.amounts(values)), np.inf, decider.rule.margin(scores, away.outcome)).argmin()]
            for one, (values, scores) in zip(decider.space.features, map(self.curves.of, range(len(x))), strict=True)
        ]
        clearest = np.argsort(decider.rule.margin(decider.reference.scores, away.outcome), kind="stable")[:ANCHORS]
        ends = np.vstack([worst, decider.reference.scored_rows[clearest]])
        ends = np.where(np.isnan(decider.space.amounts(ends)), x, ends)
        pared = pare(away, ends[away.judge(ends).reached])
        return list(decider.space.changes(pared[differs(pared, x).sum(axis=1).argmin()], x)) if len(pared) else []
