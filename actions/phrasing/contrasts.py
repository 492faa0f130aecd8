"""What is told of the difference between two outcomes, or between two decisions."""

from actions.explaining.comparison import Change, Comparison
from actions.explaining.facts import Reason
from actions.kinds.why_not import WhyNot
from actions.phrasing.voice import Voice


def against_foil(facts: WhyNot, say: Voice) -> list[tuple[Reason, str | None]]:
    """Each reason, with the outcome that its utility refers to.

    With more than two outcomes, a feature may do more to lift the winner than to hold back the foil.
    """
    has_several = len(facts.scores) > 2 or bool(facts.bands and not say.decider.favourable)

    def holds_back(reason: Reason) -> bool:
        return reason.push < 0 and (not reason.neutral if say.is_agent else has_several)

    return [
        (for_foil, facts.foil) if holds_back(for_foil) else (reason, facts.judged)
        for reason, for_foil in zip(facts.reasons, facts.foil_reasons, strict=False)
    ]


def decisive(comparison: Comparison) -> list[Change]:
    """The changes that each made the difference alone."""
    return [one for one in comparison.changes if one.decisive]


def deciding(comparison: Comparison) -> list[Change]:
    """Those, or else the changes that made it together."""
    return decisive(comparison) or [one for one in comparison.changes if one.feature in comparison.together]
