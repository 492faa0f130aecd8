"""Contextual Importance and Utility (CIU), and counterfactuals, for any model that takes a table."""

from ciu_core.conditions import Condition
from ciu_core.counterfactuals import Limit, Option, Options, Span
from ciu_core.derived import Derived
from ciu_core.errors import InputError, ModelError
from ciu_core.explainer import Explainer
from ciu_core.explanation import Attribution, Contrast, Explanation
from ciu_core.features import Feature
from ciu_core.rule import Bands, Cutoff, HardRule, Result
from ciu_core.survey import Survey
from ciu_core.values import Value

__all__ = [
    "Attribution",
    "Bands",
    "Condition",
    "Contrast",
    "Cutoff",
    "Derived",
    "Explainer",
    "Explanation",
    "Feature",
    "HardRule",
    "InputError",
    "Limit",
    "ModelError",
    "Option",
    "Options",
    "Result",
    "Span",
    "Survey",
    "Value",
]
