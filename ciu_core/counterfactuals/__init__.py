"""What would give another outcome, and how far a feature can move without one."""

from ciu_core.counterfactuals.ladders import Limit
from ciu_core.counterfactuals.search import Option, Options
from ciu_core.counterfactuals.spans import Span

__all__ = ["Limit", "Option", "Options", "Span"]
