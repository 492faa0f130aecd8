"""Contextual Importance and Utility (CIU) for models that take a table."""

from ciu_core.errors import InputError, ModelError
from ciu_core.explainer import Explainer
from ciu_core.explanation import Attribution, Contrast, Explanation
from ciu_core.features import Feature, Value
from ciu_core.rule import Cutoff, Result
from ciu_core.survey import Survey

__all__ = [
    "Attribution",
    "Contrast",
    "Cutoff",
    "Explainer",
    "Explanation",
    "Feature",
    "InputError",
    "ModelError",
    "Result",
    "Survey",
    "Value",
]
