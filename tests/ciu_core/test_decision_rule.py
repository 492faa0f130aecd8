import numpy as np
import pandas as pd
import pytest
from examples import EXAM, every, exam_model, logistic

from ciu_core import Bands, Condition, Derived, Explainer, HardRule, InputError, Limit

BANDS = Bands({"admit": 0.9, "interview": 0.5}, otherwise="reject", score="1")


def marks(maths, essay, **others):
    return {"maths": maths, "essay": essay, "shoe_size": 40, **others}


def test_bands_divide_one_score():
    explainer = Explainer(exam_model(), EXAM, cutoff=BANDS)
    assert [one.outcome for one in explainer.decide([marks(5, 3), marks(5, 0), marks(4, 1)])] == [
        "admit",
        "interview",
        "reject",
    ]
    assert explainer.threshold(marks(4, 1), "essay", "interview") == 2
    span = explainer.holds(marks(4, 3), "essay")
    assert (span.low, span.high) == (2, 4)


def test_what_lowers_the_score_speaks_for_the_lower_band():
    explainer = Explainer(exam_model(), EXAM, cutoff=BANDS)
    assert (
        explainer.explain(marks(1, 5), "reject")["maths"].influence
        > 0
        > explainer.explain(marks(1, 5), "admit")["maths"].influence
    )
    assert explainer.contrast(marks(2, 7), "interview", "admit").leads["maths"] > 0
    assert explainer.contrast(marks(2, 7), "interview", "reject").leads["essay"] > 0


ADULT = HardRule("adults only", [Condition("age", "below", 18)], outcome=0)
SECOND_LOOK = HardRule("a weak essay is checked", [Condition("essay", "at_most", 2)], outcome="checked", model_says=[1])
RULED = Explainer(exam_model(), EXAM.assign(age=np.resize(range(15, 30), len(EXAM))), rules=[SECOND_LOOK, ADULT])


def test_a_rule_before_the_model_comes_first_and_one_after_it_needs_its_outcome():
    results = RULED.decide([marks(9, 1, age=17), marks(9, 1, age=18), marks(1, 1, age=18)])
    found = [(one.outcome, one.rule and one.rule.text, one.outcome_by_score) for one in results]
    assert found == [("0", ADULT.text, "1"), ("checked", SECOND_LOOK.text, "1"), ("0", None, "0")]


def test_advice_goes_through_the_rules():
    assert [one.changes for one in RULED.counterfactuals(marks(1, 1, age=20), 1)] == [{"essay": 9}]
    assert RULED.counterfactuals(marks(9, 9, age=17), 1, fixed=["age"]).impossible
    assert RULED.survey(marks(9, 9, age=17)).tipping_features == ["age"]


def test_a_rule_keeps_a_gap_from_a_model_that_cannot_take_one():
    rule = HardRule("both papers are needed", [Condition("essay", "missing", True)], outcome=0)
    assert Explainer(exam_model(), EXAM, rules=[rule]).decide([marks(9, None)])[0].rule.text == rule.text


@pytest.mark.parametrize(
    "condition",
    [Condition("nope", "below", 1), Condition("essay", "below", "__import__('os')"), Condition("essay", "==", 1)],
)
def test_a_condition_is_data_and_is_checked_at_once(condition):
    with pytest.raises(InputError):
        Explainer(exam_model(), EXAM, rules=[HardRule("text", [condition], outcome=0)])


LOANS = every(debt=range(10, 101, 10), income=range(100, 401, 50))
LOANS["ratio"] = 100 * LOANS["debt"] / LOANS["income"]
BY_RATIO = logistic(LOANS[["ratio"]], ["no", "yes"], [-1], 30.01)
RATIO = {"ratio": Derived("ratio", ["debt", "income"], times=100)}
CASE = {"debt": 80, "income": 200, "ratio": 40}


def test_a_derived_feature_follows_its_sources_and_can_be_a_reason():
    explanation = Explainer(BY_RATIO, LOANS, derived=RATIO).explain(CASE, "yes")
    # An income of 400 halves the ratio to 20.
    assert explanation["income"].ymax == pytest.approx(1 / (1 + np.exp(-10.01)))
    assert not explanation["income"].exact
    assert explanation["ratio"].influence < 0


def test_advice_names_the_sources():
    explainer = Explainer(BY_RATIO, LOANS, derived=RATIO)
    options = explainer.counterfactuals(CASE, "yes")
    assert [one.changes for one in options] == [{"income": 267}, {"debt": 60}]
    assert options[1].follows == {"ratio": 30}
    assert explainer.what_if(CASE, {"debt": 20})[0][0] == {"ratio": 10}
    assert not Explainer(BY_RATIO, LOANS, derived=RATIO, limits={"ratio": Limit("up")}).counterfactuals(CASE, "yes")


def test_a_lookup_is_read_from_the_data():
    table = pd.DataFrame({"education": ["school", "degree", "doctorate"], "years": [10, 15, 20]})
    explainer = Explainer(lambda t: t["years"], table, derived={"years": Derived("lookup", ["education"])})
    found = explainer.explain({"education": "school", "years": 10})["education"]
    assert (found.ymin, found.ymax) == (10, 20)


def test_a_formula_that_the_data_contradicts_is_refused():
    with pytest.raises(InputError, match="in only 0% of the data"):
        Explainer(BY_RATIO, LOANS, derived={"ratio": Derived("ratio", ["debt", "income"])})


LINE = every(a=np.arange(1001) / 10)


def rising(table):
    return table["a"] / 100


@pytest.mark.parametrize("tests", [[("above", 41), ("below", 41.3)], [("one_of", [41.1])]])
def test_a_span_stops_at_a_rule_however_narrow(tests):
    rule = HardRule("odd", [Condition("a", *test) for test in tests], outcome="yes")
    explainer = Explainer(rising, LINE, outcomes=["no", "yes"], rules=[rule], limits={"a": Limit(low=80)})
    assert 41 <= explainer.holds({"a": 30}, "a").high < 41.1


def test_a_band_narrower_than_the_usual_step_is_found():
    bands = Bands({"ok": 0.808, "refer": 0.802}, otherwise="no", score="yes")
    assert Explainer(rising, LINE, outcomes=["no", "yes"], cutoff=bands).threshold({"a": 30}, "a", "refer") == 80.2


def test_a_limit_for_one_call_does_not_lift_never():
    explainer = Explainer(rising, LINE, outcomes=["no", "yes"], limits={"a": Limit("never")})
    assert not explainer.counterfactuals({"a": 30}, "yes", limits={"a": Limit(step=5)})


def test_no_value_is_invented_for_a_division_by_zero():
    with pytest.raises(InputError, match="divided by zero"):
        Explainer(BY_RATIO, LOANS, derived=RATIO).what_if(CASE, {"income": 0})


def test_a_tiny_estimate_is_not_taken_for_its_target():
    (option,) = Explainer(lambda t: t["a"] * 1e-12, LINE).counterfactuals({"a": 30}, at_most=1e-11)
    assert option.changes == {"a": 10}
