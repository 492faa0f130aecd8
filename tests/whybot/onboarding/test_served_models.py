"""Models behind HTTP, on a stand-in for MLflow's and MLServer's servers."""

import itertools
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pandas as pd
import pytest
from saved_models import PADDED, borrowers, encoded, logistic, numbers
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

from ciu_core import ModelError
from ciu_core.models import remote
from db import OPERATOR
from whybot.errors import WhybotError
from whybot.ingest.records import Record, RecordError
from whybot.ingest.scoring import record
from whybot.onboarding import registry
from whybot.onboarding.first_trial import Told
from whybot.onboarding.starter import starter_spec

INFER, INVOCATIONS = "/v2/models/m/infer", "/invocations"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, server = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        status, reply = next(server.statuses), {"error": "not now"}
        try:
            if status == 200 and self.path == INVOCATIONS:
                reply = {
                    "predictions": getattr(server.model, server.method)(
                        pd.DataFrame(**body["dataframe_split"])
                    ).tolist()
                }
            elif status == 200:
                name = body.get("outputs", [{"name": "predict"}])[0]["name"]
                given = getattr(server.model, name)(pd.DataFrame({one["name"]: one["data"] for one in body["inputs"]}))
                reply = {"outputs": [{"name": name, "shape": given.shape, "data": given.ravel().tolist()}]}
        except (AttributeError, ValueError, TypeError) as error:
            status, reply = 500, {"error": str(error)}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def served(plain_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(remote, "PAUSES", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:

        def add(path, model, table, outcome, method="predict"):
            server.model, server.method = model.fit(table, outcome), method
            table.assign(y=outcome).to_csv("t.csv", index=False)
            address = f"http://127.0.0.1:{server.server_port}{path}"
            Path("m.yaml").write_text(starter_spec(address, Path("t.csv"), "m", "y", Path("m.yaml"), Told()))
            registry.add(plain_home.log, Path("m.yaml"))

        def log(table):
            rows = table.astype(object).where(table.notna(), None).to_dict("records")
            record(plain_home, "m", [Record(inputs=row) for row in rows])
            return plain_home.log.decisions.latest(OPERATOR, "m", len(table))[::-1]

        server.statuses, server.add, server.log = itertools.repeat(200), add, log
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("classes", [(0, 1), ("no", "yes"), (3, 5, 8)])
def test_a_classifier_that_gives_its_labels_unless_asked_is_asked_for_its_chances(served, classes):
    table, outcome = numbers(classes)
    served.add(INFER, logistic(), table, outcome)
    logged = served.log(table)
    assert [one.outcome for one in logged] == list(map(str, served.model.predict(table)))
    assert [one.scores[str(classes[-1])] for one in logged] == pytest.approx(served.model.predict_proba(table)[:, -1])


@pytest.mark.parametrize(
    ("path", "model"),
    [(INFER, LinearSVC()), (INVOCATIONS, logistic()), (INFER, FixedThresholdClassifier(logistic(), threshold=0.9))],
)
def test_one_whose_chances_are_not_to_be_had_or_do_not_decide_is_still_a_classifier(served, path, model):
    table, outcome = numbers((1, 2))
    served.add(path, model, table, outcome)
    assert [one.outcome for one in served.log(table)] == list(map(str, model.predict(table)))


def test_a_served_regressor_stays_one(served):
    table, outcome = numbers(())
    served.add(INFER, Ridge(), table, outcome)
    assert [one.estimate for one in served.log(table)] == pytest.approx(served.model.predict(table))


def test_classes_that_are_listed_in_another_order_than_the_servers_are_refused(served, plain_home):
    served.add(INFER, logistic(), *numbers(("bad", "good")))
    Path("m.yaml").write_text(Path("m.yaml").read_text().replace("[bad, good]", "[good, bad]"))
    with pytest.raises(WhybotError, match="the order of the model's scores, which is bad, good"):
        registry.add(plain_home.log, Path("m.yaml"))


@pytest.mark.parametrize("path", [INFER, INVOCATIONS])
def test_a_score_does_not_depend_on_the_rows_that_share_its_batch(served, path):
    table, outcome = borrowers(PADDED)
    table.loc[outcome == 1, "office"] = np.nan
    # Among text a server reads null as NaN, and this takes only NaN for a gap; in an empty column it is None.
    filling = make_pipeline(SimpleImputer(strategy="constant"), OneHotEncoder(handle_unknown="ignore"))
    served.add(path, encoded(logistic(), filling), table, outcome, "predict_proba")
    for rows in (table, table[table["office"].isna()], table[:1]):
        chances = [one.scores["1"] for one in served.log(rows)]
        assert chances == pytest.approx(served.model.predict_proba(table)[rows.index, 1])


@pytest.mark.parametrize("status", [429, 500, 502, 503])
@pytest.mark.parametrize("failures", [1, 3, 4, 7])
def test_a_passing_failure_is_never_blamed_on_a_decision(served, status, failures):
    table, outcome = numbers()
    served.add(INVOCATIONS, logistic(), table, outcome, "predict_proba")
    served.log(table[:1])
    served.statuses, stored = itertools.cycle([status] * failures + [200]), 0
    for _ in range(5):
        try:
            stored += len(served.log(table[:1]))
        except ModelError:
            continue
    assert stored == 5 or failures > len(remote.PAUSES)


def test_a_value_on_which_the_server_always_fails_is_named(served):
    table, outcome = borrowers()
    served.add(INFER, encoded(logistic(), OneHotEncoder()), table, outcome)
    with pytest.raises(RecordError, match="cannot take 'moon' here") as refusal:
        served.log(table[:5].assign(office=["east", "east", "east", "moon", "east"]))
    assert (refusal.value.position, refusal.value.column) == (3, "office")
