"""Deciders whose weights are set and not fitted, so that what they should answer can be worked out on paper."""

import itertools

import joblib
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from whybot import registry
from whybot.ingest import Record, record

MARKUP = "<img src=x onerror=alert(1)> **{{ 7*7 }}**"


def every(**values):
    return pd.DataFrame(itertools.product(*values.values()), columns=list(values))


def logistic(table, classes, weights, bias):
    model = LogisticRegression().fit(table, np.resize(classes, len(table)))
    model.coef_, model.intercept_ = np.array(weights, dtype=float, ndmin=2), np.array(bias, dtype=float, ndmin=1)
    return model


def add(home, folder, name, model, table, spec=""):
    joblib.dump(model, folder / f"{name}.joblib")
    table.to_csv(folder / f"{name}.csv", index=False)
    (folder / f"{name}.yaml").write_text(f"name: {name}\nmodel: {name}.joblib\ndata: {name}.csv\n{spec}")
    return registry.add(home.log, folder / f"{name}.yaml")[0]


def log(home, version, *records):
    record(home, version, [Record(**one) for one in records])


def marks(decision_id, maths, essay, **details):
    return {"decision_id": decision_id, "inputs": {"maths": maths, "essay": essay, "shoe_size": 40}, **details}


EXAM = every(maths=range(11), essay=range(11), shoe_size=[36, 40, 44])
EXAM_SPEC = """
outcomes: {1: {label: admitted, favourable: true}, 0: {label: rejected}}
cutoff: {outcome: 1, at_least: %s}
"""


def exam_model(pass_mark=10):
    """The log-odds of admission are 2 maths + essay − the pass mark. Shoe size has no weight."""
    return logistic(EXAM, [0, 1], [2, 1, 0], -pass_mark)


def install_examples(home, folder):
    first = add(home, folder, "exam", exam_model(), EXAM, EXAM_SPEC % 0.5)
    log(
        home,
        first,
        marks("low", 2, 4),
        marks("other", 3, 3),
        marks("J1", 6, 6, subject_id="joint"),
        marks("J2", 1, 0, subject_id="joint"),
        marks("B1", 5, 1, subject_id="both"),
        marks("S1", 8, 8, subject_id="same"),
        marks("S2", 9, 8, subject_id="same", goal="fill the last places", trigger="a place came free"),
        marks("O1", 1, 1, subject_id="helped", decision="admitted", decided_by="the dean"),
        marks("O2", 1, 1, subject_id="helped"),
        marks("agreed", 1, 1, decision="rejected", decided_by="the dean"),
        marks("odd", 1, 1, decision="admitted"),
        marks("1042", 9, 9, subject_id="c-1017"),
    )
    log(home, add(home, folder, "exam", exam_model(12), EXAM, EXAM_SPEC % 0.9), marks("B2", 5, 1, subject_id="both"))

    # rent = 500 + 10 area − 20 distance
    flats = every(area=range(20, 101, 10), distance=range(11))
    flats["rent"] = 500 + 10 * flats["area"] - 20 * flats["distance"]
    model = LinearRegression().fit(flats[["area", "distance"]], flats["rent"])
    spec = "target: rent\nestimate: {unit: €}\nnouns: {decision: flat}\nfeatures: {distance: {unit: km}}"
    log(
        home,
        add(home, folder, "rents", model, flats, spec),
        {"decision_id": "F0", "subject_id": "f", "inputs": {"area": 70, "distance": 9}},
        {"decision_id": "F1", "subject_id": "f", "inputs": {"area": 90, "distance": 9}},
    )

    # Fever speaks for hospital, cough for the clinic, and neither for home.
    patients = every(fever=range(6), cough=range(6))
    model = logistic(patients, ["clinic", "home", "hospital"], [[0, 1], [0, 0], [1, 0]], [-2, 0, -3])
    log(home, add(home, folder, "triage", model, patients), {"decision_id": "P1", "inputs": {"fever": 5, "cough": 1}})

    visitors = pd.DataFrame({"referrer": [MARKUP] * 10 + ["search"] * 20 + ["a private name"]})
    model = make_pipeline(ColumnTransformer([("text", OneHotEncoder(), ["referrer"])]), LogisticRegression())
    model.fit(visitors, ["blocked"] * 10 + ["allowed"] * 21)
    version = add(home, folder, "gate", model, visitors)
    log(home, version, {"decision_id": "V1", "inputs": {"referrer": MARKUP}, "trigger": "one\n\n---\n- two"})
