"""What an explanation of one case could hide."""

from ciu_core.audit.directions import Reversal, reversal
from ciu_core.audit.drift import Drift, drift
from ciu_core.audit.groups import Group, outcome_rates
from ciu_core.audit.stand_ins import StandIn, stand_ins

__all__ = ["Drift", "Group", "Reversal", "StandIn", "drift", "outcome_rates", "reversal", "stand_ins"]
