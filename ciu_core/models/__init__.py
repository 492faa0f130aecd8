"""One interface for every kind of model: a table in, a score for each outcome out."""

from collections.abc import Sequence
from typing import Any

from ciu_core.models.base import Model
from ciu_core.models.remote import Endpoint, Remote
from ciu_core.runners.files import runner_for

__all__ = ["Endpoint", "Model", "Remote", "adapt"]


def adapt(model: Any, outcomes: Sequence[Any] = ()) -> Model:
    """`outcomes` names the model's scores, in order, if it does not or if they are only 0, 1, ..."""
    if isinstance(model, Model):
        return model
    return Model(Remote(model) if isinstance(model, Endpoint) else runner_for(model), outcomes)
