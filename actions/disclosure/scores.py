"""Scores and estimates, as a subject is given them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from actions.disclosure.digits import MOST_DECIMALS, NOISE, rounded, significant, whole_percent
from actions.spec.wording import Wording


@dataclass(frozen=True)
class Scores:
    classes: int
    """How many the model has; a regressor has none."""
    lines: frozenset[float]
    """Cutoffs and the edges of bands, which no score crosses in being rounded."""
    spread: float = 0.0
    """The range of a regressor's estimates, if it is known."""

    @classmethod
    def of(cls, wording: Wording) -> "Scores":
        cutoff, bands = wording.spec.cutoff, wording.spec.bands
        lines = bands.at_least.values() if bands else [cutoff.at_least] if cutoff else []
        return cls(len(wording.classes), frozenset(lines))

    def beside(self, *lines: float) -> "Scores":
        return replace(self, lines=self.lines.union(lines))

    def decimals(self, score: float) -> int:
        if self.classes:
            return min(significant(score, 3), MOST_DECIMALS)
        # An estimate such as 101,325, give or take 50, would otherwise seem never to move.
        return max(significant(score, 3 if abs(score) < 1000 else 4), significant(self.spread or score, 2))

    def one(self, score: float) -> float:
        return rounded(score, self.decimals(score), self._side, whole_percent if self.classes else lambda _: None)

    def each(self, scores: Mapping[str, float], outcome: str | None) -> dict[str, float]:
        """The classes' scores, of which none draws level with the one that beat it."""
        shown = {name: self.one(score) for name, score in scores.items()}
        best = outcome if outcome is not None and outcome in scores else max(scores, key=scores.__getitem__, default="")
        for name, score in scores.items():
            if score < scores[best] and shown[name] >= shown[best] != 0:
                shown[name] = round(shown[best] - 10 ** -self.decimals(score), self.decimals(score))
        return shown

    def margin(self, margin: float, score: float) -> float:
        """No finer than the score, whose other digits it would give away."""
        return rounded(margin, self.decimals(score), lambda one: (one > NOISE, one < -NOISE))

    def _side(self, score: float) -> list[bool]:
        # Of two chances, each tells the other, and the likelier wins where there is no cutoff.
        seen, lines = ((score, 1 - score), self.lines or {0.5}) if self.classes == 2 else ((score,), self.lines)
        return [one >= line - NOISE * max(abs(line), 1) for one in seen for line in lines]
