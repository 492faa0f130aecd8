"""Adapters that give every kind of model one interface: a table in, a score for each outcome out."""

from ciu_core.models.base import Model
from ciu_core.models.estimator import Estimator
from ciu_core.models.files import load_model

__all__ = ["Estimator", "Model", "load_model"]
