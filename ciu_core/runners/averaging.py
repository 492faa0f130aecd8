"""A random forest's own scores, without what scikit-learn spends on handing each tree to a pool of workers."""

from __future__ import annotations

from typing import Any

import numpy as np

# Beyond this, the trees' own work is most of it, and a forest may be set to share that among processors.
MOST_ROWS = 5000

# Only these very classes are known to do no more than average.
_METHODS = {
    "RandomForestClassifier": "predict_proba",
    "ExtraTreesClassifier": "predict_proba",
    "RandomForestRegressor": "predict",
    "ExtraTreesRegressor": "predict",
}


def _name(estimator: Any) -> str | None:
    return type(estimator).__name__ if type(estimator).__module__.startswith("sklearn.") else None


class Averaging:
    """It reaches into the trees, so it is used only once it has given what the estimator's own method gives."""

    def __init__(self, estimator: Any) -> None:
        *before, self._last = [step for _, step in estimator.steps] if _name(estimator) == "Pipeline" else [estimator]
        self._before = [step for step in before if step is not None and not isinstance(step, str)]
        self._estimator, self._method = estimator, _METHODS.get(_name(self._last) or "")
        self._is_proven = False

    def call(self, method: str, data: Any) -> Any:
        """`estimator.method(data)`, to the last bit."""
        if method != self._method or len(data) > MOST_ROWS:
            return getattr(self._estimator, method)(data)
        for step in self._before:
            data = step.transform(data)
        rows = None if hasattr(data, "toarray") else np.asarray(data, dtype=np.float32)
        if rows is None or rows.shape[1] != self._last.n_features_in_ or not np.isfinite(rows).all():
            return getattr(self._last, method)(data)
        if self._is_proven:
            return self._mean(rows)
        own = getattr(self._last, method)(data)
        try:
            mean = self._mean(rows)
            self._is_proven = np.allclose(mean.reshape(own.shape), own, rtol=1e-12, atol=1e-15) and mean.ndim == 2
        except (AttributeError, TypeError, ValueError):
            mean = own
        self._method = method if self._is_proven else None
        return mean if self._is_proven else own

    def _mean(self, rows: Any) -> Any:
        return sum(tree.tree_.predict(rows) for tree in self._last.estimators_) / len(self._last.estimators_)
