import re

import joblib
import pytest
from examples import EXAM, add, exam_model

from actions.decider import unpack
from whybot import registry
from whybot.demo.loans import applicants, scoring_model
from whybot.errors import WhybotError
from whybot.starter import starter_spec


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("cutof: 1", "exam.yaml, line 4: cutof: expected one of these keys (name, model, data,"),
        ("features:\n  maths: {lable: x}", "line 5: features.maths.lable: expected one of these keys (label,"),
        ("features: {maths: {change: less}}", "change: expected 'any', 'up', 'down' or 'never', got 'less'"),
        (
            "features: {math: {}}",
            "features.math: expected a column of the data (maths, essay, shoe_size), got 'math'; is it 'maths'?",
        ),
        ("cutoff: {outcome: 1}", "cutoff.at_least: this key is required"),
        ("cutoff: {outcome: 1, at_least: 70}", "cutoff.at_least: expected a probability from 0 to 1"),
        ("outcomes: {yes: {}}", "outcomes.yes: expected one of the model's classes (0, 1)"),
        ("outcomes: {0: {favourable: true}, 1: {favourable: true}}", "outcomes.1.favourable: expected one at most"),
        ("outcomes: {1: {serves: x}}", "outcomes.1.serves: expected one of the goals"),
        ("goals: {a: {text: t, serves: b}, b: {text: t, serves: a}}", "got a circle: a > b > a"),
        ("contexts: {c: {concepts: {k: [k]}}}", "contexts.c.concepts.k: expected features and smaller concepts"),
        ("target: maths", "target: expected the column that is predicted"),
        ("name: twice", "line 4: expected YAML"),
        ("features: [", "expected YAML"),
    ],
)
def test_a_wrong_spec_gets_its_file_key_and_what_was_expected(empty_home, tmp_path, spec, message):
    with pytest.raises(WhybotError, match=re.escape(message)):
        add(empty_home, tmp_path, "exam", exam_model(), EXAM, spec)


@pytest.fixture
def starter(tmp_path):
    past = applicants(300, seed=0, late_payment_cost=1).assign(full_name="A Person")
    joblib.dump(scoring_model(past), tmp_path / "model.joblib")
    past.to_csv(tmp_path / "past.csv", index=False)
    out = tmp_path / "loans.yaml"
    out.write_text(starter_spec(tmp_path / "model.joblib", tmp_path / "past.csv", "loans", "repaid", out))
    return out


def test_the_starter_spec_works_unedited(empty_home, starter):
    decider = empty_home.deciders.get(registry.add(empty_home.log, starter)[0].id)
    assert (decider.favourable, decider.labels.outcome("no")) == ("yes", "not repaid")
    assert decider.explainer.space["savings"].has_gaps


def test_the_starter_specs_examples_work_when_uncommented(empty_home, starter):
    starter.write_text(re.sub(r"(?m)^( *)# (?= *[a-z_]+:)(?!  synonyms|  protected)", r"\1", starter.read_text()))
    spec = empty_home.deciders.get(registry.add(empty_home.log, starter)[0].id).spec
    assert (spec.cutoff.at_least, spec.outcomes["no"].serves, list(spec.concepts)) == (
        0.7,
        "main_goal",
        ["circumstances"],
    )


def test_columns_that_nothing_needs_are_not_stored(empty_home, starter):
    version = registry.add(empty_home.log, starter)[0]
    assert "full_name" not in unpack(empty_home.log.versions.blob(version.data_digest))
