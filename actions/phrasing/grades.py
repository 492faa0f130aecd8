"""Which of a few grades a figure falls in. The templates have a phrase for each."""

import math
from dataclasses import dataclass
from typing import Literal

from actions.explaining.facts import Reason
from actions.explaining.reasons.findings import Finding
from actions.kinds.overall import Overall

Importance = Literal["high", "medium", "low", "slight", "none"]

# Disclosure keeps a rounded figure within its twentieth, so importance is graded at twentieths.
HIGH, MEDIUM, LOW = 0.35, 0.15, 0.05
FAR_FROM_AVERAGE, OFF_AVERAGE = 0.35, 0.12
UNUSUAL, SOMEWHAT_UNUSUAL = 0.95, 0.75
STRONG_INTERACTION, FEW = 0.4, 0.2


@dataclass(frozen=True)
class Push:
    direction: Literal["up", "down"] | None
    distance: int
    """How far the utility is from that of the reference data: 0, 1 or 2."""
    force: int
    """The same, but no more than the importance allows: a detail that matters little cannot push hard."""


def importance(figure: float) -> Importance:
    if figure >= MEDIUM:
        return "high" if figure >= HIGH else "medium"
    return "low" if figure >= LOW else "slight" if figure > 0 else "none"


def hundredths(figure: float) -> float:
    """Rounded down, so that an importance is never shown as the figure at which the next grade starts."""
    return math.floor(100 * (figure + 1e-9)) / 100


def push(reason: Reason) -> Push:
    """The contribution gives the side. Utility, against that of the reference data and never 0.5, says how far."""
    if reason.neutral or not reason.push:
        return Push(None, 0, 0)
    seen = reason.unmasked or reason
    lift = ((seen.utility or 0.0) - (seen.reference_utility or 0.0)) * math.copysign(1, reason.push)
    distance = (lift >= OFF_AVERAGE) + (lift >= FAR_FROM_AVERAGE)
    # No value that moved the result far is only slightly off, whatever its curve shows here.
    distance = max(distance, int(abs(reason.push) >= LOW))
    weight = max(seen.importance, abs(reason.push))
    # Nor is the worst value of a detail that can do little very bad.
    distance = min(distance, 1 + (weight >= LOW))
    return Push("up" if reason.push > 0 else "down", distance, min(distance, (weight >= LOW) + (weight >= MEDIUM)))


def acts_with_others(reason: Reason) -> bool:
    """It pushed, though it has too little importance for that, or its utility here is on the other side."""
    if reason.neutral or reason.unmasked:
        return False
    return reason.influence * reason.push <= 0 or importance(reason.importance) == "slight" != importance(
        abs(reason.push)
    )


def is_slight(finding: Finding) -> bool:
    """It was no main reason, and could not have been."""
    return finding.part in ("minor", "contrary") and importance((finding.unmasked or finding).importance) == "slight"


def maskers(reasons: list[Reason]) -> list[str]:
    return list(dict.fromkeys(name for one in reasons if one.unmasked for name in one.unmasked.by))


def portion(share: float) -> Literal["none", "few", "some", "half", "most", "all"]:
    if share in (0, 0.5, 1):
        return "none" if share == 0 else "all" if share == 1 else "half"
    return "most" if share > 0.5 else "some" if share >= FEW else "few"


def rarity(more_unusual_than: float) -> Literal["unusual", "somewhat", "usual"]:
    return (
        "unusual" if more_unusual_than >= UNUSUAL else "somewhat" if more_unusual_than >= SOMEWHAT_UNUSUAL else "usual"
    )


def is_strong(interaction: float) -> bool:
    return interaction >= STRONG_INTERACTION


def follow_the_order(facts: Overall) -> bool:
    """Features are listed by contribution, with which their importance need not agree."""
    figures = [one.importance for one in facts.features]
    return figures == sorted(figures, reverse=not facts.least_first)
