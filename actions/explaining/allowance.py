"""How much an answer may draw on other people's cases. `disclosure` says who gets which allowance."""

from collections.abc import Callable
from dataclasses import dataclass

from db import Decision


@dataclass(frozen=True)
class Allowance:
    """The defaults are the strictest, so a setting that was given none reveals least."""

    smallest_group: int = 20
    """The fewest cases of which a total may be given."""
    rarest_level: int = 5
    """A category that fewer reference rows have could be one person's, so it is not shown to another."""
    exact_totals: bool = False
    other_cases: bool = False
    """Whether other people's rows and decisions may be read."""
    as_told: Callable[[Decision], Decision] | None = None
    """A logged decision with its figures as the asker is told them, where those are not exact."""
