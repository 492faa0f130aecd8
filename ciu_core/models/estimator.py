"""scikit-learn estimators and pipelines, and whatever else follows their interface."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from ciu_core.errors import InputError, ModelError
from ciu_core.features import name_of
from ciu_core.models.base import Model
from ciu_core.models.pipelines import dropped_columns, encoded_categories

Method = Literal["predict_proba", "decision_function", "predict"]


class Estimator(Model):
    def __init__(self, estimator: Any, method: Method | None = None) -> None:
        if not hasattr(estimator, "predict"):
            raise InputError(f"model: expected a fitted estimator with predict(), got {type(estimator).__name__}")
        self.estimator = estimator
        classes = getattr(estimator, "classes_", ())
        if any(np.ndim(one) for one in classes):
            raise InputError("model: it predicts several targets at once; explain one estimator for each")
        self.outcomes = tuple(name_of(one) for one in classes)
        methods: list[Method] = ["predict_proba", "decision_function"] if self.outcomes else []
        self.method: Method = method or next((m for m in methods if hasattr(estimator, m)), "predict")
        self.probabilistic = self.method == "predict_proba"
        self.graded = self.method != "predict" or not self.outcomes
        names = [str(name) for name in getattr(estimator, "feature_names_in_", ())]
        dropped = dropped_columns(estimator, names) if names else set()
        self.columns = tuple(name for name in names if name not in dropped)
        self.categories = encoded_categories(estimator, names)

    def inputs(self, columns: list[str]) -> list[str]:
        expected = getattr(self.estimator, "n_features_in_", len(columns))
        if not self.columns and expected != len(columns):
            raise InputError(
                f"the model was trained on {expected} unnamed columns, but the data has {len(columns)} beside the "
                f"target ({', '.join(columns)}); give just the model's columns, in their order"
            )
        return super().inputs(columns)

    def predict(self, table: pd.DataFrame) -> Any:
        if self.outcomes and self.method == "predict":
            return self.choices(table)[:, None] == np.array(self.outcomes)
        scores = getattr(self.estimator, self.method)(self._as_trained(table))
        # A two-class decision function gives only the second class's score.
        return np.column_stack([-scores, scores]) if len(self.outcomes) == 2 and np.ndim(scores) == 1 else scores

    def choices(self, table: pd.DataFrame) -> Any:
        """The classes that the estimator itself picks."""
        try:
            return np.array([name_of(one) for one in np.ravel(self.estimator.predict(self._as_trained(table)))])
        except Exception as error:
            raise ModelError.raised(error) from error

    def _as_trained(self, table: pd.DataFrame) -> Any:
        return table if self.columns or not hasattr(self.estimator, "n_features_in_") else table.to_numpy()

    def own_cutoff(self) -> tuple[str, float] | None:
        """The class and threshold of an estimator that has one built in, as TunedThresholdClassifierCV does."""
        final = self.estimator
        while hasattr(final, "steps"):
            final = final.steps[-1][1]
        threshold = getattr(final, "best_threshold_", getattr(final, "threshold", None))
        if len(self.outcomes) != 2 or not hasattr(final, "response_method") or not isinstance(threshold, int | float):
            return None
        positive = getattr(final, "pos_label", None)
        return (self.outcomes[1] if positive is None else name_of(positive)), float(threshold)
