import itertools

import numpy as np
import pandas as pd
import pytest
from examples import EXAM, Counted, customers, encoded, every, exam_model, logistic
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from ciu_core import Cutoff, Explainer, InputError, Limit

LOW = {"maths": 2, "essay": 3, "shoe_size": 40}


def exam(pass_mark=10.5, **settings):
    return Explainer(exam_model(pass_mark), EXAM, **settings)


def changes(options):
    return [option.changes for option in options]


def test_the_nearest_single_changes_come_first():
    assert changes(exam().counterfactuals(LOW, 1)) == [{"maths": 4}, {"essay": 7}]


def test_a_cutoff_other_than_a_half_is_used():
    # The log-odds of 0.9 are 2.2.
    assert exam(cutoff=Cutoff("1", 0.9)).threshold(LOW, "essay", 1) == 9


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (Limit("never"), []),
        (Limit("down"), []),
        (Limit(high=3), []),
        (Limit(step=5), [{"maths": 5}]),
        (Limit("up"), [{"maths": 4}]),
    ],
)
def test_limits_are_kept(limit, expected):
    assert changes(exam(limits={"maths": limit}).counterfactuals(LOW, 1, fixed=["essay"])) == expected


def test_a_pair_is_found_when_no_single_change_will_do():
    # From 7, it takes 18 more. Maths alone gives 16, and each of its points is worth two of the essay's.
    assert changes(exam(24.5).counterfactuals(LOW, 1)) == [{"maths": 10, "essay": 5}]


def test_features_that_work_only_together_are_found():
    table = every(a=range(10), b=range(10), c=range(10))
    explainer = Explainer(lambda t: 1.0 * ((t["a"] == 7) & (t["c"] == 2)), table, outcomes=["no", "yes"])
    assert changes(explainer.counterfactuals({"a": 0, "b": 0, "c": 0}, "yes")) == [{"a": 7, "c": 2}]


def test_many_changes_are_found_with_none_to_spare():
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 11, (200, 12)), columns=list("abcdefghijkl"))
    explainer = Explainer(logistic(table, [0, 1], [1] * 12, -44.5), table)
    best = explainer.counterfactuals(dict.fromkeys(table, 0), 1)[0].changes
    assert (len(best), sum(best.values())) == (5, 45)


def test_nothing_would_do_it_differs_from_nothing_was_found():
    hopeless = exam(31).counterfactuals(LOW, 1)
    assert (hopeless, hopeless.impossible) == ([], True)
    table = pd.DataFrame(np.random.default_rng(0).uniform(size=(50, 30)))
    explainer = Explainer(model := Counted(lambda t: t.mean(axis=1) / 3), table, outcomes=["no", "yes"])
    unknown = explainer.counterfactuals(table.iloc[0], "yes")
    assert (unknown, unknown.impossible) == ([], False)
    assert len(model.calls) < 20


def test_a_case_that_has_the_outcome_needs_no_change():
    assert changes(exam().counterfactuals(LOW, 0)) == [{}]


def test_a_gap_may_be_filled_but_is_never_made():
    table = pd.DataFrame({"debt": [np.nan, *range(10)], "bonus": [*range(10), np.nan]})
    passes = lambda t: 1.0 * (t["debt"].isna() | (t["bonus"] > 6))  # noqa: E731
    options = Explainer(passes, table, outcomes=["no", "yes"]).counterfactuals({"debt": 5, "bonus": None}, "yes")
    assert changes(options) == [{"bonus": 7}]


def test_a_threshold_is_a_round_number_that_passes():
    table = every(loan=np.linspace(1000, 90_000, 500))
    explainer = Explainer(lambda t: 1.0 * (t["loan"] < 12_847.3), table, outcomes=["no", "yes"])
    assert explainer.threshold({"loan": 20_000}, "loan", "yes") == 12_000
    assert (
        Explainer(explainer.model, table, limits={"loan": Limit(step=10)}).threshold({"loan": 20_000}, "loan") == 12_840
    )


def test_a_window_narrower_than_the_usual_step_gets_more_digits():
    table = every(x=[0.5, 300.0, 500.1, 500.2, 500.3, 700.0, 900.0])
    model = DecisionTreeClassifier().fit(table, table["x"] == 500.2)
    assert Explainer(model, table).threshold({"x": 900}, "x", True) == 500.2


def test_a_column_that_is_mostly_zero_still_has_a_sensible_distance():
    table = pd.DataFrame({"gain": [0] * 97 + [1000, 2000, 3000]})
    explainer = Explainer(lambda t: 1.0 * (t["gain"] >= 1000), table, outcomes=["no", "yes"])
    assert explainer.counterfactuals({"gain": 0}, "yes")[0].distance == 0.5


def test_an_outcome_holds_within_a_span():
    explainer = Explainer(lambda t: 1.0 * t["size"].between(300, 640), every(size=range(1001)), outcomes=["no", "yes"])
    span = explainer.holds({"size": 500}, "size")
    assert (span.low, span.high, span.changes_below, span.changes_above) == (300, 640, True, True)
    span = exam().holds(LOW, "essay")
    assert (span.low, span.high, span.changes_below, span.changes_above) == (0, 6, False, True)


def test_a_regressor_is_given_a_figure_to_reach():
    explainer = Explainer(lambda t: 500 + 10 * t["area"], every(area=range(20, 101)))
    (option,) = explainer.counterfactuals({"area": 30}, at_least=1000)
    assert (option.changes, option.result.estimate) == ({"area": 50}, 1000)
    assert changes(explainer.counterfactuals({"area": 90}, at_most=1000)) == [{"area": 50}]
    with pytest.raises(InputError, match="at_least or at_most"):
        explainer.counterfactuals({"area": 30})


SUMS = pd.DataFrame(dict.fromkeys("abc", np.arange(100, 200)))
EVEN = dict.fromkeys("abc", 120)


def summing(needed, **settings):
    """Each point passes a hundredth of the reference data, which is more than it is of the value itself."""
    model = Counted(lambda t: (0.5 + (t["a"] + t["b"] + t["c"] - needed + 0.5) / 1000).clip(0, 1))
    explainer = Explainer(model, SUMS, outcomes=["no", "yes"], **settings)
    model.calls.clear()
    return explainer, model.calls


def test_the_gentlest_way_shares_one_large_change_among_three_in_few_calls():
    explainer, calls = summing(420)
    options = explainer.counterfactuals(EVEN, "yes", gentlest=True)
    assert (options[0].changes, options[0].hardest, options[0].large) == ({"a": 180}, pytest.approx(0.6), ["a"])
    assert (options.gentlest.changes, options.gentlest.hardest) == (dict.fromkeys("abc", 140), pytest.approx(0.2))
    assert len(calls) <= 5


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"fixed": ["c"]}, {"a": 150, "b": 150}),
        ({"limits": {"c": Limit("down")}}, {"a": 150, "b": 150}),
        ({"limits": {"c": Limit(high=130)}}, {"a": 145, "b": 145, "c": 130}),
        ({"only": ["b"]}, {"b": 180}),
    ],
)
def test_the_gentlest_way_keeps_to_the_limits(settings, expected):
    assert summing(420)[0].counterfactuals(EVEN, "yes", gentlest=True, **settings).gentlest.changes == expected


def test_a_fourth_step_is_taken_only_where_three_would_be_large():
    table = pd.DataFrame(dict.fromkeys("abcd", np.arange(100, 200)))
    for needed, steps in ((60, 3), (160, 4)):
        explainer = Explainer(logistic(table, [0, 1], [0.01] * 4, -(480 + needed - 0.5) / 100), table)
        assert len(explainer.counterfactuals(dict.fromkeys("abcd", 120), 1, gentlest=True).gentlest.changes) == steps


def test_the_gentlest_way_keeps_to_the_budget():
    explainer, calls = summing(420, most_probes=300)
    gentlest = explainer.counterfactuals(EVEN, "yes", gentlest=True).gentlest
    assert sum(calls) <= 300
    assert sum({**EVEN, **gentlest.changes}.values()) >= 420


def test_a_wait_is_as_hard_as_it_is_long_and_a_way_has_one_at_most():
    months = Limit("up", year=12)
    options = summing(390)[0].counterfactuals(EVEN, "yes", limits=dict.fromkeys("ab", months), gentlest=True)
    # Thirty months are the two and a half years that count as a half.
    assert [one.hardest for one in options] == pytest.approx([0.5, 0.5, 0.3])
    assert sorted(options.gentlest.changes) in (["a", "c"], ["b", "c"])


def test_improvements_are_modest_and_keep_to_the_limits():
    explainer, calls = summing(300, limits={"a": Limit("down"), "b": Limit(high=130)})
    (first, second) = changes(explainer.improvements(EVEN, "yes"))
    assert (first["c"], second, len(calls)) == (pytest.approx(145, abs=1), {"b": 130}, 1)


TABLE, GOOD = customers()
FOREST = encoded(RandomForestClassifier(15, random_state=0)).fit(TABLE, GOOD)
EXPLAINER = Explainer(FOREST, TABLE, cutoff=Cutoff("1", 0.8))
DECLINED = TABLE[FOREST.predict_proba(TABLE)[:, 1] < 0.79].to_dict("records")


def passes(rows):
    return FOREST.predict_proba(pd.DataFrame(rows).astype(TABLE.dtypes))[:, 1] >= 0.8 - 1e-9


@settings(max_examples=15)
@given(st.sampled_from(DECLINED))
def test_every_option_is_valid_needed_and_as_short_as_brute_force(row):
    options = EXPLAINER.counterfactuals(row, 1, fixed=["age"], gentlest=True)
    assert not options or options.gentlest.hardest <= min(one.hardest for one in options)
    for option in [*options, *filter(None, [options.gentlest])]:
        assert "age" not in option.changes
        assert None not in option.changes.values()
        undone = [{**row, **option.changes, name: row[name]} for name in option.changes]
        assert passes([{**row, **option.changes}, *undone]).tolist() == [True] + [False] * len(undone)
    values = {name: np.unique(TABLE[name].dropna()) for name in TABLE if name != "age"}
    for size, stride in ((1, 1), (2, 20)):
        rows = [
            {**row, **dict(zip(names, picked, strict=True))}
            for names in itertools.combinations(values, size)
            for picked in itertools.product(*(values[n][:: stride if len(values[n]) > 20 else 1] for n in names))
        ]
        assert not passes(rows).any() or len(options[0].changes) <= size
