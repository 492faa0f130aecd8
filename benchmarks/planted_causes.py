"""Models learn a rule with known causes, among features that are noise. Does `why` name those causes, and no others?"""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from harness import heading, row, start
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from actions.kinds.why import why
from actions.request import Request
from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry

ROWS, CASES, MISLABELLED = 4000, 100, 0.02
COLUMNS = ["a", "b", "c", "n1", "n2", "n3", "n4", "n5"]


@dataclass(frozen=True)
class Shape:
    fails: str
    asked: str
    """Which failing cases are explained. They are clear of the rule's edges, where a model only guesses."""
    causes: Callable[[Any], set[str]]


SHAPES = {
    "Any of three": Shape(
        "a > 80 or b > 80 or c < 20",
        "(a > 85 and b > 85 or a > 85 and c < 15 or b > 85 and c < 15)"
        " and abs(a - 78) > 7 and abs(b - 78) > 7 and abs(c - 22) > 7",
        lambda case: {
            name for name, holds in zip("abc", (case.a > 80, case.b > 80, case.c < 20), strict=True) if holds
        },
    ),
    "All of three": Shape("a > 45 and b > 45 and c < 55", "a > 55 and b > 55 and c < 45", lambda _: {"a", "b", "c"}),
    "A ratio": Shape("a / b > 1.5", "a > 70 and b < 35", lambda _: {"a", "b"}),
    "A pair that cancels": Shape("a - b > 15", "a - b > 22 and b > 62", lambda _: {"a"}),
    "One, or a pair": Shape("c < 15 or a > 60 and b > 60", "c < 10 and a > 70 and b > 70", lambda _: {"a", "b", "c"}),
}


def models() -> dict[str, Any]:
    return {
        "boosting": HistGradientBoostingClassifier(random_state=0),
        "forest": RandomForestClassifier(random_state=0),
        "MLP": make_pipeline(StandardScaler(), MLPClassifier(max_iter=200, random_state=0)),
    }


def named(home: Home, name: str, model: Any, table: pd.DataFrame, cases: pd.DataFrame) -> list[set[str] | None]:
    """The reasons for each case; none for one that the model passes."""
    folder = home.folder
    joblib.dump(model, folder / "model.joblib")
    table.to_csv(folder / "table.csv", index=False)
    spec = f"name: {name}\nmodel: model.joblib\ndata: table.csv\noutcomes: {{passes: {{favourable: true}}}}\n"
    (folder / "spec.yaml").write_text(spec)
    registry.add(home.log, folder / "spec.yaml")
    record(home, name, [Record(decision_id=str(n), inputs=one) for n, one in enumerate(cases.to_dict("records"))])
    answers: list[Any] = [
        why(home.as_subject(home.decision(name, str(n))), Request(kind="why")) for n in range(len(cases))
    ]
    return [{one.feature for one in answer.reasons} if answer.outcome == "fails" else None for answer in answers]


def main() -> None:
    start(__doc__)
    random, totals = np.random.default_rng(0), []
    heading("Shape", "Model", "Failed by the model", "All causes named", "A false one named")
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for label, shape in SHAPES.items():
            table, others = (
                pd.DataFrame(random.uniform(5, 100, (n, 8)).round(1), columns=COLUMNS) for n in (ROWS, 10**5)
            )
            fails = table.eval(shape.fails) ^ (random.random(ROWS) < MISLABELLED)
            cases = others.query(shape.asked).head(CASES)
            for kind, model in models().items():
                model.fit(table, np.where(fails, "fails", "passes"))
                found = zip(named(home, f"d{len(totals)}", model, table, cases), cases.itertuples(), strict=True)
                marks = [
                    (said >= shape.causes(case), bool(said - shape.causes(case)))
                    for said, case in found
                    if said is not None
                ]
                totals += marks
                row(label, kind, len(marks), *(f"{share:.0%}" for share in np.mean(marks, axis=0)))
    row("All", "", len(totals), *(f"{share:.1%}" for share in np.mean(totals, axis=0)))


if __name__ == "__main__":
    main()
