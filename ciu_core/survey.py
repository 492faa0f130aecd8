"""All that was probed around one case. Every explanation of the case is read from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ciu_core.case import Case
from ciu_core.combination import differs, pare
from ciu_core.concepts import Concept, Extent, search
from ciu_core.curves import Curve
from ciu_core.explanation import Attribution, Contrast, Explanation
from ciu_core.features import Floats, Value
from ciu_core.reference import Reference
from ciu_core.rule import Result

# How many reference rows with another outcome are tried as the far end of a combination.
ANCHORS = 4


@dataclass(frozen=True)
class Survey:
    case: Case
    inputs: dict[str, Value]
    scores: Floats
    curves: list[Curve]
    concepts: Mapping[str, Concept]
    reference: Reference

    @cached_property
    def result(self) -> Result:
        return self.case.rule.results(self.scores[None])[0]

    @cached_property
    def _concept_extents(self) -> dict[str, Extent]:
        return search(self.case, self.concepts, self.curves, self.reference.sample)

    def explain(self, outcome: Any = None, *, concepts: bool = True) -> Explanation:
        """CIU for `outcome`, by default the one decided. Leaving out the concepts saves their search."""
        rule = self.case.rule
        outcome = self.result.outcome if outcome is None else outcome
        k = 0 if outcome is None else rule.position(outcome)
        y = float(self.scores[k])
        spans = [(float(c.scores[:, k].min()), float(c.scores[:, k].max()), float(c.mean[k])) for c in self.curves]
        names = list(self.inputs)
        if concepts or not self.case.model.probabilistic:
            spans += [(float(e.low[k]), float(e.high[k]), float(e.mean[k])) for e in self._concept_extents.values()]
            names += self._concept_extents
        whole_range = 1.0
        if not self.case.model.probabilistic:
            ends = [self.reference.scores[:, k].min(), self.reference.scores[:, k].max(), *np.array(spans)[:, :2].flat]
            whole_range = float(np.ptp(ends))
        ranked = sorted(
            (
                Attribution.measure(
                    name,
                    self.inputs.get(name),
                    y=y,
                    ymin=ymin,
                    ymax=ymax,
                    ymean=ymean,
                    whole_range=whole_range,
                    members=self.concepts[name].members if name in self.concepts else (),
                )
                for name, (ymin, ymax, ymean) in zip(names, spans, strict=True)
            ),
            key=lambda one: -abs(one.influence),
        )
        return Explanation(
            rule.outcomes[k] if rule.outcomes else None,
            y,
            tuple(one for one in ranked if not one.members),
            tuple(one for one in ranked if one.members),
        )

    def contrast(self, outcome: Any, foil: Any) -> Contrast:
        return Contrast(self.explain(outcome, concepts=False), self.explain(foil, concepts=False))

    def curve(self, name: str) -> list[tuple[Value, Result]]:
        """The result at each probed value of one feature, in rising order and with a gap last."""
        position = self.case.space.position(name)
        curve, feature = self.curves[position], self.case.space.features[position]
        values, rows = np.unique(curve.values, return_index=True)
        return list(zip(map(feature.decode, values.tolist()), self.case.rule.results(curve.scores[rows]), strict=True))

    @cached_property
    def tipping_features(self) -> list[str]:
        """The features of which another value, on its own, changes the outcome. Blanking one does not count."""
        decided = self.case.rule.decide(self.scores[None])[0]
        return [
            name
            for name, curve in zip(self.inputs, self.curves, strict=True)
            if ((self.case.rule.decide(curve.scores) != decided) & ~np.isnan(curve.values)).any()
        ]

    @cached_property
    def combination(self) -> list[str]:
        """Features that together change the outcome, with none to spare. Empty if the search finds none."""
        x, rule = self.case.x, self.case.rule
        decided = rule.decide(self.scores[None])[0]

        def judge(rows: Floats) -> tuple[NDArray[np.bool_], Floats]:
            outcomes, scores = self.case.decide(rows)
            return outcomes != decided, -scores[:, decided]

        worst = [c.values[np.where(np.isnan(c.values), np.inf, c.scores[:, decided]).argmin()] for c in self.curves]
        others = np.flatnonzero(rule.decide(self.reference.scores) != decided)
        clearest = others[np.argsort(self.reference.scores[others, decided], kind="stable")[:ANCHORS]]
        ends = np.vstack([worst, self.reference.scored_rows[clearest]])
        ends = np.where(np.isnan(ends), x, ends)
        changes = differs(pare(x, ends[judge(ends)[0]], judge), x)
        fewest = changes[changes.sum(axis=1).argmin()] if len(changes) else np.zeros(len(x), dtype=bool)
        return [name for name, changed in zip(self.inputs, fewest, strict=True) if changed]
