import numpy as np
import pandas as pd
import pytest
from examples import Counted, every
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

from ciu_core import Condition, Derived, Explainer, Feature, HardRule, InputError, Limit, audit, whole
from ciu_core.causes import Causes, Link
from ciu_core.whole.neighbours import gaps

COUNT = [*range(90)]
LATE = pd.DataFrame({"late": [-9] * 110 + COUNT})
# From 300 to 849, with up to six missing in a row.
SCORES = [one for one in range(300, 850) if one % 50 not in range(3, 9)]
NO_YES = {"outcomes": ["no", "yes"]}


def passing(test, table=LATE, **settings):
    return Explainer(lambda t: 1.0 * test(t.iloc[:, 0]), table, **NO_YES, **settings)


@pytest.mark.parametrize(
    ("amounts", "codes"),
    [
        (COUNT, [-9]),
        (COUNT, [-9] * 500),
        (COUNT, [-9, -8, -7] * 3),
        (COUNT, [-1] * 10),
        (COUNT, [9999]),
        (COUNT, [-9999, 9999] * 2),
        (COUNT, [365243] * 20),
        (COUNT, [1_000_000] * 5),
        (SCORES, [999] * 40),
        (SCORES, [997, 998, 999] * 2),
        ([18, 25, 26, *range(28, 76), 78, 80], [98, 99] * 3),
        ([0] * 50 + [*range(14)], [96, 98, 98]),
        ([0, 1] * 20, [-9, -9]),
        (np.linspace(-50, 50, 80), [-999] * 3),
        (np.linspace(0, 50_000, 80), [-9] * 3),
    ],
)
def test_what_is_plainly_a_code_is_found(amounts, codes):
    feature = Feature.infer("x", pd.Series([*amounts, *codes]))
    assert (feature.special, feature.low, feature.high) == (tuple(sorted(set(codes))), min(amounts), max(amounts))


@pytest.mark.parametrize(
    "amounts",
    [
        [0] * 500 + [*range(5000, 6000, 10)],
        [*range(100)] + [99] * 30,
        [0] * 500 + [100, 600, 2000, 5000, 15_000, 28_000, 41_000] + [99_999] * 9,
        [round(1.3**power) for power in range(50)],
        [*range(-9, 30)] * 3,
        [*range(-1, 30)] * 3,
        [-1, 0, 1] * 9,
        [9, 19, 49, 999] * 9,
        [*SCORES, *range(850, 999, 4)] + [999] * 40,
        COUNT + [1_234_567.89] * 30,
        COUNT + [1_234_567] * 6,
        COUNT + [-2718.28] * 6,
        COUNT + [-2718] * 6,
    ],
    ids=lambda amounts: f"{amounts[0]} to {amounts[-1]}",
)
def test_amounts_are_not_taken_for_codes(amounts):
    assert Feature.infer("x", pd.Series(amounts)).special == ()


@pytest.mark.parametrize("special", [None, {"late": [-9]}])
def test_a_code_is_never_advised(special):
    explainer = passing(lambda late: late < -4, special=special)
    assert explainer.counterfactuals({"late": 5}, "yes") == []
    survey = explainer.survey({"late": 5})
    assert (survey.tipping_features, survey.combination) == ([], [])
    span = explainer.holds({"late": 5}, "late")
    assert (span.low, span.high, span.changes_below) == (0, 89, False)


def test_with_no_codes_declared_advice_still_keeps_out_of_the_empty_stretch():
    assert passing(lambda late: late < -4, special={"late": []}).threshold({"late": 5}, "late", "yes") == -9


@pytest.mark.parametrize("is_tree", [False, True])
def test_an_amount_that_is_mostly_zero_is_advised_at_zero_or_among_its_values(is_tree):
    table = pd.DataFrame({"gain": [0] * 400 + [*range(5013, 9000, 40)]})
    model = DecisionTreeRegressor().fit(table, table["gain"] > 0) if is_tree else lambda t: 1.0 * (t["gain"] > 2500)
    explainer = Explainer(model, table)
    assert explainer.counterfactuals({"gain": 0}, at_least=1)[0].changes == {"gain": 5100}
    assert explainer.counterfactuals({"gain": 6000}, at_most=0)[0].changes == {"gain": 0}


def test_a_spike_that_only_may_be_a_code_is_not_advised():
    table = pd.DataFrame({"x": [1, *range(30, 80)] + [99] * 9})
    explainer = passing(lambda x: x > 90, table.assign(x=table["x"].where(~table["x"].between(57, 64), 30)))
    assert (explainer.space["x"].special, explainer.counterfactuals({"x": 40}, "yes")) == ((), [])


def test_a_code_within_the_range_is_stepped_over():
    explainer = passing(lambda x: x >= 99, every(x=range(200)), special={"x": [99]})
    assert explainer.threshold({"x": 5}, "x", "yes") == 100


def test_a_code_is_probed_with_its_share_and_is_not_typical():
    explainer = Explainer(lambda t: t["late"].where(t["late"] >= 0, 200), LATE)
    late = explainer.explain({"late": -9})["late"]
    assert (late.ymin, late.ymax, late.utility) == (0, 200, 1)
    assert late.reference_utility == pytest.approx((110 * 200 + sum(COUNT)) / 200 / 200)
    reference = explainer.reference
    assert (reference.typical("late"), reference.count("late", -9), reference.count("late", None)) == (44, 110, 0)
    values = [value for value, _ in explainer.survey({"late": 5}).curve("late")]
    assert (values[0], values[-2:]) == (0, [89, -9])
    assert whole.effects(explainer)[0].values[-1] == -9
    assert audit.reversal(explainer, whole.effects(explainer)[0], None, rises=True) is None


def test_advice_may_leave_a_code_and_starts_from_the_typical_value():
    explainer = passing(lambda late: late.between(0, 21.5))
    (option,) = explainer.counterfactuals({"late": -9}, "yes")
    # The amounts' median deviation is 22.5, and leaving the code counts 1.
    assert (option.changes, option.distance) == ({"late": 21}, pytest.approx(1 + 23 / 22.5))
    span = explainer.holds({"late": -9}, "late")
    assert (span.low, span.changes_above) == (None, True)


@pytest.mark.parametrize("own", [3, 50, -9])
def test_trees_stay_exact_with_codes_and_a_marker_of_the_models_own(own):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"a": random.choice([*range(101), *[50, -9] * 20], 300), "b": random.integers(0, 100, 300)})
    model = make_pipeline(
        SimpleImputer(missing_values=50, strategy="constant", fill_value=500), RandomForestRegressor(5, random_state=0)
    ).fit(table, random.normal(size=300))
    found = Explainer(model, table).explain({"a": own, "b": 40})
    on_a, on_b = model.predict(every(a=[-9, *range(101)], b=[40])), model.predict(every(a=[own], b=range(100)))
    for one, scores in ((found["a"], on_a), (found["b"], on_b)):
        assert (one.exact, one.ymin, one.ymax) == (True, pytest.approx(scores.min()), pytest.approx(scores.max()))
    mean = model.predict(table.assign(b=40)).mean()
    assert found["a"].reference_utility == pytest.approx((mean - on_a.min()) / np.ptp(on_a))


def test_only_a_declared_code_escapes_a_hard_rule():
    rules = [HardRule("too few", [Condition("late", "below", 5)], "no")]
    outcomes = [
        passing(lambda late: late < 50, rules=rules, special=special).decide([{"late": -9}])[0].outcome
        for special in (None, {"late": [-9]})
    ]
    assert outcomes == ["no", "yes"]


def test_a_code_goes_through_no_formula():
    table = every(debt=[10.0, 20.0, 30.0], income=[-9, 10, 20, 40])
    table["ratio"] = (table["debt"] / table["income"]).where(table["income"] > 0, -9)
    explainer = Explainer(lambda t: t["ratio"], table, derived={"ratio": Derived("ratio", ["debt", "income"])})
    ((follows, _),) = explainer.what_if({"debt": 10, "income": 20, "ratio": 0.5}, {"income": -9})
    assert follows == {"ratio": -9}
    causes = Causes.fit(explainer, [Link("income", "debt", 1.0)])
    assert causes.carry(explainer, {"debt": 10, "income": -9, "ratio": -9}, {"income": 20}) == {}


def test_rules_groups_neighbours_and_drift_keep_a_code_apart():
    explainer = passing(lambda late: late < 0, pd.DataFrame({"late": [-9] * 60 + COUNT * 2}))
    (rule,) = whole.rule_sets(explainer)[0].rules
    assert (rule.conditions, rule.outcome) == ((Condition("late", "one_of", (-9,)),), "yes")
    groups = audit.outcome_rates(explainer, "late")
    assert (groups[0].low, groups[-1].low, groups[-1].high, groups[-1].count) == (0, -9, -9, 60)
    assert gaps(explainer, np.array([[-9.0], [0.0]]), np.array([-9.0]), {"late": 1})[1].tolist() == [[0], [1]]
    (drift,) = audit.drift(explainer, [{"late": value} for value in [-9] * 270 + COUNT])
    assert (drift.value, drift.shares) == (-9, (0.25, 0.75))


@pytest.mark.parametrize("special", [{"nope": [1]}, {"late": -9}, {"late": ["none"]}, {"town": [1]}])
def test_wrong_codes_are_refused(special):
    with pytest.raises(InputError, match=next(iter(special))):
        passing(lambda late: late < 0, LATE.assign(town="Leeds"), special=special)


def test_advice_and_spans_do_not_end_at_someones_own_value():
    table = pd.DataFrame({"pay": [1237, *range(20_000, 60_000, 100), 855_909]})
    span = passing(lambda pay: pay > 0, table).holds({"pay": 30_000}, "pay")
    assert (span.low, span.high) == (1300, 850_000)
    assert passing(lambda pay: pay > 855_000, table).counterfactuals({"pay": 30_000}, "yes") == []


def test_what_was_left_untried_is_not_called_impossible():
    in_the_stretch = passing(lambda x: x == 20, pd.DataFrame({"x": [0, 0, *range(40, 60)]}))
    past_the_last_round_value = passing(lambda x: x > 9950, every(x=range(0, 9999, 7)), limits={"x": Limit("up")})
    for explainer, own in ((in_the_stretch, 0), (past_the_last_round_value, 9910)):
        options = explainer.counterfactuals({"x": own}, "yes")
        assert (options, options.impossible) == ([], False)


def test_a_long_code_keeps_its_digits():
    table = pd.DataFrame({"shop": pd.Categorical([9007199254741093, 7]), "x": [0.5, 1.5]})
    explainer = Explainer(model := Counted(lambda t: t["x"]), table)
    for row in (table.iloc[[0]], np.array([9007199254741093, 0.5]), {"shop": "9007199254741093", "x": 1}):
        assert explainer.explain(row)["shop"].value == 9007199254741093
    explainer.decide([{"shop": 9007199254741095, "x": 1}])
    assert model.last["shop"].tolist() == [9007199254741095]
