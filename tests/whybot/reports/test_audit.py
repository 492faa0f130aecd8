import itertools
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import add, log, logistic

from actions.disclosure import permitted
from actions.explaining.case import Case
from actions.kinds import KINDS
from actions.phrasing.phraser import Phraser
from actions.request import Request
from db import OPERATOR, Turn
from whybot.errors import WhybotError
from whybot.ingest.table_import import import_table
from whybot.onboarding import registry

SPEC = "target: hired\noutcomes: {1: {label: hired, favourable: true}}\nfeatures:\n  sex: {protected: true}\n"


def candidates(seed, count=800):
    """The rowers are the men. The model hires a rower whose mark is 5 or less."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"rows": random.integers(0, 2, count), "mark": random.integers(0, 11, count)})
    return table.assign(sex=np.where(table["rows"], "male", "female"), hired=table["rows"])


@pytest.fixture
def hiring(empty_home, tmp_path):
    table = candidates(0)
    model = logistic(table[["rows", "mark"]], [0, 1], [20, -1], -14.5)
    return lambda more="": add(empty_home, tmp_path, "hiring", model, table, SPEC + more)


@pytest.mark.any_database
def test_the_audit_names_a_stand_in_a_gap_a_reversed_effect_and_drift(empty_home, hiring, cli):
    version = hiring("  mark: {effect: raises}\n")
    log(empty_home, version, *({"inputs": {"rows": n % 2, "mark": 9 + n % 2}} for n in range(60)))
    report = json.loads(cli(empty_home, "audit", "hiring", "--json").stdout)
    (sex,) = report["fairness"]["features"]
    assert (sex["is_used"], [one["feature"] for one in sex["stand_ins"]]) == (False, ["rows"])
    table = candidates(0)
    men = table[table["sex"] == "male"]
    rates = {one["low"]: (one["count"], one["rate"]) for one in sex["rates"]}
    assert rates == {"male": (len(men), pytest.approx((men["mark"] <= 5).mean())), "female": (800 - len(men), 0)}
    assert [one["feature"] for one in (*report["fairness"]["reversals"], *report["drift"]["drifts"])] == ["mark"] * 2
    assert "Mark is meant to raise the chance of being hired" in cli(empty_home, "audit", "hiring").stdout


def test_accuracy_comes_only_from_held_out_rows_or_logged_outcomes(empty_home, hiring, cli, start_server, tmp_path):
    version = hiring()
    log(empty_home, version, *({"decision_id": n, "inputs": {"rows": 1, "mark": n}} for n in range(10)))
    with start_server(empty_home) as server:

        def measured(text="how accurate is the model?"):
            facts = server.key("staff").post("/api/chat", json={"text": text}).json()["facts"]
            return [(one["source"], one["count"], one["accuracy"]) for one in facts["measured"]]

        def post(decision_id, actual):
            body = {"decider": "hiring", "actuals": [{"decision_id": decision_id, "actual": actual}]}
            return server.key("ingest").post("/api/actuals", json=body).status_code

        assert measured() == []
        (tmp_path / "real.csv").write_text("decision_id,actual\n" + "".join(f"{n},1\n" for n in range(9)) + "9,\n")
        assert cli(empty_home, "actuals", "hiring", tmp_path / "real.csv").stdout == "Real outcomes logged: 9\n"
        assert [post(9, "hired"), post(9, 1), post(9, 0), post(9, "maybe"), post(77, 1)] == [200, 200, 409, 422, 404]
        assert measured() == [("logged", 10, 0.6)]
        assert measured("how accurate is the model for people with a mark over 4?") == [("logged", 5, 0.2)]

        held_out = candidates(1, 100)
        held_out.to_csv(tmp_path / "test.csv", index=False)
        hiring("held_out: test.csv\n")
        right = ((held_out["rows"] == 0) | (held_out["mark"] <= 5)).mean()
        assert measured() == [("held_out", 100, pytest.approx(right))]
        assert measured("how accurate is the model for female candidates?") == [
            ("held_out", 100 - held_out["rows"].sum(), 1)
        ]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("held_out: nowhere.csv", "held_out: expected a file"),
        ("causes: [{from: mark, to: marks}]", "causes.0: 'marks' is not a feature"),
        ("contexts: {law: {goal: justice}}", "contexts.law.goal: expected one of the goals"),
        ("contexts: {law: {labels: {marc: grade}}}", "is it 'mark'"),
        ("contexts: {law: {output: {model: hiring.joblib, label: merit}}}", "expected `outcome`, the class"),
    ],
)
@pytest.mark.any_database
def test_a_mistake_in_these_keys_is_named(hiring, more, message):
    with pytest.raises(WhybotError, match=message):
        hiring(more)


PHRASER = Phraser(Path("no templates of the operator"))
RANDOM = np.random.default_rng(0)
AWKWARD = {
    "one row": pd.DataFrame({"x": [1.5]}),
    "two rows": pd.DataFrame({"x": [0, 9], "age": ["young", "old"]}),
    "constant and empty columns": pd.DataFrame({"x": range(50), "same": 1, "age": np.nan}),
    "mostly gaps and zeros": pd.DataFrame({"x": [0] * 57 + [5, 9, np.nan], "sex": [None] * 58 + ["f", "m"]}),
    "a name in every row": pd.DataFrame({"x": range(300), "race": [f"n{n}" for n in range(300)]}),
    "flags and one-hot columns": pd.get_dummies(
        pd.DataFrame({"x": range(60), "flag": [True, False] * 30, "kind": list("abc") * 20})
    ),
    "huge and tiny": pd.DataFrame({"x": RANDOM.normal(0, 1e12, 80), "y": RANDOM.normal(0, 1e-9, 80)}),
}
MODELS = {
    "estimate": "table['x'].fillna(0) * 2.0",
    "constant": "table['x'].fillna(0) * 0.0",
    "labels": "['high' if x > 3 else 'low' for x in table['x']]",
    "three scores": "{'a': table['x'].fillna(0), 'b': 4 - table['x'].fillna(0), 'c': table['x'].fillna(0) * 0 + 2.5}",
}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("table", AWKWARD)
@pytest.mark.any_database
def test_any_table_can_be_studied_and_asked_about_as_a_whole(empty_home, tmp_path, table, model):
    AWKWARD[table].to_csv(tmp_path / "odd.csv", index=False)
    (tmp_path / "odd.py").write_text(f"def predict(table):\n    return {MODELS[model]}\n")
    classes = "classes: [low, high]" if model == "labels" else ""
    (tmp_path / "odd.yaml").write_text(f"name: odd\nmodel: odd.py\ndata: odd.csv\n{classes}")
    version, _ = registry.add(empty_home.log, tmp_path / "odd.yaml")
    decision = empty_home.decision("odd", str(import_table(empty_home, "odd", tmp_path / "odd.csv").count))
    for scope, kind, features, aspect in itertools.product(
        (OPERATOR, decision.subject_scope),
        ("why", "similar", "overall", "data", "performance", "method", "fairness"),
        ([], ["x"]),
        (None, "rules", "typical", "drift"),
    ):
        case = permitted(
            Case(Turn(0, scope, is_first=False), empty_home.log, empty_home.deciders, version.id, decision)
        )
        request = Request(kind=kind, decision=decision.decision_id, features=features, aspect=aspect)
        said = PHRASER.phrase(KINDS[kind](case, request), case, case.turn)
        assert said.text
        assert not re.search(r"\bnan\b|\bNone\b|:$| [.,]", said.text), said.text
