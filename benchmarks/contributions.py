"""One case's contributions: against shap's permutation explainer at its defaults, in time and in error."""

from typing import Any

import numpy as np
import pandas as pd
import shap
from harness import heading, models, race, row, scaled, start
from sklearn.datasets import load_breast_cancer

from ciu_core import Explainer

CASES, LONG_RUN = 40, 4


def long_run(model: Any, table: pd.DataFrame, case: pd.DataFrame, random: np.random.Generator) -> Any:
    """From every row of the table, along several random orders of its own and their reverses."""
    width = table.shape[1]
    ranks = random.random((LONG_RUN * len(table), width)).argsort()
    ranks, starts = np.vstack([ranks, width - 1 - ranks]), np.tile(table.to_numpy(), (2 * LONG_RUN, 1))
    rows = np.where(ranks[:, None] < np.arange(width + 1)[:, None], case.to_numpy(), starts[:, None])
    scores = model.predict_proba(pd.DataFrame(rows.reshape(-1, width), columns=table.columns))[:, 1]
    return np.take_along_axis(np.diff(scores.reshape(len(ranks), -1)), ranks, axis=1).mean(axis=0)


def measure(model: Any, table: pd.DataFrame) -> list[float]:
    random = np.random.default_rng(2)
    cases = [table.iloc[[place]] for place in random.choice(len(table), CASES, replace=False)]
    ours, peer = Explainer(model, table), shap.PermutationExplainer(model.predict_proba, table, seed=0)
    rivals = [lambda case: peer(case, silent=True).values[0, :, 1], lambda case: ours.contributions(case, 1).to_numpy()]
    # This also has each set itself up, and shap compile its loops, before they are timed.
    errors = np.array([[one(case) for one in rivals] - long_run(model, table, case, random) for case in cases])
    slow, fast = race(rivals, cases)
    return [slow, fast, slow / fast, *np.sqrt((errors**2).mean(axis=(0, 2))).tolist()]


def main() -> None:
    start(__doc__)
    table, classes = load_breast_cancer(return_X_y=True, as_frame=True)
    heading("Model", "shap, ms", "Ours, ms", "Times as fast", "shap's error", "Our error")
    for name, estimator in models().items():
        row(name, *measure(scaled(name, estimator).fit(table, classes), table))


if __name__ == "__main__":
    main()
