"""Which of a decision's scores is quoted, and what it is held against."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from actions.explaining.facts import Decided, Verdict
from actions.kinds.what_if import OtherCutoff
from actions.phrasing.voice import Voice
from ciu_core import Cutoff

HALF_A_POINT = 0.005
EVENS = 0.5


@dataclass(frozen=True)
class Quote:
    outcome: str | None
    score: float
    line: float | None
    """The score is shown with digits enough to tell on which side of this it lies."""


def quote(verdict: Verdict, cutoff: Cutoff | None, say: Voice) -> Quote:
    """The score that the decision turns on."""
    outcome = verdict.quoted_beside(cutoff)
    if outcome is None or say.decider.spec.bands:
        return Quote(outcome, verdict.score, say.nearest_band(verdict.score))
    evens = EVENS if say.is_chance and len(verdict.scores) == 2 else None
    return Quote(outcome, verdict.scores[outcome], cutoff.at_least if cutoff else evens)


def beside_outcome(verdict: Verdict, cutoff: Cutoff | None, say: Voice) -> Quote:
    """The score that goes in brackets after an outcome.

    Of two outcomes it is always the same one's, to compare with the case's. Of more, it is the winner's.
    """
    scores, has_sides = verdict.scores, bool(say.decider.favourable)
    if not cutoff:
        judged = say.case.judged if len(scores) == 2 and not has_sides and say.case else None
        if judged is not None and judged in scores and not say.decider.spec.bands:
            return Quote(judged, scores[judged], EVENS if say.is_chance else None)
        if (len(scores) > 2 or not has_sides) and verdict.outcome is not None and verdict.outcome in scores:
            return Quote(verdict.outcome, scores[verdict.outcome], None)
    return quote(verdict, cutoff, say)


def before(verdict: Verdict, decision: Decided, say: Voice) -> Quote | None:
    """The decision's own figure for the score that is quoted beside a changed case, if the two can be compared."""
    if verdict.rule or decision.rule or verdict.outcome is None or not say.is_graded:
        return None
    new = beside_outcome(verdict, decision.cutoff, say)
    return Quote(new.outcome, decision.scores.get(new.outcome or "", decision.score), new.line)


def rival(decision: Decided) -> str | None:
    """The outcome that the quoted one beat, or was beaten by."""
    others = sorted((name for name in decision.scores if name != decision.quoted), key=lambda n: -decision.scores[n])
    return None if not others else others[0] if decision.quoted == decision.outcome else decision.outcome


def midway(verdict: Verdict, one: str, other: str) -> float:
    """As the line for two scores, it gives them digits enough to differ."""
    return (verdict.scores[one] + verdict.scores[other]) / 2


def downwards(floors: Mapping[str, float] | None) -> list[tuple[str, float]]:
    """Each band and its lowest score, from the top."""
    return sorted((floors or {}).items(), key=lambda band: -band[1])


def by_model(decision: Decided) -> Verdict:
    """What the model makes of a decision, whatever was decided."""
    return decision.model_copy(update={"outcome": decision.model_outcome})


def tried_cutoff(facts: OtherCutoff) -> Cutoff | None:
    return facts.decision.cutoff and Cutoff(facts.decision.cutoff.outcome, facts.at_least)


def are_alike(other: Decided, decision: Decided, outcomes: Collection[str]) -> bool:
    """Whether another decision's score, perhaps from another version, can be put in the terms of this one's."""
    if other.outcome is None:
        return decision.outcome is None
    return other.scores.keys() == decision.scores.keys() and other.outcome in outcomes
