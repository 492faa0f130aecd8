"""Deciders whose weights are set and not fitted, so that what they should answer can be worked out on paper."""

import itertools

import joblib
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry

MARKUP = "<img src=x onerror=alert(1)> **{{ 7*7 }}**"


def every(**values):
    return pd.DataFrame(itertools.product(*values.values()), columns=list(values))


class Counted:
    """A function as a model, with the number of rows in each call."""

    def __init__(self, function):
        self.function, self.calls = function, []

    def __call__(self, table):
        self.calls.append(len(table))
        self.last = table
        return self.function(table)


def customers():
    """Numbers, counts, text and gaps, with an outcome that depends on them all."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "income": random.lognormal(3, 0.5, 300).round(1),
            "debt": random.integers(0, 400, 300).astype(float),
            "age": random.integers(18, 70, 300),
            "late": random.poisson(1, 300),
            "region": random.choice(["north", "south", "east"], 300),
        }
    )
    lean = (
        table["income"] / 10
        - table["debt"] / 100
        - table["late"]
        + (table["region"] == "south")
        + np.sin(table["age"] / 5)
    )
    table.loc[5::17, "debt"], table.loc[3::23, "region"] = np.nan, np.nan
    return table, (lean + random.normal(size=300) > -0.5).astype(int).to_numpy()


def encoded(estimator, scaler=None, encoder=None, sparse_threshold=0):
    numbers = make_pipeline(SimpleImputer(add_indicator=True), scaler or StandardScaler())
    texts = make_pipeline(SimpleImputer(strategy="constant", fill_value="?"), encoder or OneHotEncoder())
    branches = [("numbers", numbers, ["income", "debt", "age", "late"]), ("texts", texts, ["region"])]
    return make_pipeline(ColumnTransformer(branches, sparse_threshold=sparse_threshold), estimator)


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
    return record(home, version.decider, [Record(**one) for one in records], version.number)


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


SCORER = """
def repaid(table):
    '''The chance of repayment falls by a point for each point of the ratio, and by a tenth for a renter.'''
    return (1.1 - table["ratio"] / 100 - 0.1 * (table["home"] == "rented")).clip(0, 1)
"""
CARDS_SPEC = """
name: cards
model: scorer.py:repaid
classes: [default, repaid]
data: cards.csv
nouns: {decision: application}
bands: {score: repaid, label: chance of repayment, at_least: {approved: 0.8, referred: 0.5}, otherwise: declined}
outcomes: {approved: {favourable: true}, held: {}}
rules:
  - {text: applicants must be 18 or over, if: {age: {below: 18}}, then: declined}
  - {text: a large debt is always checked, if: {debt: {above: 9000}}, model_says: approved, then: held}
features:
  debt: {unit: $, step: 500}
  income: {unit: $, change: up, step: 1000}
  home: {change: never}
  ratio: {label: debt ratio, unit: "%", derived: {ratio: [debt, income], times: 100}}
"""


def card(decision_id, debt, income, age=30, **details):
    inputs = {"debt": debt, "income": income, "ratio": 100 * debt / income, "age": age, "home": "owned"}
    return {"decision_id": decision_id, "inputs": inputs, **details}


def install_cards(home, folder):
    table = every(
        debt=range(1000, 12_001, 1000), income=range(10_000, 50_001, 5000), age=[17, 40], home=["owned", "rented"]
    )
    table.assign(ratio=100 * table["debt"] / table["income"]).to_csv(folder / "cards.csv", index=False)
    (folder / "scorer.py").write_text(SCORER)
    (folder / "cards.yaml").write_text(CARDS_SPEC.replace("approved: 0.8", "approved: 0.6"))
    log(home, registry.add(home.log, folder / "cards.yaml")[0], card("C0", 8000, 20_000, subject_id="c"))
    (folder / "cards.yaml").write_text(CARDS_SPEC)
    cases = [card("C1", 8000, 20_000, subject_id="c"), card("C2", 1000, 20_000, age=17), card("C3", 10_000, 50_000)]
    log(
        home,
        registry.add(home.log, folder / "cards.yaml")[0],
        *cases,
        card("C4", 4000, 20_000),
        card("C5", 9000, 10_000),
    )


def install_examples(home, folder):
    install_cards(home, folder)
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

    # price = 2 rooms + area. By the spec, a room brings 10 of area, and in the data 10 of area bring 1 window.
    houses = every(rooms=range(1, 6), area=range(50, 151, 10)).assign(windows=lambda table: table["area"] // 10)
    model = LinearRegression().fit(houses, 0 * houses["area"])
    model.coef_, model.intercept_ = np.array([2.0, 1.0, 0.0]), 0.0
    spec = "causes: [{from: rooms, to: area, slope: 10}, {from: area, to: windows}]\n"
    version = add(home, folder, "houses", model, houses, spec + "features: {rooms: {effect: lowers}}")
    log(home, version, {"decision_id": "H1", "inputs": {"rooms": 2, "area": 70, "windows": 8}})

    # The log-odds of ">50K" are hours / 10 − 4, and 1 more for a doctorate.
    workers = every(
        hours=range(10, 70, 10),
        sex=["Female", "Male"],
        degree=["Bachelors", "Masters", "Doctorate"],
        since=[1990, 2010],
    )
    columns = ColumnTransformer([("text", OneHotEncoder(), ["sex", "degree"])], remainder="passthrough")
    model = make_pipeline(columns, LogisticRegression()).fit(workers, np.resize(["<=50K", ">50K"], len(workers)))
    model[-1].coef_, model[-1].intercept_ = np.array([[0, 0, 0, 1, 0, 0.1, 0]]), np.array([-4.0])
    version = add(home, folder, "pay", model, workers, "features: {since: {label: year hired}}")
    rows = [
        (20, "Female", "Masters", 1990),
        (60, "Female", "Doctorate", 2010),
        (50, "Male", "Bachelors", 2010),
        (30, "Male", "Masters", 2010),
    ]
    days = ["2025-11-03", "2025-03-04", "2025-05-05", "2025-02-06"]
    log(
        home,
        version,
        *(
            {
                "decision_id": 501 + n,
                "subject_id": f"w-{n}",
                "decided_at": days[n],
                "inputs": dict(zip(workers, row, strict=True)),
            }
            for n, row in enumerate(rows)
        ),
    )

    # The log-odds of approval are 4 − loan / 50 + balance / 1000 − interest rate / 5, and 1 more on plan 007.
    offers = every(
        loan=[50, 128, 300, 600], balance=[-3000, 0, 4000], interest_rate=[3, 9], plan=["007", "012", "basic"]
    )
    columns = ColumnTransformer([("text", OneHotEncoder(), ["plan"])], remainder="passthrough")
    model = make_pipeline(columns, LogisticRegression()).fit(offers, np.resize(["approved", "declined"], len(offers)))
    model[-1].coef_, model[-1].intercept_ = -np.array([[1, 0, 0, -1 / 50, 1 / 1000, -1 / 5]]), np.array([-4.0])
    spec = "features: {loan: {unit: $, scale: 1000}, balance: {unit: $}, interest_rate: {unit: '%'}}"
    inputs = {"loan": 128, "balance": -2000, "interest_rate": 9, "plan": "basic"}
    log(home, add(home, folder, "plans", model, offers, spec), {"decision_id": "M1", "inputs": inputs})
