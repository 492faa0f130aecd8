"""The decider as a whole, over its reference data."""

from ciu_core.whole.dependence import Effect, effects
from ciu_core.whole.interactions import Interaction, interactions
from ciu_core.whole.neighbours import Landmarks, Neighbourhood, landmarks, neighbours
from ciu_core.whole.performance import Performance, performance
from ciu_core.whole.pushes import Push, pushes, pushes_sample, strengths
from ciu_core.whole.rules import IfThen, RuleSet, rule_sets

__all__ = [
    "Effect",
    "IfThen",
    "Interaction",
    "Landmarks",
    "Neighbourhood",
    "Performance",
    "Push",
    "RuleSet",
    "effects",
    "interactions",
    "landmarks",
    "neighbours",
    "performance",
    "pushes",
    "pushes_sample",
    "rule_sets",
    "strengths",
]
