"""How well scores match what really happened. It means something only for rows that the model did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ciu_core.explainer import Explainer
from ciu_core.values import Floats, Value


@dataclass(frozen=True)
class Performance:
    count: int
    figure: float
    """A classifier's accuracy, or a regressor's mean absolute error."""
    baseline: float
    """The same, for always giving the commonest class or the median."""
    confusion: dict[str, dict[str, int]] = field(default_factory=dict)
    """By the class predicted, how often each was the real one."""
    auc: float | None = None


def performance(explainer: Explainer, scores: Floats, actual: Sequence[Value]) -> Performance:
    """`scores` are the model's, a row for each of `actual`. The cutoff applies; bands and hard rules do not.

    >>> performance(explainer, model.predict_proba(X_test), y_test).figure
    """
    from sklearn.metrics import confusion_matrix, mean_absolute_error, roc_auc_score

    rule, classes = explainer.rule, explainer.rule.classes
    scores = np.asarray(scores, dtype=float).reshape(len(actual), -1)
    if not classes:
        real = np.array(actual, dtype=float)
        errors = (mean_absolute_error(real, guess) for guess in (scores[:, 0], np.full(len(real), np.median(real))))
        return Performance(len(real), float(next(errors)), float(next(errors)))
    by_class = type(rule)(classes, rule.cutoff)
    truth = np.array([by_class.position(one) for one in actual])
    counts = confusion_matrix(by_class.by_score(scores), truth, labels=range(len(classes)))
    is_ranked = len(classes) == len(set(truth)) == 2 and explainer.model.graded
    return Performance(
        len(truth),
        float(counts.trace() / len(truth)),
        float(counts.sum(axis=0).max() / len(truth)),
        {name: dict(zip(classes, row, strict=True)) for name, row in zip(classes, counts.tolist(), strict=True)},
        float(roc_auc_score(truth, scores[:, 1])) if is_ranked else None,
    )
