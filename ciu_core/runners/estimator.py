"""scikit-learn estimators and pipelines, and whatever else follows their interface."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import InputError
from ciu_core.runners import boosters, pipelines
from ciu_core.runners.averaging import Averaging
from ciu_core.runners.base import Category, Column, GapCode, Runner, Traits, as_numbers, is_a
from ciu_core.runners.forests import Forest, read_forest
from ciu_core.runners.pipelines import steps, unwrap
from ciu_core.values import Floats, name_of


class Estimator(Runner):
    def __init__(self, estimator: Any) -> None:
        classes = getattr(estimator, "classes_", None)
        classes = () if classes is None else classes
        first, last = steps(unwrap(estimator))[0], steps(unwrap(estimator))[-1]
        if any(np.ndim(one) for one in classes) or getattr(last, "multilabel_", False):
            raise InputError(boosters.SEVERAL_TARGETS)
        names, classes = pipelines.column_names(estimator), tuple(map(name_of, classes))
        width = boosters.width(first) if boosters.library_of(first) else getattr(estimator, "n_features_in_", None)
        sources: Sequence[Column] = names or range(width or 0)
        learned = list(pipelines.learned(estimator, sources or None))
        dropped = pipelines.dropped_columns(estimator, names)
        cutoff, methods = _threshold(estimator, classes)
        self.traits = Traits(
            scores=tuple(one for one in methods if hasattr(estimator, one)) if classes else ("predict",),
            labels="predict" if classes else None,
            classes=classes,
            cutoff=cutoff,
            has_own_rule=bool(classes) and any(map(_is_operators, (estimator, steps(estimator)[-1], last))),
            estimates=not classes,
            algorithm=type(last).__name__,
            columns=tuple(name for name in names if name not in dropped),
            renames=pipelines.has_lightgbm_first(estimator),
            width=width,
            categories=tuple(one for one in learned if isinstance(one, Category)),
            gap_codes=tuple(one for one in learned if isinstance(one, GapCode) and one.code is not None),
        )
        self._none_for_gaps = {one.column for one in learned if isinstance(one, GapCode) and one.code is None}
        self._averaging = Averaging(estimator)
        # A calibration holds several pipelines, of which `unwrap` gives only the first.
        *before, self._last = steps(unwrap(estimator, calibrations=False), open_last=True)
        # Histogram gradient boosting keeps its encoder for category columns inside. Samplers act only in training.
        before.append(getattr(self._last, "_preprocessor", None))
        self._before = [step for step in before if hasattr(step, "transform")]

    def _run(self, output: str, table: pd.DataFrame) -> Any:
        return self._averaging.call(output, self._as_trained(table))

    def forest(self) -> Forest | None:
        return None if self.traits.has_own_rule else read_forest(self._last)

    def transform(self, table: pd.DataFrame) -> Floats:
        data = self._as_trained(table)
        for step in self._before:
            data = step.transform(data)
        if not hasattr(data, "toarray"):
            return as_numbers(data) if isinstance(data, pd.DataFrame) else np.asarray(data, dtype=float)
        dense = np.asarray(data.toarray(), dtype=float)
        # To XGBoost, what a sparse matrix leaves out is a gap.
        return np.where(dense == 0, np.nan, dense) if is_a(self._last, "xgboost") else dense

    def _as_trained(self, table: pd.DataFrame) -> Any:
        for place, name in enumerate(table.columns if self._none_for_gaps else ()):
            if self._none_for_gaps & {name, place} and table[name].hasnans:
                table = table.copy()
                table[name] = pd.Series(np.where(table[name].isna(), np.array(None), table[name]), table.index, object)
        return table if self.traits.columns or self.traits.width is None else table.to_numpy()


def _is_operators(estimator: Any) -> bool:
    home = getattr(getattr(estimator, "predict", None), "__module__", None) or ""
    return home.partition(".")[0] not in ("sklearn", "imblearn", "xgboost", "lightgbm", "catboost")


def _threshold(estimator: Any, classes: tuple[str, ...]) -> tuple[tuple[str, float] | None, tuple[str, ...]]:
    """The class and threshold of an estimator that has one, as TunedThresholdClassifierCV does; and its scores."""
    final, methods = estimator, ("predict_proba", "decision_function")
    while (inner := getattr(final, "best_estimator_", steps(final)[-1])) is not final:
        final = inner
    if len(classes) == 2 and is_a(final, "catboost") and (line := final.get_probability_threshold()) != 0.5:
        return (classes[1], float(line)), methods
    threshold = getattr(final, "best_threshold_", getattr(final, "threshold", None))
    if len(classes) != 2 or not hasattr(final, "response_method") or not isinstance(threshold, Real):
        return None, methods
    positive = getattr(final, "pos_label", None)
    cutoff = classes[1] if positive is None else name_of(positive), float(threshold)
    return cutoff, methods if final.response_method == "auto" else (final.response_method,)
