"""Which of a few grades a figure falls in. The templates have a phrase for each."""

import math
from dataclasses import dataclass
from typing import Literal

from actions.explaining.facts import Reason
from actions.kinds.overall import Overall

Importance = Literal["high", "medium", "low", "slight", "none"]

# Disclosure keeps a rounded figure within its twentieth, so importance is graded at twentieths.
HIGH, MEDIUM, LOW = 0.35, 0.15, 0.05
FAR_FROM_AVERAGE, OFF_AVERAGE, AT_AVERAGE = 0.35, 0.12, 1e-6
UNUSUAL, SOMEWHAT_UNUSUAL = 0.95, 0.75
STRONG_INTERACTION = 0.4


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
    """Utility is judged against that of the reference data, never against 0.5."""
    if reason.utility is None or reason.reference_utility is None:
        return Push(None, 0, 0)
    lift = reason.utility - reason.reference_utility
    if abs(lift) < AT_AVERAGE or reason.neutral:
        return Push(None, 0, 0)
    distance = (abs(lift) >= OFF_AVERAGE) + (abs(lift) >= FAR_FROM_AVERAGE)
    most = (reason.importance >= LOW) + (reason.importance >= MEDIUM)
    return Push("up" if lift > 0 else "down", distance, min(distance, most))


def rarity(more_unusual_than: float) -> Literal["unusual", "somewhat", "usual"]:
    return (
        "unusual" if more_unusual_than >= UNUSUAL else "somewhat" if more_unusual_than >= SOMEWHAT_UNUSUAL else "usual"
    )


def is_strong(interaction: float) -> bool:
    return interaction >= STRONG_INTERACTION


def follow_the_order(facts: Overall) -> bool:
    """Features are listed by influence, with which their importance need not agree."""
    figures = [one.importance for one in facts.features]
    return figures == sorted(figures, reverse=not facts.least_first)
