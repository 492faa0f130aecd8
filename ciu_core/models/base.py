"""What the library needs of a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import ModelError
from ciu_core.models.forests import Forest
from ciu_core.values import Floats, Value

Trees = tuple[Forest, Callable[[pd.DataFrame], Floats]]


class Model(ABC):
    outcomes: tuple[str, ...] = ()
    """The classes or actions that are scored, in the order of the scores. A regressor has none."""

    probabilistic: bool = False
    """Whether the scores are probabilities, whose whole range is 0 to 1."""

    graded: bool = True
    """False for a classifier that only names a class, whose scores are 1 for that class and 0 for the others."""

    columns: tuple[str, ...] = ()
    """The names of the columns that it takes, in order, if it knows them."""

    loses_spaces: bool = False
    """Whether it keeps those names with underscores for spaces, as LightGBM and ONNX do."""

    categories: Mapping[str, list[Value]] = MappingProxyType({})
    """The levels of the columns that the model is known to treat as categories."""

    cutoff: tuple[str, float] | None = None
    """An outcome and the score from which the model itself picks it, if it has such a threshold built in."""

    describes_itself: bool = True
    """False if `outcomes` and `probabilistic` are known only once it is `settled`."""

    @property
    def algorithm(self) -> str | None:
        """The name of the class that predicts, where that is known."""
        return None

    @abstractmethod
    def predict(self, table: pd.DataFrame) -> Any:
        """One row of scores for each row of the table."""

    def inputs(self, columns: list[str]) -> list[str]:
        """Which of a table's columns the model takes, in its order."""
        spaced = {column.replace(" ", "_"): column for column in columns if self.loses_spaces}
        return [name if name in columns else spaced.get(name, name) for name in self.columns] or columns

    def gap_codes(self, columns: Sequence[str]) -> dict[str, float]:
        """For each of its columns in which the model reads some number, such as -999, as a gap: that number."""
        return {}

    def typed(self, reference: pd.DataFrame) -> pd.DataFrame:
        """The reference table in the column types that the model needs."""
        return reference

    def settled(self, reference: pd.DataFrame) -> "Model":
        """This model, with whatever can be learned of it only by running it on the reference data."""
        return self

    def trees(self) -> Trees | None:
        """For a tree ensemble: its splits, and the function from a table to the columns that they test."""
        return None

    def scores(self, table: pd.DataFrame) -> Floats:
        """`predict`, checked: always one finite column for each outcome, or one column for a regressor."""
        try:
            scores = np.asarray(self.predict(table), dtype=float)
        except ModelError:
            raise
        except Exception as error:
            raise ModelError.raised(error) from error
        expected = (len(table), max(len(self.outcomes), 1))
        if scores.shape == expected[:1] and expected[1] == 1:
            scores = scores[:, None]
        if scores.shape != expected:
            raise ModelError(f"the model gave scores of shape {scores.shape}, where {expected} was expected")
        if not np.isfinite(scores).all():
            raise ModelError("the model gave NaN or an infinite score")
        return scores
