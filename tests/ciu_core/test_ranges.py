"""Ranges against brute force."""

from concurrent.futures import ThreadPoolExecutor

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from examples import Counted, customers, encoded, every
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder, QuantileTransformer, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ciu_core import Explainer

TABLE, GOOD = customers()
NATIVE = TABLE.astype({"region": "category"})

TREES = {
    "forest": (encoded(RandomForestClassifier(15, random_state=0)), TABLE),
    "extra trees": (encoded(ExtraTreesClassifier(5, random_state=0), MinMaxScaler(), OrdinalEncoder()), TABLE),
    "boosting": (encoded(GradientBoostingClassifier(n_estimators=30), QuantileTransformer(n_quantiles=20)), TABLE),
    "sparse": (encoded(DecisionTreeClassifier(random_state=0), encoder=OneHotEncoder(), sparse_threshold=1), TABLE),
    "histogram": (HistGradientBoostingClassifier(categorical_features="from_dtype", max_iter=20), NATIVE),
    "scaled histogram": (encoded(HistGradientBoostingClassifier(max_iter=20)), TABLE),
    "xgboost": (xgboost.XGBClassifier(n_estimators=20, enable_categorical=True), NATIVE),
    "scaled xgboost": (encoded(xgboost.XGBClassifier(n_estimators=20)), TABLE),
    "lightgbm": (lightgbm.LGBMClassifier(n_estimators=20, verbose=-1), NATIVE),
}


def brute_force(predict, table, row, name, points=4000):
    """The scores over a very fine grid, and over the feature's reference values."""
    column = table[name]
    values = column
    if column.dtype.kind in "if":
        fine = np.linspace(column.min(), column.max(), points)
        values = pd.concat([column, pd.Series(fine.round() if (column.dropna() % 1 == 0).all() else fine)])
    probes = table.iloc[[row] * len(values)].reset_index(drop=True)
    scores = predict(probes.assign(**{name: values.reset_index(drop=True)}))
    return scores, scores[: len(column)]


@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
@pytest.mark.parametrize("name", TREES)
def test_a_tree_ensembles_ranges_and_means_are_exact(name):
    model, table = TREES[name]
    explainer = Explainer(model.fit(table, GOOD), table)
    for row in (0, 1, int(table["debt"].isna().argmax()), int(table["region"].isna().argmax())):
        for found in explainer.explain(table.iloc[[row]], outcome=1).features:
            scores, at_reference = brute_force(
                lambda t: model.predict_proba(t)[:, 1].astype(float), table, row, found.name
            )
            assert found.exact
            assert (found.ymin, found.ymax) == pytest.approx((scores.min(), scores.max()), abs=1e-9)
            assert found.influence == pytest.approx(scores[row] - at_reference.mean(), abs=1e-9)


@given(st.integers(0, 10_000))
def test_no_leaf_is_too_narrow_to_be_found(seed):
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"x": random.lognormal(0, 3, 60)})
    model = DecisionTreeRegressor().fit(table, random.normal(size=60))
    found = Explainer(model, table).explain({"x": random.normal(0, 100)})["x"]
    assert (found.ymin, found.ymax) == (model.predict(table).min(), model.predict(table).max())


def test_trees_behind_a_step_that_mixes_features_are_searched():
    table = TABLE[["income", "age"]]
    model = make_pipeline(StandardScaler(), PCA(), RandomForestClassifier(5, random_state=0)).fit(table, GOOD)
    assert not Explainer(model, table).explain(table.iloc[0])["income"].exact


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "estimator",
    [MLPClassifier((40,), max_iter=400, learning_rate_init=0.02, random_state=0), SVR(gamma=1)],
    ids=["mlp", "svr"],
)
def test_a_smooth_models_ranges_are_within_two_thousandths(estimator):
    model = encoded(estimator).fit(TABLE, GOOD)
    predict = (lambda t: model.predict_proba(t)[:, 1]) if hasattr(model, "classes_") else model.predict
    explainer = Explainer(model, TABLE)
    for row in range(8):
        for found in explainer.explain(TABLE.iloc[[row]], 1 if hasattr(model, "classes_") else None).features:
            scores, _ = brute_force(predict, TABLE, row, found.name, points=1500)
            assert (found.ymin, found.ymax) == pytest.approx((scores.min(), scores.max()), abs=0.002)
            assert found.exact == (found.name in ("region", "age", "late"))


@settings(max_examples=300)
@given(st.floats(0, 1), st.floats(0.03, 0.5))
def test_a_peak_between_probes_is_found(centre, width):
    explainer = Explainer(lambda t: np.exp(-(((t["x"] - centre) / width) ** 2)), every(x=np.linspace(0, 1, 101)))
    assert explainer.explain({"x": 0.0})["x"].ymax == pytest.approx(1, abs=0.002)


def test_all_features_take_one_call_of_the_model():
    weights = np.linspace(-1, 1, 50)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 50)))
    explainer = Explainer(model := Counted(lambda t: t.to_numpy() @ weights), table)
    model.calls.clear()
    explainer.explain(table.iloc[0])
    assert len(model.calls) == 1


def test_a_ten_feature_concept_finds_its_corners_without_trying_them_all():
    table = pd.DataFrame(np.random.default_rng(0).uniform(size=(300, 10)), columns=list("abcdefghij"))
    signs = np.resize([1, -1], 10)
    model = Counted(lambda t: np.tanh(t.to_numpy() @ signs / 4))
    survey = Explainer(model, table, concepts={"all": list(table)}).survey(table.iloc[0])
    model.calls.clear()
    top = np.tanh(np.where(signs > 0, table.max(), table.min()) @ signs / 4)
    assert survey.explain()["all"].ymax == pytest.approx(top)
    assert sum(model.calls) < 2**10
    assert len(model.calls) <= 11


FOREST = encoded(RandomForestClassifier(15, random_state=0)).fit(TABLE, GOOD)
NESTED = Explainer(FOREST, TABLE, concepts={"money": ["income", "debt"], "all": ["money", "age", "region"]})


@settings(max_examples=10)
@given(st.integers(0, len(TABLE) - 1))
def test_a_concept_is_never_narrower_than_a_member_and_all_stays_within_bounds(row):
    explanation = NESTED.explain(TABLE.iloc[[row]])
    for concept in explanation.concepts:
        assert all(concept.ymin <= explanation[m].ymin and explanation[m].ymax <= concept.ymax for m in concept.members)
    for found in (*explanation.features, *explanation.concepts):
        assert 0 <= found.importance <= 1
        assert found.utility is None or 0 <= found.utility <= 1


def test_cases_explained_together_or_at_once_share_nothing():
    explainer, rows = Explainer(FOREST, TABLE), TABLE.head(12)
    alone = [explainer.explain(rows.iloc[[i]], outcome=1) for i in range(len(rows))]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda i: explainer.explain(rows.iloc[[i]], outcome=1), range(len(rows)))) == alone
    assert list(explainer.explain_many(rows, outcome=1)) == alone


def test_a_whole_table_is_explained_in_few_calls_of_bounded_size():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(1500, 10)))
    explainer = Explainer(model := Counted(lambda t: t.sum(axis=1)), table)
    model.calls.clear()
    assert sum(1 for _ in explainer.explain_many(table)) == 1500
    assert len(model.calls) < len(table) / 100
    assert max(model.calls) * 10 <= 1_100_000
