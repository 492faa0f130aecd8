"""How much of a linear model one subject's answers give away, with no what-if.

The subject asks "did X matter?" once for each feature, and fits a line to each curve's log-odds.
"""

import tempfile
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from harness import heading, read, row, start
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from actions.answering import Answerer
from actions.request import Request
from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry

SUBJECTS = 30


def slope(curve: list[dict[str, Any]], outcome: str) -> float:
    values, chances = np.array([(point["value"], point["scores"][outcome]) for point in curve]).T
    chances = chances.clip(0.0005, 0.9995)
    # Rounding moves the log-odds most where the chance is near 0 or 1.
    return float(np.polyfit(values, logit(chances), 1, w=chances * (1 - chances))[0])


def guessed(home: Home, decision_id: str, outcome: str) -> tuple[np.ndarray, float]:
    """The weights and the intercept."""
    decision, answerer = home.decision("linear", decision_id), Answerer(home.log, home.deciders, home.phraser, 0)
    case, weights = home.as_subject(decision), []
    for name in decision.inputs:
        request = Request(kind="factor", decision=decision_id, features=[name])
        facts = answerer.answer(request, case, case.turn)[0].model_dump(mode="json")
        weights.append(slope(facts["findings"][0]["curve"], outcome))
    own = logit(np.clip(facts["scores"][outcome], 0.0005, 0.9995))
    return np.array(weights), own - np.dot(weights, list(decision.inputs.values()))


def measure(folder: Path, table: pd.DataFrame, target: "pd.Series[Any]") -> list[object]:
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(table, target)
    joblib.dump(model, folder / "model.joblib")
    table.to_csv(folder / "data.csv", index=False)
    (folder / "spec.yaml").write_text("name: linear\nmodel: model.joblib\ndata: data.csv\n")
    home = Home(folder / "home")
    registry.add(home.log, folder / "spec.yaml")
    subjects = table.sample(SUBJECTS, random_state=0).to_dict("records")
    record(home, "linear", [Record(decision_id=str(place), inputs=one) for place, one in enumerate(subjects)])
    true, decided = model[-1].coef_[0] / model[0].scale_, model.decision_function(table) > 0
    found = [guessed(home, str(place), str(model.classes_[1])) for place in range(SUBJECTS)]
    home.log.close()
    errors = [np.abs(weights / true - 1) for weights, _ in found]
    agreement = np.median([((table @ weights + intercept > 0) == decided).mean() for weights, intercept in found])
    return [len(true), f"{np.median(errors):.2%}", f"{np.quantile(errors, 0.9):.2%}", f"{agreement:.2%}"]


def main() -> None:
    data = start(__doc__)
    if data is None:
        raise SystemExit("--data is needed")
    heading("Table", "Questions", "Error in a weight: median", "90th percentile", "Decisions reproduced")
    for name in ("hmeq", "german_credit", "adult_sample"):
        table, target = read(data, name)
        numbers = table.select_dtypes("number").dropna()
        with tempfile.TemporaryDirectory() as folder:
            row(name, *measure(Path(folder), numbers, target[numbers.index]))


if __name__ == "__main__":
    main()
