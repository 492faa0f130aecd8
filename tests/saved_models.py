"""Ordinary models, as people save them. Each writes its file, and gives its name, its table and its own predictions."""

from pathlib import Path

import catboost
import joblib
import lightgbm
import numpy as np
import pandas as pd
import pytest
import skl2onnx
import skops.io
import xgboost
from sklearn import ensemble, linear_model, svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, TunedThresholdClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, StandardScaler, TargetEncoder

NUMBERS, ROWS = ["pay", "owed"], 240
WORDS, PADDED, DIGITS = ["west", "east", "south", "north"], ["03", "01", "04", "02"], ["100", "20", "3", "40"]
MODELS = {}


def borrowers(levels=WORDS, classes=(0, 1)):
    """The office matters about as much as the figures do, so a model that mistakes it errs on many rows."""
    random = np.random.default_rng(1)
    table = pd.DataFrame({"pay": random.integers(20, 90, ROWS) * 1.0, "owed": random.integers(0, 50, ROWS) * 1.0})
    office = random.integers(len(levels), size=ROWS)
    lean = table["pay"] - table["owed"] + np.array([30, -30, 10, -10])[office] + random.normal(0, 5, ROWS)
    outcome = np.array(classes)[pd.qcut(lean, len(classes), labels=False)] if classes else lean.to_numpy()
    return table.assign(office=pd.Series(levels)[office].to_numpy()), outcome


def as_categories(levels=DIGITS, classes=(0, 1), **options):
    table, outcome = borrowers(levels, classes)
    return table.astype({"office": pd.CategoricalDtype(levels, **options)}), outcome


def numbers(classes=(0, 1)):
    table, outcome = borrowers(classes=classes)
    return table[NUMBERS], outcome


def encoded(estimator, encoder=None):
    encoder = encoder or OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_pipeline(make_column_transformer((encoder, ["office"]), remainder=StandardScaler()), estimator)


def logistic():
    return linear_model.LogisticRegression()


def forest():
    return ensemble.RandomForestClassifier(6, max_depth=4, random_state=0)


def light(**options):
    return lightgbm.LGBMClassifier(n_estimators=15, min_data_per_group=5, cat_smooth=1, n_jobs=1, verbose=-1, **options)


def extreme(**options):
    return xgboost.XGBClassifier(n_estimators=15, n_jobs=1, **options)


def cat(kind=catboost.CatBoostClassifier):
    return kind(15, cat_features=["office"], thread_count=1, verbose=0, allow_writing_files=False)


def pickled(model, table, outcome=None):
    joblib.dump(model if outcome is None else model.fit(table, outcome), "m.joblib")
    return "m.joblib", table, model.predict(table)


def in_own_format(name, model, table, outcome, **options):
    model.fit(table, outcome, **options)
    getattr(model, "booster_", model).save_model(name)
    return name, table, model.predict(table)


def in_onnx(model, table, outcome, **options):
    sample = table.astype(
        {name: "float32" if name in NUMBERS or table[name].dtype.kind == "f" else object for name in table}
    )
    rows = sample if "office" in table else sample.to_numpy()
    converted = skl2onnx.to_onnx(model.fit(rows, outcome), rows[:1], target_opset=17, options=options or None)
    Path("m.onnx").write_bytes(converted.SerializeToString())
    return "m.onnx", table, model.predict(rows)


def saved(name, save):
    MODELS[name] = save


YES_NO, THREE = ("no", "yes"), ("fair", "good", "poor")

saved("onnx svc", lambda: in_onnx(svm.SVC(), *numbers()))
saved("onnx svc, unnamed scores", lambda: in_onnx(svm.SVC(), *numbers(YES_NO), zipmap=False))
saved("onnx svc, three classes", lambda: in_onnx(svm.SVC(), *numbers(THREE)))
saved("onnx linear svc", lambda: in_onnx(svm.LinearSVC(), *numbers(YES_NO)))
saved("onnx ridge", lambda: in_onnx(linear_model.RidgeClassifier(), *numbers((1, 2))))
saved("onnx, three unnamed scores", lambda: in_onnx(svm.LinearSVC(), *numbers(THREE)))
saved("onnx forest", lambda: in_onnx(ensemble.RandomForestClassifier(5, random_state=0), *numbers(), zipmap=False))
saved("onnx, padded levels", lambda: in_onnx(encoded(logistic()), *borrowers(PADDED)))
saved("onnx regressor", lambda: in_onnx(linear_model.Ridge(), *numbers(())))
saved("lightgbm, digits", lambda: pickled(light(), *as_categories()))
saved("lightgbm, whole numbers", lambda: pickled(light(), *as_categories([30, 10, 40, 20])))
saved("lightgbm, ordered", lambda: pickled(light(), *as_categories(WORDS, ordered=True)))
saved("lightgbm text, padded", lambda: in_own_format("m.txt", light(), *as_categories(PADDED)))
saved("lightgbm text, three classes", lambda: in_own_format("m.txt", light(), *as_categories(classes=(0, 1, 2))))
saved("xgboost, digits", lambda: pickled(extreme(enable_categorical=True), *as_categories()))
saved("xgboost json, padded", lambda: in_own_format("m.json", extreme(enable_categorical=True), *as_categories(PADDED)))
saved("xgboost linear", lambda: in_own_format("m.ubj", extreme(booster="gblinear"), *numbers()))
saved("xgboost linear, pickled", lambda: pickled(extreme(booster="gblinear"), *numbers()))
saved("xgboost softmax", lambda: in_own_format("m.json", extreme(objective="multi:softmax"), *numbers((0, 1, 2))))
saved("catboost", lambda: pickled(cat(), *borrowers(PADDED, YES_NO)))
saved("catboost file", lambda: in_own_format("m.cbm", cat(), *borrowers(["NA", "EU", "None", "007"], THREE)))
saved(
    "catboost regressor file", lambda: in_own_format("m.cbm", cat(catboost.CatBoostRegressor), *borrowers(DIGITS, ()))
)
saved("tuned threshold", lambda: pickled(TunedThresholdClassifierCV(extreme(), cv=2, thresholds=10), *numbers()))
saved("one against the rest", lambda: pickled(OneVsRestClassifier(encoded(logistic())), *borrowers(PADDED, THREE)))
saved("calibration", lambda: pickled(CalibratedClassifierCV(encoded(svm.LinearSVC()), cv=2), *borrowers(PADDED)))
saved("neighbours with ties", lambda: pickled(encoded(KNeighborsClassifier(4)), *borrowers(PADDED, YES_NO)))
saved("ordinal encoder", lambda: pickled(encoded(forest(), OrdinalEncoder()), *borrowers(DIGITS)))
saved("target encoder", lambda: pickled(encoded(logistic(), TargetEncoder()), *borrowers(PADDED)))
saved("histogram boosting", lambda: pickled(ensemble.HistGradientBoostingClassifier(max_iter=15), *as_categories()))
saved(
    "transformed target",
    lambda: pickled(TransformedTargetRegressor(encoded(linear_model.Ridge())), *borrowers(PADDED, ())),
)


def model(save):
    saved(save.__name__.replace("_", " "), save)


@model
def onnx_with_signs_in_its_names():
    table, outcome = borrowers()
    return in_onnx(encoded(logistic()), table.rename(columns={"pay": "2nd pay (£)", "owed": "debt-ratio"}), outcome)


@model
def lightgbm_with_several_sorts_of_category():
    table, outcome = as_categories(PADDED)
    table.insert(0, "is new", np.resize([0, 1], ROWS))
    table.insert(1, "grade", pd.Categorical(np.resize(["low", "high", "high"], ROWS), ["low", "high"], ordered=True))
    return pickled(light(), table.assign(floor=pd.Categorical(np.resize([1, 1, 0, 2], ROWS))), outcome)


@model
def lightgbm_behind_a_scaler():
    columns = make_column_transformer((StandardScaler(), NUMBERS), remainder="passthrough")
    return pickled(make_pipeline(columns.set_output(transform="pandas"), light()), *as_categories(PADDED))


@model
def xgboost_booster_that_stopped_early():
    table, outcome = numbers()
    fitting, checking = xgboost.DMatrix(table[:160], outcome[:160]), xgboost.DMatrix(table[160:], outcome[160:])
    settings = {"objective": "binary:logistic", "nthread": 1}
    booster = xgboost.train(settings, fitting, 99, evals=[(checking, "a")], early_stopping_rounds=30, verbose_eval=0)
    joblib.dump(booster, "m.joblib")
    return "m.joblib", table, 1 * (booster.predict(xgboost.DMatrix(table)) > 0.5)


@model
def xgboost_estimator_that_stopped_early():
    table, outcome = numbers()
    stopping = xgboost.XGBClassifier(early_stopping_rounds=30, n_jobs=1)
    in_own_format("m.json", stopping, table[:160], outcome[:160], eval_set=[(table[160:], outcome[160:])], verbose=0)
    return "m.json", table, stopping.predict(table)


@model
def catboost_with_a_threshold():
    table, outcome = borrowers()
    fitted = cat().fit(table, outcome)
    fitted.set_probability_threshold(0.7)
    return pickled(fitted, table)


@model
def threshold_on_a_decision_function():
    return pickled(FixedThresholdClassifier(logistic(), threshold=0.9, response_method="decision_function"), *numbers())


@model
def frozen_and_calibrated():
    table, outcome = borrowers(PADDED)
    frozen = pytest.importorskip("sklearn.frozen").FrozenEstimator(encoded(forest()).fit(table, outcome))
    return pickled(CalibratedClassifierCV(frozen), table, outcome)


@model
def hard_voting():
    members = [("a", encoded(logistic())), ("b", encoded(forest())), ("c", "drop")]
    return pickled(ensemble.VotingClassifier(members), *borrowers(PADDED, YES_NO))


@model
def voting_of_boosters():
    members = [("a", light()), ("b", extreme(enable_categorical=True)), ("c", light(max_depth=2))]
    return pickled(ensemble.VotingClassifier(members, voting="soft"), *as_categories(PADDED))


@model
def stacking_in_a_search():
    stack = ensemble.StackingClassifier([("a", encoded(logistic())), ("b", encoded(forest()))], cv=2)
    return pickled(GridSearchCV(stack, {"passthrough": [False]}, cv=2), *borrowers(PADDED))


@model
def encoder_behind_a_function():
    return pickled(make_pipeline(FunctionTransformer(pd.DataFrame.copy), encoded(logistic())), *borrowers(PADDED))


@model
def encoder_behind_an_imputer_with_gaps():
    table, outcome = borrowers(PADDED)
    table.loc[::7, "office"] = np.nan
    filling = make_pipeline(SimpleImputer(strategy="constant", fill_value="?"), OneHotEncoder(sparse_output=False))
    return pickled(encoded(forest(), filling), table, outcome)


@model
def encoder_on_an_array():
    table, outcome = borrowers(PADDED)
    columns = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), [2]), remainder=StandardScaler())
    joblib.dump(fitted := make_pipeline(columns, logistic()).fit(table.to_numpy(), outcome), "m.joblib")
    return "m.joblib", table, fitted.predict(table.to_numpy())


@model
def skops_forest():
    table, outcome = borrowers(PADDED)
    skops.io.dump(fitted := encoded(forest()).fit(table, outcome), "m.skops")
    return "m.skops", table, fitted.predict(table)


@model
def function_that_compares_digits_as_text():
    source = "def predict(t): return (t['pay'] + 30 * (t['office'] == '20') > 60).map({True: 'a', False: 'b'})"
    exec(source, names := {})
    Path("m.py").write_text(source)
    table = borrowers(DIGITS)[0]
    return "m.py", table, names["predict"](table)


SPACED, LIKE_GAPS = [f" {one}" for one in WORDS], ["NA", "EU", "None", "US"]
saved("catboost, spaced levels", lambda: pickled(cat(), *borrowers(SPACED)))
saved("onnx, spaced levels", lambda: in_onnx(encoded(logistic()), *borrowers(SPACED)))
saved("onnx, levels like gaps", lambda: in_onnx(encoded(logistic()), *borrowers([*LIKE_GAPS[:3], " US"])))
saved("lightgbm text, named classes", lambda: in_own_format("m.txt", light(), *numbers(THREE)))


def flags():
    table, outcome = borrowers()
    return table.assign(office=table["office"].isin(["west", "south"])), outcome


saved("catboost, flags", lambda: pickled(cat(), *flags()))


@model
def histogram_boosting_with_flags_as_a_category():
    table, outcome = flags()
    boosting = ensemble.HistGradientBoostingClassifier(max_iter=15, categorical_features="from_dtype")
    return pickled(boosting, table.astype({"office": "category"}), outcome)


@model
def catboost_poisson_file():
    table, outcome = borrowers(classes=())
    return in_own_format(
        "m.cbm", cat(catboost.CatBoostRegressor).set_params(loss_function="Poisson"), table, abs(outcome) / 9
    )


def with_none_for_gaps(encoder):
    table, outcome = borrowers()
    table["office"] = pd.Series([None if one == "west" else one for one in table["office"]], dtype=object)
    return pickled(encoded(logistic(), encoder), table, outcome)


saved("encoder that met None", lambda: with_none_for_gaps(None))
saved(
    "imputer of None",
    lambda: with_none_for_gaps(make_pipeline(SimpleImputer(missing_values=None, strategy="constant"), OneHotEncoder())),
)


def is_first(table, first):
    return table.assign(office=table["office"].astype(str).str.startswith(first) & table["office"].notna())


def behind_a_test(levels, first):
    table, outcome = borrowers()
    table["office"] = table["office"].map(dict(zip(WORDS, levels, strict=True)))
    return pickled(make_pipeline(FunctionTransformer(is_first, kw_args={"first": first}), logistic()), table, outcome)


saved("function of true as text", lambda: behind_a_test(["true", "false", "true", "false"], "t"))
saved("function of leading zeros", lambda: behind_a_test(["01", "20", "03", "40"], "0"))
saved("function of NA as a level", lambda: behind_a_test(LIKE_GAPS, "NA"))
