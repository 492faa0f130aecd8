"""Adapters that give every kind of model one interface: a table in, a score for each outcome out."""

from ciu_core.models.base import Model
from ciu_core.models.estimator import Estimator
from ciu_core.models.files import adapt, load_model
from ciu_core.models.function import Function
from ciu_core.models.remote import Endpoint

__all__ = ["Endpoint", "Estimator", "Function", "Model", "adapt", "load_model"]
