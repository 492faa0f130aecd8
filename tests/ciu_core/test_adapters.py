import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import lightgbm
import numpy as np
import pandas as pd
import pytest
import skl2onnx
import xgboost
from examples import EXAM, Counted, customers, every, exam_model, logistic
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ciu_core import Explainer, InputError, ModelError
from ciu_core.models import Endpoint, Model
from ciu_core.runners.files import load

TABLE, GOOD = customers()
NATIVE = TABLE.astype({"region": "category"})
ROW = {"maths": 2, "essay": 4, "shoe_size": 40}


def scores(explainer, table, outcome):
    return [result.scores[outcome] for result in explainer.decide(table.to_dict("records"))]


@pytest.mark.parametrize("suffix", [".json", ".ubj", ".txt"])
def test_a_boosters_own_file_gets_its_categories_back_from_plain_text(suffix):
    if suffix == ".txt":
        model = lightgbm.LGBMClassifier(n_estimators=10, verbose=-1).fit(NATIVE, GOOD)
        content = model.booster_.model_to_string().encode()
    else:
        pytest.importorskip("xgboost", minversion="3.1")
        model = xgboost.XGBClassifier(n_estimators=10, enable_categorical=True).fit(NATIVE, GOOD)
        content = bytes(model.get_booster().save_raw(suffix[1:]))
    explainer = Explainer(Model(load(content, suffix), ["bad", "good"]), TABLE)
    assert scores(explainer, TABLE, "good") == pytest.approx(model.predict_proba(NATIVE)[:, 1])
    assert explainer.explain(TABLE.iloc[0])["income"].exact
    assert Explainer(model, TABLE).explain(TABLE.iloc[0], 1).influences == pytest.approx(
        explainer.explain(TABLE.iloc[0], "good").influences, abs=1e-6
    )


@pytest.mark.parametrize("zipmap", [True, False])
def test_an_onnx_pipeline_with_a_text_column_keeps_its_class_names(zipmap):
    table, classes = TABLE[["income", "region"]].dropna(), np.where(GOOD, "good", "bad")[TABLE["region"].notna()]
    columns = make_column_transformer((StandardScaler(), ["income"]), (OneHotEncoder(), ["region"]))
    model = make_pipeline(columns, LogisticRegression()).fit(table, classes)
    sample = table.astype({"income": np.float32, "region": object}).head(1)
    content = skl2onnx.to_onnx(model, sample, options={"zipmap": zipmap}, target_opset=17).SerializeToString()
    assert scores(Explainer(Model(load(content, ".onnx")), table), table, "good") == pytest.approx(
        model.predict_proba(table)[:, 1], abs=1e-5
    )


def test_an_onnx_model_may_take_one_tensor():
    content = skl2onnx.to_onnx(exam_model(), EXAM.to_numpy(np.float32)[:1], target_opset=17).SerializeToString()
    assert Explainer(Model(load(content, ".onnx")), EXAM).explain(ROW, 1).score == pytest.approx(0.1192, abs=1e-4)


def test_an_agents_scores_are_explained_by_action():
    def values(table):
        return pd.DataFrame({"wait": 0.0 * table["gap"], "go": 2.0 * table["gap"] - 5})

    explainer = Explainer(values, every(gap=range(6)))
    assert (explainer.model.probabilistic, explainer.explain({"gap": 1}).outcome) == (False, "wait")
    assert explainer.explain({"gap": 1}, "go")["gap"].utility == 0.2
    assert explainer.threshold({"gap": 1}, "gap", "go") == 3


def test_a_function_may_give_just_the_outcomes_name():
    explainer = Explainer(lambda t: np.where(t["maths"] > 5, "pass", "fail"), EXAM)
    assert (explainer.model.graded, explainer.threshold(ROW, "maths", "pass")) == (False, 6)


def test_naming_an_estimators_own_classes_in_another_order_does_not_swap_them():
    assert Explainer(exam_model(), EXAM, outcomes=[1, 0]).explain(ROW, 1).score == pytest.approx(0.1192, abs=1e-4)


@pytest.mark.parametrize("outcomes", [["Yes", "No"], ["No", "Yes"], ["YES", "no"]])
@pytest.mark.parametrize("is_function", [False, True])
def test_outcomes_are_matched_with_the_models_own_names_whatever_their_case(outcomes, is_function):
    fitted = logistic(EXAM, ["no", "yes"], [2, 1, 0], -10)
    model = (lambda t: pd.DataFrame(fitted.predict_proba(t), columns=fitted.classes_)) if is_function else fitted
    assert Explainer(model, EXAM, outcomes=outcomes).explain(ROW, "yes").score == pytest.approx(0.1192, abs=1e-4)


@pytest.mark.parametrize("outcomes", [["approved", "declined"], ["yes", "maybe"]])
def test_other_names_for_classes_that_have_their_own_are_not_matched_by_guess(outcomes):
    with pytest.raises(InputError, match="calls its classes no, yes"):
        Explainer(logistic(EXAM, ["no", "yes"], [2, 1, 0], -10), EXAM, outcomes=outcomes)


@pytest.mark.parametrize("drop_first", [False, True])
def test_columns_encoded_before_the_model_are_one_feature(drop_first):
    table = pd.get_dummies(
        every(home_type=["flat", "house", "boat"], has_car=[0, 1], has_pet=[0, 1], n=range(9)), drop_first=drop_first
    )
    model = Counted(lambda t: 3.0 * t["home_type_house"] + t["home_type_flat"])
    explainer = Explainer(model, table)
    explanation = explainer.explain(table.iloc[[0]])
    assert set(explanation.influences) == {"home_type", "has_car", "has_pet", "n"}
    assert (explanation["home_type"].value, explanation["home_type"].utility) == ("flat", 1 / 3)
    assert model.last.filter(like="home_type").sum(axis=1).max() == 1
    assert model.last.dtypes.equals(table.dtypes)
    with pytest.raises(InputError, match="expected one level to be on"):
        explainer.explain({**table.iloc[0], "home_type_house": True})


def test_a_new_category_is_explained_if_the_model_takes_it():
    explainer = Explainer(lambda t: t["pet"].str.len(), pd.DataFrame({"pet": ["cat", "horse"]}))
    assert explainer.space["pet"].is_unusual("hamster")
    found = explainer.explain({"pet": "hamster"})["pet"]
    assert (found.importance, found.utility) == (1, 1)


class Served(BaseHTTPRequestHandler):
    """The exam's model, behind both protocols."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/slow":
            return time.sleep(0.5)
        if self.path == "/invocations":
            table = pd.DataFrame(**body["dataframe_split"])
            reply = {"predictions": exam_model().predict_proba(table).tolist()}
        else:
            table = pd.DataFrame(
                np.column_stack([np.reshape(one["data"], one["shape"]) for one in body["inputs"]]), columns=EXAM.columns
            )
            data = exam_model().predict_proba(table).ravel().tolist()
            reply = {"outputs": [{"name": "predict_proba", "shape": [len(table), 2], "datatype": "FP64", "data": data}]}
        self.send_response(200 if len(table) <= 100 and self.headers["Authorization"] == "Bearer sesame" else 400)
        self.end_headers()
        return self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def address(monkeypatch):
    monkeypatch.setenv("MODEL_TOKEN", "sesame")
    with ThreadingHTTPServer(("127.0.0.1", 0), Served) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "options"),
    [("/invocations", {}), ("/infer", {"protocol": "oip"}), ("/infer", {"protocol": "oip", "tensor": "x"})],
)
def test_a_served_model_is_asked_in_bounded_batches(address, path, options):
    endpoint = Endpoint(address + path, batch=100, token_variable="MODEL_TOKEN", **options)
    found = Explainer(endpoint, EXAM, outcomes=["fail", "pass"]).explain(ROW, "pass")
    assert (found.score, found["maths"].importance) == pytest.approx((0.1192, 0.9975), abs=1e-4)


@pytest.mark.parametrize(("path", "message"), [("/slow", r"within 0\.1 s"), ("/invocations", "answered 400")])
def test_a_served_model_that_fails_says_how(address, path, message):
    with pytest.raises(ModelError, match=message):
        Explainer(Endpoint(address + path, timeout=0.1 if path == "/slow" else 10), EXAM)
