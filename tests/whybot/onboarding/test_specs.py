import re

import joblib
import lightgbm
import pandas as pd
import pytest
import skl2onnx
import xgboost
from examples import EXAM, add, every, exam_model, logistic
from sklearn.linear_model import LogisticRegression

from actions.versions.decider import unpack
from whybot.demo.loans import applicants, scoring_model
from whybot.errors import WhybotError
from whybot.ingest.table_import import import_table
from whybot.onboarding import registry
from whybot.onboarding.starter import starter_spec


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("cutof: 1", "exam.yaml, line 4: cutof: expected one of these keys (name, model, data,"),
        ("features:\n  maths: {lable: x}", "line 5: features.maths.lable: expected one of these keys (label,"),
        ("features: {maths: {change: less}}", "change: expected 'any', 'up', 'down' or 'never', got 'less'"),
        (
            "features: {math: {}}",
            "column of the data (maths, essay, shoe_size), got 'math'; is it 'maths'?",
        ),
        ("cutoff: {outcome: 1}", "cutoff.at_least: this key is required"),
        ("cutoff: {outcome: 1, at_least: 70}", "cutoff.at_least: expected a probability from 0 to 1"),
        ("outcomes: {yes: {}}", "outcomes.yes: expected an outcome (0, 1)"),
        ("outcomes: {0: {favourable: true}, 1: {favourable: true}}", "outcomes.1.favourable: expected one at most"),
        ("outcomes: {1: {serves: x}}", "outcomes.1.serves: expected one of the goals"),
        ("goals: {a: {text: t, serves: b}, b: {text: t, serves: a}}", "got a circle: a > b > a"),
        ("contexts: {c: {concepts: {k: [k]}}}", "contexts.c.concepts.k: concept 'k' contains itself"),
        ("target: maths", "target: expected the column that is predicted"),
        ("outcomes: {0: {label: out}, 1: {label: Out}}", "outcomes.1.label: expected a label that no other"),
        ("cutoff: {outcome: pass, at_least: 0.5}", "line 4: cutoff: expected an outcome (0, 1), got 'pass'"),
        ("bands: {at_least: {a: 0.5}, otherwise: b}", "line 4: bands: expected `score`"),
        ("rules: [{text: t, if: {maths: {below: 1}}, then: out}]", "rules.0.then: expected an outcome, or one"),
        ("rules: [{text: t, if: {age: {below: 1}}, then: 0}]", "rules.0: expected a feature or another column"),
        ("rules: [{text: t, if: {maths: {under: 1}}, then: 0}]", "under: expected one of these keys (below,"),
        ("rules: [{text: t, if: maths < 1, then: 0}]", "rules.0.if: expected keys and values"),
        ("features: {maths: {step: 0.5}}", "features.maths: expected a step above 0, and a whole one"),
        ("features: {maths: {derived: {sum: [essay]}}}", "features.maths.derived: derived 'maths': that sum gives"),
        ("name: twice", "line 4: expected YAML"),
        ("features: [", "expected YAML"),
    ],
)
def test_a_wrong_spec_gets_its_file_key_and_what_was_expected(plain_home, tmp_path, spec, message):
    with pytest.raises(WhybotError, match=re.escape(message)):
        add(plain_home, tmp_path, "exam", exam_model(), EXAM, spec)


@pytest.fixture
def starter(tmp_path):
    past = applicants(300, seed=0, late_payment_cost=1).assign(full_name="A Person")
    joblib.dump(scoring_model(past), tmp_path / "model.joblib")
    past.to_csv(tmp_path / "past.csv", index=False)
    out = tmp_path / "loans.yaml"
    out.write_text(starter_spec(str(tmp_path / "model.joblib"), tmp_path / "past.csv", "loans", "repaid", out))
    return out


def test_the_starter_spec_works_unedited(plain_home, starter):
    decider = plain_home.deciders.get(registry.add(plain_home.log, starter)[0].id)
    assert (decider.favourable, decider.labels.outcome("no")) == ("yes", "not repaid")
    assert decider.explainer.space["savings"].has_gaps


def test_the_starter_specs_examples_work_when_uncommented(plain_home, starter):
    starter.write_text(
        re.sub(
            r"(?m)^( *)# (?= *[a-z_]+:)(?!  synonyms|  protected|  description|  derived|  bands|  rules|  held_out)",
            r"\1",
            starter.read_text(),
        )
    )
    spec = plain_home.deciders.get(registry.add(plain_home.log, starter)[0].id).spec
    assert (spec.cutoff.at_least, spec.outcomes["no"].serves, list(spec.concepts)) == (
        0.7,
        "main_goal",
        ["circumstances"],
    )


def test_columns_that_nothing_needs_are_not_stored(plain_home, starter):
    version = registry.add(plain_home.log, starter)[0]
    assert "full_name" not in unpack(plain_home.log.versions.blob(version.data_digest))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("{url: 'http://me:secret@127.0.0.1/x'}", "model.url: expected an http"),
        ("{url: 'http://127.0.0.1/x', protocol: grpc}", "model.protocol: expected 'mlflow' or 'oip'"),
    ],
)
def test_a_wrong_address_is_refused_without_being_repeated(plain_home, tmp_path, model, message):
    (tmp_path / "s.yaml").write_text(f"name: n\ndata: d.csv\nmodel: {model}")
    with pytest.raises(WhybotError, match=re.escape(message)) as raised:
        registry.add(plain_home.log, tmp_path / "s.yaml")
    assert "secret" not in str(raised.value)


def test_a_personal_characteristic_is_protected_unless_the_spec_says_otherwise(plain_home, tmp_path):
    table = every(applicant_age=[20, 30], race=[0, 1], mileage=[0, 9])
    version = add(
        plain_home, tmp_path, "p", logistic(table, [0, 1], [1, 1, 1], 0), table, "features: {race: {protected: false}}"
    )
    assert [limit.change for limit in plain_home.deciders.get(version.id).limits.values()] == ["never", "any", "any"]


def save_booster(table, classes, path):
    xgboost.XGBClassifier(n_estimators=5).fit(table, classes).save_model(path)


def save_lightgbm(table, classes, path):
    lightgbm.LGBMClassifier(n_estimators=5, verbose=-1).fit(table, classes).booster_.save_model(path)


def save_onnx(table, classes, path):
    numbers = table.to_numpy("float32")
    path.write_bytes(
        skl2onnx.to_onnx(LogisticRegression().fit(numbers, classes), numbers[:1], target_opset=17).SerializeToString()
    )


def save_function(table, classes, path):
    path.write_text("def predict(table):\n    return (table['exam mark'] > 5).map({True: '1', False: '0'})\n")


@pytest.mark.parametrize(
    ("name", "save"),
    [("m.ubj", save_booster), ("m.txt", save_lightgbm), ("m.onnx", save_onnx), ("m.py", save_function)],
)
def test_every_kind_of_model_file_goes_from_init_to_a_logged_decision(plain_home, tmp_path, name, save):
    table = pd.get_dummies(every(**{"exam mark": range(11), "school": list("abc"), "year": range(4)}))
    save(table, (table["exam mark"] > 5).astype(int), tmp_path / name)
    table.to_csv(data := tmp_path / "d.csv", index=False)
    (spec := tmp_path / "s.yaml").write_text(starter_spec(str(tmp_path / name), data, "m", None, spec))
    registry.add(plain_home.log, spec)
    first, last = (plain_home.decision("m", str(number)) for number in (1, import_table(plain_home, "m", data).count))
    assert (first.outcome, last.outcome, last.inputs) == ("0", "1", {"exam mark": 10, "year": 3, "school": "c"})


def test_init_reads_units_from_names_and_ties_a_code_to_its_category(plain_home, tmp_path):
    table = every(degree=["none", "first", "higher"], term_months=range(12, 60, 2), garage_sqft=[0, 200])
    table["degree_code"] = table["degree"].map({"none": 1, "first": 9, "higher": 14})
    table.assign(other="x").to_csv(tmp_path / "d.csv", index=False)
    (tmp_path / "m.py").write_text("def predict(table): return (table['degree_code'] > 5).map({True: 'a', False: 'b'})")
    written = starter_spec(str(tmp_path / "m.py"), tmp_path / "d.csv", "m", None, tmp_path / "s.yaml")
    for line in ("{label: term, unit: months}", "{label: garage area, unit: sq ft}", "derived: {lookup: degree}}"):
        assert line in written
    with pytest.raises(WhybotError, match="'other' holds none of a, b"):
        starter_spec(str(tmp_path / "m.py"), tmp_path / "d.csv", "m", "other", tmp_path / "s.yaml")
