"""What a fitted scikit-learn pipeline has learned about its input columns."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline

from ciu_core.values import Value, plain


def unwrap(estimator: Any, *, calibrations: bool = True) -> Any:
    """The fitted estimator that does the work inside a parameter search, a calibration or a threshold."""
    inner = getattr(estimator, "best_estimator_", getattr(estimator, "regressor_", None))
    if hasattr(estimator, "calibrated_classifiers_") and calibrations:
        inner = estimator.calibrated_classifiers_[0].estimator
    elif hasattr(estimator, "response_method"):
        inner = getattr(estimator, "estimator_", None)
    return estimator if inner is None else unwrap(inner, calibrations=calibrations)


def steps(estimator: Any, *, open_last: bool = False) -> list[Any]:
    """The steps of a pipeline, with nested pipelines laid flat; anything else is one step."""
    if not isinstance(estimator, Pipeline):
        return [] if estimator is None or isinstance(estimator, str) else [estimator]
    # A search or a threshold may also be a pipeline's last step.
    return [
        step for _, part in estimator.steps for step in steps(unwrap(part, calibrations=False) if open_last else part)
    ]


def _branches(transformer: ColumnTransformer, names: list[str]) -> Iterator[tuple[Any, list[str]]]:
    for _, branch, selection in transformer.transformers_:
        if isinstance(selection, slice) and (isinstance(selection.start, str) or isinstance(selection.stop, str)):
            stop = names.index(selection.stop) + 1 if selection.stop else None
            yield branch, names[names.index(selection.start) if selection.start else None : stop]
        elif isinstance(selection, slice):
            yield branch, names[selection]
        elif len(chosen := np.atleast_1d(selection)):
            yield branch, list(map(str, chosen if chosen.dtype.kind in "OU" else np.array(names)[chosen]))


def dropped_columns(estimator: Any, names: list[str]) -> set[str]:
    """Columns, such as an id, that were in the training table but that the pipeline throws away."""
    first = steps(getattr(estimator, "best_estimator_", estimator))[0]
    if not isinstance(first, ColumnTransformer):
        return set()
    used = {name for branch, columns in _branches(first, names) if branch != "drop" for name in columns}
    return set(names) - used


def encoded_categories(estimator: Any, names: list[str]) -> dict[str, list[Value]]:
    """The levels that the pipeline's encoders know for each input column. A table alone cannot tell 007 from 7."""
    fills: set[Value] = {None}
    for step in steps(unwrap(estimator)) if names else ():
        # Histogram gradient boosting keeps its encoder for category columns inside.
        step = getattr(step, "_preprocessor", None) or step
        if isinstance(step, ColumnTransformer):
            branches = _branches(step, names)
            return {k: v for branch, columns in branches for k, v in encoded_categories(branch, columns).items()}
        if len(getattr(step, "categories_", ())) == len(names):
            return {
                name: [level for level in map(plain, levels) if level not in fills]
                for name, levels in zip(names, step.categories_, strict=True)
            }
        if not isinstance(step, SimpleImputer):
            break
        if step.strategy == "constant":
            fills.update(map(plain, step.statistics_))
    return {}
