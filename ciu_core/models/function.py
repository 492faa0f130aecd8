"""Any Python callable, and the reading of what a model gives when it does not describe itself."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import ModelError
from ciu_core.models.base import Model
from ciu_core.values import name_of


class Function(Model):
    """A callable that takes a DataFrame, and gives for each row one of:

    - a number: an estimate, or with two `outcomes` the second one's score;
    - a score for each outcome, as an array in the order of `outcomes`, or under the outcomes' names;
    - the name of an outcome.

    Scores that lie within 0 to 1 and add up to 1 on all of the reference data are taken for probabilities.
    """

    describes_itself = False

    def __init__(self, function: Callable[[pd.DataFrame], Any], outcomes: Sequence[Any] = ()) -> None:
        self._function = function
        self.outcomes = tuple(map(name_of, outcomes))

    def settled(self, reference: pd.DataFrame) -> Model:
        model = copy.copy(self)
        try:
            given = self._call(reference)
        except ModelError:
            raise
        except Exception as error:
            raise ModelError.raised(error) from error
        if isinstance(given, pd.DataFrame):
            model.outcomes = self.outcomes or tuple(given.columns)
            given = given.to_numpy()
        if given.ndim == 1 and (given.dtype.kind in "OUb" or self._are_outcomes(given)):
            model.graded = False
            model.outcomes = self.outcomes or tuple(sorted({name_of(one) for one in given}))
        elif given.ndim == 2:
            model.outcomes = model.outcomes or tuple(map(str, range(given.shape[1])))
            model.probabilistic = bool(given.min() >= 0 and np.allclose(given.sum(axis=1), 1, atol=1e-3))
        elif given.ndim == 1 and len(self.outcomes) == 2:
            model.probabilistic = bool(given.min() >= 0 and given.max() <= 1)
        return model

    def _are_outcomes(self, given: Any) -> bool:
        return (
            bool(self.outcomes) and given.dtype.kind in "iu" and {name_of(one) for one in given} <= set(self.outcomes)
        )

    def _call(self, table: pd.DataFrame) -> Any:
        given = self._function(table)
        if isinstance(given, dict) or (isinstance(given, list) and given and isinstance(given[0], dict)):
            given = pd.DataFrame(given)
        if isinstance(given, pd.DataFrame) and given.shape[1] > 1:
            return given.rename(columns=name_of)
        given = np.asarray(given)
        return given[:, 0] if given.ndim == 2 and given.shape[1] == 1 else given

    def predict(self, table: pd.DataFrame) -> Any:
        given = self._call(table)
        if isinstance(given, pd.DataFrame):
            return given[list(self.outcomes)] if set(given.columns) == set(self.outcomes) else given
        if not self.graded:
            chosen = np.array([name_of(one) for one in given])
            if strange := set(chosen.tolist()) - set(self.outcomes):
                known = ", ".join(self.outcomes)
                raise ModelError(f"the model gave {min(strange)!r}, which is not among {known}; list all its outcomes")
            return chosen[:, None] == np.array(self.outcomes)
        if given.ndim == 1 and len(self.outcomes) == 2:
            return np.column_stack([1 - given if self.probabilistic else -given, given])
        return given
