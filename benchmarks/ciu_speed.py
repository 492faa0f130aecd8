"""One case, all features: against py-ciu at its defaults, and against one bare call of the model on the same probes."""

from typing import Any

import numpy as np
import pandas as pd
from ciu import CIU
from harness import TARGETS, heading, models, pipeline, race, read, row, scaled, seconds, start
from sklearn.datasets import load_breast_cancer, make_classification

from ciu_core import Explainer

CASES = 20


def measure(model: Any, table: pd.DataFrame, *peers: Any) -> list[float]:
    """Seconds to set up; then milliseconds for ours, for the bare call, and for each peer."""
    predict = getattr(model, "predict_proba", model.predict)
    built: list[Explainer] = []
    set_up = seconds(lambda: built.append(Explainer(model, table))) + seconds(built[0].explain, table.iloc[[0]])
    explainer = built[0]

    def with_probes(place: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        survey = explainer.survey(case := table.iloc[[place]])
        return case, explainer.space.frame(
            survey.case.varied(survey.curves.probes.positions, survey.curves.probes.values)
        )

    rivals = [lambda item: explainer.explain(item[0]), lambda item: predict(item[1])]
    rivals += [lambda item, peer=peer: peer.explain(item[0]) for peer in peers]
    return [set_up, *race(rivals, map(with_probes, np.random.default_rng(1).choice(len(table), CASES, replace=False)))]


def main() -> None:
    folder = start(__doc__)
    table, classes = load_breast_cancer(return_X_y=True, as_frame=True)
    heading("Breast cancer", "py-ciu, ms", "Ours, ms", "Times as fast", "Over a bare call")
    for name, estimator in models().items():
        model = scaled(name, estimator).fit(table, classes)
        _, ours, bare, peer = measure(model, table, CIU(model.predict_proba, ["0", "1"], data=table))
        row(name, peer, ours, peer / ours, ours / bare)

    heading("Table", "Model", "Set-up, s", "Ours, ms", "Over a bare call")
    wide, classes = make_classification(2000, 500, n_informative=40, random_state=0)
    table = pd.DataFrame(wide).add_prefix("x")
    for name, estimator in models().items():
        set_up, ours, bare = measure(scaled(name, estimator).fit(table, classes), table)
        row("500 features", name, set_up, ours, ours / bare)
    for source in TARGETS if folder else ():
        table, target = read(folder, source)
        for name, estimator in models(regression=source == "ames_housing").items():
            set_up, ours, bare = measure(pipeline(estimator).fit(table, target), table)
            row(source, name, set_up, ours, ours / bare)


if __name__ == "__main__":
    main()
