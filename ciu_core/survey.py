"""All that was probed around one case. Every explanation of the case is read from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from propcache.api import cached_property

from ciu_core.case import Case
from ciu_core.concepts import Concept, Extent, most_rows, search
from ciu_core.contributions.masking import each_enough, unmask
from ciu_core.contributions.walks import Pushes, Walks
from ciu_core.counterfactuals.paring import pare
from ciu_core.counterfactuals.target import Target
from ciu_core.curves import Curves
from ciu_core.explanation import Attribution, Contrast, Explanation, measure, ranked
from ciu_core.judging import scaled, score_column, speaks_for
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
    walks: Callable[[], Walks | None]
    """They are laid out only when contributions are first wanted."""
    _joint: dict[tuple[str | None, bool], Explanation] = field(default_factory=dict)
    _extents: dict[int, dict[str, Extent]] = field(default_factory=dict)

    @cached_property
    def result(self) -> Result:
        return self.case.results(self.case.x[None], self.curves.own[None])[0]

    @property
    def is_thinned(self) -> bool:
        """Whether `most_probes` left this case's explanations with fewer probes than they would have had."""
        decider = self.case.decider
        is_short = decider.most_probes is not None and decider.most_probes < most_rows(self.concepts, decider.space)
        is_short |= decider.most_probes is not None and ((walks := self.walks()) is None or walks.is_thinned)
        return self.curves.is_thinned or is_short

    def explain(self, outcome: Any = None, *, jointly: bool = False, unmasked: bool = True) -> Explanation:
        """CIU for `outcome`; by default, for the one that the scores give.

        `jointly` adds contributions and ranks by them, and then what is masked is `unmasked`. Each takes a model call.
        """
        decider = self.case.decider
        name = self.result.outcome_by_score if outcome is None else decider.rule.name(outcome)
        rises = speaks_for(decider, name)
        return self._jointly(name, rises, unmasked=unmasked) if jointly else self._explain(name, rises)[0]

    def contrast(self, outcome: Any, foil: Any, *, jointly: bool = False) -> Contrast:
        rule = self.case.decider.rule
        outcome, foil = rule.name(outcome), rule.name(foil)
        # Of two bands, one is reached from the other by a rising score. A class is always favoured by its own.
        is_higher = rule.position(outcome) < rule.position(foil)
        sides = (outcome, is_higher or not rule.bands), (foil, not is_higher or not rule.bands)
        return Contrast(*(self._jointly(*side) if jointly else self._explain(*side)[0] for side in sides))

    @cached_property
    def _pushes(self) -> Pushes | None:
        walks, derivations = self.walks(), self.case.decider.derivations
        wholes: dict[str, tuple[int, ...]] = {one.feature.name: (one.position,) for one in derivations}
        wholes |= {name: one.positions for name, one in self.concepts.items()}
        return walks.pushes(self.case, wholes) if walks else None

    def _jointly(self, outcome: str | None, rises: bool, *, unmasked: bool = True) -> Explanation:
        if (outcome, rises) in self._joint:
            return self._joint[outcome, rises]
        (alone, whole), pushes = self._explain(outcome, rises), self._pushes
        column, found = score_column(self.case.decider, outcome), {}
        if pushes:
            every = np.vstack([pushes.features, *pushes.wholes.values()])[:, column]
            names = (*self.case.decider.space.names, *pushes.wholes)
            found = dict(zip(names, scaled(every, alone.score, whole, rises=rises).tolist(), strict=True))
        features, concepts = (
            ranked([one._replace(contribution=found.get(one.name, one.influence)) for one in some])
            for some in (alone.features, alone.concepts)
        )
        joint = replace(alone, features=features, concepts=concepts)
        if not unmasked:
            return joint
        masked = unmask(self.case, joint, column, whole, rises=rises)
        joint = replace(joint, features=tuple(one._replace(masking=masked.get(one.name)) for one in features))
        return self._joint.setdefault((outcome, rises), joint)

    @cached_property
    def sufficient(self) -> list[str]:
        """Two or more reasons of which each would have given the outcome, had the others been typical. Or none."""
        outcome = self.result.outcome_by_score
        if outcome is None or self.result.rule:
            return []
        found = each_enough(self.case, self.explain(outcome, jointly=True, unmasked=False), outcome)
        return [] if set(found) & set(self.tipping_features) else found

    def _explain(self, outcome: str | None, rises: bool) -> tuple[Explanation, float]:
        """And the output's whole range."""
        decider = self.case.decider
        column = score_column(decider, outcome)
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
        return Explanation(outcome, y, ranked(features), ranked(concepts)), float(whole)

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
