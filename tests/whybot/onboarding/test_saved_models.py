"""From a saved model and a CSV to logged decisions: each outcome is the one that the model's own `predict` gives."""

import json
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
import saved_models
import xgboost
from saved_models import DIGITS, MODELS, PADDED, WORDS, as_categories, borrowers, extreme, numbers, pickled
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier

from actions.versions import models
from db import OPERATOR
from whybot.errors import WhybotError
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.ingest.table_import import import_table
from whybot.onboarding import registry
from whybot.onboarding.first_trial import Told
from whybot.onboarding.starter import starter_spec

BY_VOTE_OR_NAME = ("hard voting", "onnx svc, three classes", "function that compares digits as text")

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch, tmp_path):
    """A process for each of these would take a minute in all. test_model_processes.py takes each format through one."""
    monkeypatch.setattr(models, "InProcess", lambda hosted: hosted.recipe().runner())
    monkeypatch.setattr(registry.Study, "of", lambda _: registry.Study.model_construct())
    monkeypatch.chdir(tmp_path)


def write_spec(file, table, target, **told):
    (table if target is None else table.assign(y=np.ravel(target))).to_csv("table.csv", index=False)
    spec = starter_spec(file, Path("table.csv"), "m", None if target is None else "y", Path("m.yaml"), Told(**told))
    Path("m.yaml").write_text(spec)
    return spec


def logged(home, file, table, target, **told):
    write_spec(file, table, target, **told)
    registry.add(home.log, Path("m.yaml"))
    table.to_csv("log.csv", index=False)
    import_table(home, "m", Path("log.csv"))
    return home.log.decisions.latest(OPERATOR, "m", len(table))[::-1]


@pytest.mark.parametrize("name", MODELS)
def test_each_outcome_is_the_models_own(plain_home, name):
    file, table, own = MODELS[name]()
    decisions = logged(plain_home, file, table, own)
    if np.asarray(own).dtype.kind == "f":
        assert [one.estimate for one in decisions] == pytest.approx(np.ravel(own), abs=1e-3)
    else:
        assert [one.outcome for one in decisions] == list(map(str, np.ravel(own)))
        has_scores = len({score for one in decisions for score in one.scores.values()}) > 2
        assert has_scores == (name not in BY_VOTE_OR_NAME)


def test_a_tuned_threshold_around_xgboost_keeps_its_probabilities(plain_home):
    file, table, own = MODELS["tuned threshold"]()
    chances = [one.scores["1"] for one in logged(plain_home, file, table, own)]
    assert chances == pytest.approx(joblib.load(file).predict_proba(table)[:, 1])


def before_3_1(table, outcome):
    """Those releases wrote the same file, without the names of the levels."""
    model = extreme(enable_categorical=True).fit(table, outcome)
    model.save_model("m.json")
    content = json.loads(Path("m.json").read_text())
    content["learner"]["gradient_booster"]["model"].pop("cats", None)
    Path("m.json").write_text(json.dumps(content | {"version": [2, 1, 4]}))
    return "m.json", table, model.predict(table)


@pytest.mark.parametrize("levels", [WORDS, sorted(WORDS), sorted(DIGITS), sorted(map(int, DIGITS)), PADDED], ids=str)
@pytest.mark.parametrize("is_real", [True, False])
def test_the_order_of_levels_that_the_model_knows_by_number_is_found_from_the_target(plain_home, levels, is_real):
    table, outcome = as_categories(levels)
    file, _, own = before_3_1(table, outcome)
    decisions = logged(plain_home, file, table, outcome if is_real else own)
    assert [one.outcome for one in decisions] == list(map(str, own))


def test_levels_whose_order_cannot_be_told_are_asked_for(plain_home):
    file, table, own = before_3_1(*as_categories())
    with pytest.raises(WhybotError, match="office only by number, and without a target"):
        write_spec(file, table, None)
    with pytest.raises(WhybotError, match="it has 4 or more of them, where the data has 2"):
        write_spec(file, table[rest := table["office"].isin(DIGITS[2:])], own[rest])
    decisions = logged(plain_home, file, table[rest], None, levels=[f"office={','.join(DIGITS)}"])
    assert [one.outcome for one in decisions] == list(map(str, own[rest]))


def test_levels_beyond_ascii_which_xgboost_garbles_are_right_or_asked_for(plain_home):
    pytest.importorskip("xgboost", minversion="3.1")
    towns = ["Zürich", "Genève", "Bern", "Chur"]
    with pytest.raises(WhybotError, match="the target does not show their order"):
        write_spec(*pickled(extreme(enable_categorical=True), *as_categories(towns)))
    file, table, own = pickled(extreme(enable_categorical=True), *as_categories(sorted(towns)))
    assert [one.outcome for one in logged(plain_home, file, table, own)] == list(map(str, own))


SCORERS = {
    "random": "import numpy\ndef predict(t): return t['pay'] + numpy.random.normal(size=len(t))",
    "scaled by its batch": "def predict(t): return t['pay'] - t['pay'].mean()",
    "coded by its batch": "def predict(t): return t['pay'] + 9 * t['office'].astype('category').cat.codes",
}


@pytest.mark.parametrize("source", SCORERS.values(), ids=SCORERS)
def test_a_model_whose_score_for_a_row_is_not_settled_is_refused(source):
    Path("m.py").write_text(source)
    with pytest.raises(WhybotError, match=r"scores row \d+ of the data otherwise when that row comes alone"):
        write_spec("m.py", borrowers()[0], None)


class Moody(LogisticRegression):
    """It has no scores, and changes another one of its choices each time."""

    predict_proba = decision_function = property()
    asked = 0

    def predict(self, table):
        self.asked += 1
        return 1 * (table["pay"].to_numpy() > 50) ^ (np.arange(len(table)) == 7 + self.asked)


def test_a_model_whose_own_predict_differs_is_refused():
    file, table, own = pickled(Moody(), *numbers())
    with pytest.raises(WhybotError, match=r"for 2 of 240 rows, such as row \d+, its own `predict` does not give"):
        write_spec(file, table, own)


class NeverTheIndebted(LogisticRegression):
    def predict(self, table):
        return super().predict(table) * (table["owed"] < 60)


def test_a_rule_in_the_operators_predict_holds_though_no_reference_row_shows_it(plain_home):
    logged(plain_home, *pickled(NeverTheIndebted(), *numbers()))
    record(
        plain_home, "m", [Record(decision_id=f"owes {owed}", inputs={"pay": 200, "owed": owed}) for owed in (59, 60)]
    )
    assert [plain_home.decision("m", f"owes {owed}").outcome for owed in (59, 60)] == ["1", "0"]


def test_declared_levels_reach_the_model_as_a_pandas_category(plain_home):
    Path("m.py").write_text("def predict(t): return 1.5 * t['office'].cat.codes")
    table = borrowers()[0]
    with pytest.raises(WhybotError, match="a pandas category only if"):
        write_spec("m.py", table, None)
    decisions = logged(plain_home, "m.py", table, None, levels=[f"office={','.join(WORDS)}"])
    assert [one.estimate for one in decisions] == [1.5 * WORDS.index(one) for one in table["office"]]


def test_a_table_whose_levels_the_model_does_not_know_is_refused():
    file, _, own = pickled(saved_models.encoded(LogisticRegression()), *borrowers(WORDS))
    with pytest.raises(WhybotError, match="knows none of the values in office: it has east, north"):
        write_spec(file, borrowers(PADDED)[0], own)


@pytest.mark.parametrize(
    "model", [OneVsRestClassifier(LogisticRegression()), Ridge(), xgboost.XGBClassifier()], ids=type
)
def test_a_model_of_several_targets_is_refused(model):
    table, outcome = numbers()
    file = pickled(model, table, np.column_stack([outcome, table["pay"] > 50]))[0]
    with pytest.raises(WhybotError, match="predicts several targets at once"):
        write_spec(file, table, None)


def test_a_models_own_marker_for_a_gap_is_no_amount(plain_home):
    table, outcome = numbers()
    table.loc[::9, "owed"] = -1
    logged(plain_home, *pickled(extreme(missing=-1), table, outcome))
    owed = plain_home.deciders.get(plain_home.log.versions.find("m").id).explainer.space["owed"]
    assert (owed.low, list(owed.special)) == (0, [-1])


def test_a_category_coded_by_a_long_number_keeps_its_digits(plain_home):
    codes = [9007199254741093, 9007199254741095, 7, 8]
    decisions = logged(plain_home, *pickled(saved_models.encoded(LogisticRegression()), *borrowers(codes)))
    assert [one.inputs["office"] for one in decisions] == pd.Series(borrowers(codes)[0]["office"]).tolist()
