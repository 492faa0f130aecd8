import copy
import io
import pickle

import joblib
import numpy as np
import pandas as pd
import pytest
import skops.io
from examples import EXAM, customers, encoded, exam_model
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import LinearSVC

from ciu_core import Explainer, InputError, ModelError
from ciu_core.models import Model, adapt
from ciu_core.runners.files import load

PASSED = (2 * EXAM["maths"] + EXAM["essay"] > 10).to_numpy()


class Spy:
    def __init__(self):
        self.tables = []

    def predict(self, table):
        self.tables.append(table)
        return np.zeros(len(table))


def test_the_model_gets_the_types_and_values_that_it_was_trained_on():
    table = pd.DataFrame(
        {
            "text": ["a", None, "b"],
            "count": [1, 500, 9],
            "float_count": [0.0, np.nan, 300.0],
            "flag": [True, False, True],
            "grade": pd.Categorical(["low", "high", "low"], ["low", "mid", "high"], ordered=True),
            "constant": [7, 7, 7],
            "empty": [np.nan] * 3,
        }
    )
    spy = Spy()
    row = {"text": "b", "count": "9", "float_count": None, "flag": "true", "grade": "low", "constant": 7, "empty": None}
    Explainer(spy, table).explain(row)
    probed = spy.tables[-1]
    assert probed.dtypes.equals(table.dtypes)
    assert list(probed["grade"].cat.categories) == ["low", "mid", "high"]
    assert set(probed["text"].dropna()) == {"a", "b"}
    assert probed["text"].isna().any()
    assert (probed["float_count"].dropna() % 1 == 0).all()


def test_numbers_that_the_pipeline_encodes_are_categories():
    table = pd.DataFrame({"id": range(30), "branch": [10, 200, 3000] * 10})
    model = make_pipeline(ColumnTransformer([("c", OneHotEncoder(), ["branch"])]), LogisticRegression())
    search = GridSearchCV(model, {"logisticregression__C": [1]}, cv=2).fit(table, table["branch"] == 200)
    survey = Explainer(search, table).survey({"branch": 200})
    assert [value for value, _ in survey.curve("branch")] == [10, 200, 3000]
    assert list(survey.inputs) == ["branch"]


@pytest.mark.parametrize(
    "estimator",
    [LinearSVC(), NearestCentroid(), FixedThresholdClassifier(LogisticRegression(C=0.01), threshold=0.9)],
    ids=lambda estimator: type(estimator).__name__,
)
def test_the_outcome_is_the_one_that_the_estimator_picks(estimator):
    estimator.fit(EXAM, PASSED)
    results = Explainer(estimator, EXAM).decide(EXAM.to_dict("records"))
    assert [result.outcome for result in results] == [str(choice) for choice in estimator.predict(EXAM)]


def test_a_model_trained_on_an_array_takes_the_columns_in_order():
    model = LogisticRegression().fit(EXAM.to_numpy(), PASSED)
    assert Explainer(model, EXAM).explain(EXAM.iloc[5]).score == pytest.approx(
        model.predict_proba(EXAM.to_numpy())[5].max()
    )
    with pytest.raises(InputError, match="3 unnamed columns"):
        Explainer(model, EXAM.assign(extra=1))


def compressed(model):
    joblib.dump(model, buffer := io.BytesIO(), compress=3)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "save", [pickle.dumps, compressed, skops.io.dumps, lambda m: pickle.dumps({"model": m, "auc": 1})]
)
def test_a_model_loads_however_it_was_saved(save):
    assert np.array_equal(Model(load(save(exam_model()))).scores(EXAM), exam_model().predict_proba(EXAM))


@pytest.mark.parametrize(("content", "message"), [(b"a,b\n1,2\n", "not a model"), (b"cmy_steps\nScale\n.", "my_steps")])
def test_a_file_that_does_not_load_says_why(content, message):
    with pytest.raises(ModelError, match=message):
        load(content)


@pytest.mark.parametrize("forest", [RandomForestClassifier, ExtraTreesClassifier, RandomForestRegressor])
def test_a_forest_gives_its_own_scores_to_the_last_bit(forest):
    # Before this, extra trees took no gaps.
    pytest.importorskip("sklearn", minversion="1.6")
    table, classes = customers()
    method = "predict" if forest is RandomForestRegressor else "predict_proba"
    numbers, weights = table[["income", "debt", "age"]], np.linspace(0.1, 3, len(table))
    bare = forest(7, min_samples_leaf=3, random_state=0).fit(numbers, classes, weights)
    piped = encoded(forest(7, min_samples_leaf=3, random_state=0)).fit(table, classes)
    for model, rows in ((piped, table), (bare, numbers), (bare, numbers.dropna())):
        assert (adapt(model, []).scores(rows).ravel() == getattr(model, method)(rows).ravel()).all()


def test_a_skops_file_is_not_trusted_with_code_unless_its_types_are_named():
    model = make_pipeline(FunctionTransformer(copy.deepcopy), exam_model())
    with pytest.raises(ModelError, match=r"does not know to be safe: copy\.deepcopy"):
        load(content := skops.io.dumps(model), ".skops")
    assert np.array_equal(Model(load(content, ".skops", ["copy.deepcopy"])).scores(EXAM), model.predict_proba(EXAM))
    with pytest.raises(ModelError, match="not a skops file"):
        load(pickle.dumps(exam_model()), ".skops")


class Renamed(HistGradientBoostingClassifier):
    """As if a later release kept its trees under another name."""

    def predict_proba(self, table):
        return self.inner.predict_proba(table)

    def predict(self, table):
        return self.inner.predict(table)


def test_trees_that_cannot_be_read_are_searched():
    fitted = HistGradientBoostingClassifier(max_iter=5).fit(table := EXAM.astype(float) / 7, PASSED)
    renamed = Renamed()
    vars(renamed).update({name: value for name, value in vars(fitted).items() if name != "_predictors"}, inner=fitted)
    read, searched = (Explainer(one, table).explain(table.iloc[9])["maths"] for one in (fitted, renamed))
    assert (read.exact, searched.exact, searched.importance) == (True, False, pytest.approx(read.importance))


def test_a_forest_whose_trees_hold_counts_as_old_ones_did_gives_its_own_scores(monkeypatch):
    forest = RandomForestClassifier(3, max_depth=2, random_state=0).fit(EXAM, PASSED)
    own = forest.predict_proba(EXAM)
    for tree in forest.estimators_:
        tree.tree_.value[:] *= 10
    monkeypatch.setattr(forest, "predict_proba", lambda _: own)
    model = adapt(forest)
    assert all(np.array_equal(model.scores(EXAM), own) for _ in range(2))
