"""Ranges against brute force, and a ten-feature concept's range against py-ciu's and against a far longer search."""

from typing import Any

import numpy as np
import pandas as pd
from ciu import CIU
from harness import heading, models, pipeline, read, row, scaled, start
from sklearn.datasets import load_breast_cancer

from ciu_core import Explainer

CASES = 5
POINTS = 5000


def scores_with(model: Any, case: pd.DataFrame, name: str, values: Any) -> Any:
    return model.predict_proba(case.iloc[[0] * len(values)].reset_index(drop=True).assign(**{name: values}))[:, 1]


def worst_miss(model: Any, table: pd.DataFrame) -> float:
    """How far brute force (a fine grid, and every value in the table) gets beyond our range, at worst."""
    explainer, worst = Explainer(model, table), 0.0
    for place in np.random.default_rng(2).choice(len(table), CASES, replace=False):
        case = table.iloc[[place]]
        for found in explainer.explain(case, model.classes_[1]).features:
            feature, values = explainer.space[found.name], table[found.name].unique()
            if feature.kind != "category":
                grid = np.linspace(feature.low, feature.high, POINTS)
                values = np.union1d(values, grid.round() if feature.kind == "integer" else grid)
            scores = scores_with(model, case, found.name, values)
            worst = max(worst, scores.max() - found.ymax, found.ymin - scores.min())
    return worst


def long_search(model: Any, table: pd.DataFrame, case: pd.DataFrame, members: list[str]) -> float:
    """The range from 20,000 random points, then coordinate ascent on a fine grid from the best three at each end."""
    random = np.random.default_rng(0)
    points = case.iloc[[0] * 20_000].reset_index(drop=True)
    points[members] = random.uniform(table[members].min(), table[members].max(), (len(points), len(members)))
    scores, ends = model.predict_proba(points)[:, 1], []
    for sign in (1, -1):
        for place in np.argsort(-sign * scores)[:3]:
            point = points.iloc[[place]].copy()
            for name in members * 3:
                values = np.append(np.linspace(table[name].min(), table[name].max(), 200), point[name])
                found = scores_with(model, point, name, values)
                point[name] = values[(sign * found).argmax()]
            ends.append(found[(sign * found).argmax()])
    return float(np.ptp(ends))


def main() -> None:
    folder = start(__doc__)
    table, classes = load_breast_cancer(return_X_y=True, as_frame=True)
    members = list(table.columns[-10:])
    heading(
        "Model",
        "Worst miss, breast cancer",
        "Worst miss, HMEQ",
        "Concept: our mean miss",
        "Our worst",
        "py-ciu's mean miss",
    )
    for name, estimator in models().items():
        model = scaled(name, estimator).fit(table, classes)
        explainer, peer = (
            Explainer(model, table, concepts={"ten": members}),
            CIU(model.predict_proba, ["0", "1"], data=table),
        )
        misses = []
        for place in np.random.default_rng(3).choice(len(table), 2 * CASES, replace=False):
            case = table.iloc[[place]]
            ours, theirs = (
                explainer.explain(case, 1)["ten"].importance,
                peer.explain_core(list(range(20, 30)), case)[0]["CI"].iloc[0],
            )
            best = max(long_search(model, table, case, members), ours, theirs)
            misses.append((best - ours, best - theirs))
        on_hmeq: float | str = "not run"
        if folder:
            loans, repaid = read(folder, "hmeq")
            on_hmeq = worst_miss(pipeline(models()[name]).fit(loans, repaid), loans)
        mean = np.mean(misses, axis=0).tolist()
        row(name, float(worst_miss(model, table)), on_hmeq, mean[0], float(np.max(misses, axis=0)[0]), mean[1])


if __name__ == "__main__":
    main()
