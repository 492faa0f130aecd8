"""The spec: what the operator tells whybot about a decider."""

from actions.spec.checks import SpecError
from actions.spec.schema import FeatureSpec, GoalSpec, OutcomeSpec, Spec

__all__ = ["FeatureSpec", "GoalSpec", "OutcomeSpec", "Spec", "SpecError"]
