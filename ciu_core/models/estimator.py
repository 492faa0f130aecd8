"""scikit-learn estimators and pipelines, and whatever else follows their interface."""

import copy
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse

from ciu_core.errors import InputError, ModelError
from ciu_core.models import averaging, boosters
from ciu_core.models.base import Model, Trees
from ciu_core.models.forests import read_forest
from ciu_core.models.pipelines import dropped_columns, encoded_categories, steps, unwrap
from ciu_core.values import Floats, name_of

Method = Literal["predict_proba", "decision_function", "predict"]


class Estimator(Model):
    def __init__(self, estimator: Any, outcomes: Sequence[Any] = ()) -> None:
        self.estimator = estimator
        classes = getattr(estimator, "classes_", ())
        if any(np.ndim(one) for one in classes):
            raise InputError("model: it predicts several targets at once; explain one estimator for each")
        self._classes = [name_of(one) for one in classes]
        self.outcomes = self._named(tuple(map(name_of, outcomes)))
        methods: list[Method] = ["predict_proba", "decision_function"] if self.outcomes else []
        self._methods: list[Method] = [*(method for method in methods if hasattr(estimator, method)), "predict"]
        self._use(self._methods[0])
        self._first = steps(unwrap(estimator))[0]
        names = [str(name) for name in getattr(estimator, "feature_names_in_", ())]
        names = boosters.column_names(self._first) if boosters.library_of(self._first) else names
        self.loses_spaces = boosters.library_of(self._first) == "lightgbm"
        dropped = dropped_columns(estimator, names) if names else set()
        self.columns = tuple(name for name in names if name not in dropped)
        self.categories = encoded_categories(estimator, names)

    @property
    def algorithm(self) -> str | None:
        return type(steps(unwrap(self.estimator))[-1]).__name__

    def _named(self, outcomes: tuple[str, ...]) -> tuple[str, ...]:
        if outcomes and len(outcomes) != len(self._classes):
            raise InputError(f"outcomes: expected a name for each of {', '.join(self._classes)}, got {len(outcomes)}")
        # The model's own names in another order must not swap its classes.
        return outcomes if outcomes and set(outcomes) != set(self._classes) else tuple(self._classes)

    def _use(self, method: Method) -> None:
        self.method = method
        self.probabilistic = method == "predict_proba"
        self.graded = method != "predict" or not self.outcomes

    def inputs(self, columns: list[str]) -> list[str]:
        expected = getattr(self.estimator, "n_features_in_", len(columns))
        if not self.columns and expected != len(columns):
            raise InputError(
                f"the model was trained on {expected} unnamed columns, but the data has {len(columns)} beside the "
                f"target ({', '.join(columns)}); give just the model's columns, in their order"
            )
        return super().inputs(columns)

    def typed(self, reference: pd.DataFrame) -> pd.DataFrame:
        return boosters.with_categories(self._first, reference) if boosters.library_of(self._first) else reference

    def settled(self, reference: pd.DataFrame) -> Model:
        """With the scores and cutoff by which the estimator really picks a class, which is not always the likeliest."""
        if not self.outcomes:
            return self
        chosen, rows = self._choices(reference), np.arange(len(reference))
        for method in self._methods:
            model = copy.copy(self)
            model._use(method)
            model.cutoff = self._built_in_cutoff() if model.graded else None
            scores = model.scores(reference)
            if model.cutoff:
                gated = self.outcomes.index(model.cutoff[0])
                agrees = (scores[:, gated] >= model.cutoff[1]) == (chosen == gated)
            else:
                # A tie may be broken either way.
                agrees = scores[rows, chosen] == scores.max(axis=1)
            if agrees.all():
                break
        return model

    def predict(self, table: pd.DataFrame) -> Any:
        if not self.graded:
            return np.eye(len(self.outcomes))[self._choices(table)]
        scores = averaging.call(self.estimator, self.method, self._as_trained(table))
        # A two-class decision function gives only the second class's score.
        return np.column_stack([-scores, scores]) if len(self.outcomes) == 2 and np.ndim(scores) == 1 else scores

    def trees(self) -> Trees | None:
        # A calibration holds several pipelines, of which `unwrap` gives only the first.
        *before, last = steps(unwrap(self.estimator, calibrations=False), open_last=True)
        forest = read_forest(last)
        # Histogram gradient boosting keeps its encoder for category columns inside. Samplers act only in training.
        before = [step for step in (*before, getattr(last, "_preprocessor", None)) if hasattr(step, "transform")]

        def transform(table: pd.DataFrame) -> Floats:
            data = self._as_trained(table)
            for step in before:
                data = step.transform(data)
            if not sparse.issparse(data):
                return boosters.as_numbers(data) if isinstance(data, pd.DataFrame) else np.asarray(data, dtype=float)
            dense = np.asarray(data.toarray(), dtype=float)
            # To XGBoost, what a sparse matrix leaves out is a gap.
            return np.where(dense == 0, np.nan, dense) if boosters.library_of(last) == "xgboost" else dense

        return (forest, transform) if forest else None

    def _choices(self, table: pd.DataFrame) -> Any:
        """The position of the class that the estimator itself picks for each row."""
        try:
            names, back = np.unique(np.ravel(self.estimator.predict(self._as_trained(table))), return_inverse=True)
            return np.array([self._classes.index(name_of(name)) for name in names])[back]
        except Exception as error:
            raise ModelError.raised(error) from error

    def _as_trained(self, table: pd.DataFrame) -> Any:
        return table if self.columns or not hasattr(self.estimator, "n_features_in_") else table.to_numpy()

    def _built_in_cutoff(self) -> tuple[str, float] | None:
        """The class and threshold of an estimator that has one, as TunedThresholdClassifierCV does."""
        final = steps(self.estimator)[-1]
        threshold = getattr(final, "best_threshold_", getattr(final, "threshold", None))
        if len(self.outcomes) != 2 or not hasattr(final, "response_method") or not isinstance(threshold, int | float):
            return None
        positive = getattr(final, "pos_label", None)
        return self.outcomes[1 if positive is None else self._classes.index(name_of(positive))], float(threshold)
