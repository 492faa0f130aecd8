import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from examples import Counted, every
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier

from ciu_core import Bands, Derived, Explainer, whole

NOISY = pd.DataFrame(np.random.default_rng(0).lognormal(size=(900, 12)), columns=list("abcdefghijkl"))
# Each of a, b and c fails a case at 4, which one row in five has.
FIVES = every(a=range(5), b=range(5), c=range(5))


def any_of(table):
    return 1.0 * ((table["a"] < 4) & (table["b"] < 4) & (table["c"] < 4))


def by_definition(model, table, row, players):
    def worth(coalition):
        return model(table.assign(**{name: row[name] for player in coalition for name in player})).mean()

    count = len(players)
    return [
        sum(
            (worth([*others, player]) - worth(others)) / count / math.comb(count - 1, size)
            for size in range(count)
            for others in combinations([one for one in players if one != player], size)
        )
        for player in players
    ]


def chances(model, table, **settings):
    return Explainer(model, table, outcomes=["no", "yes"], **settings)


@given(st.lists(st.floats(0.1, 5) | st.floats(-5, -0.1), min_size=6, max_size=6), st.integers(0, 899))
def test_in_a_linear_model_each_is_the_weight_times_the_distance_from_the_mean(weights, index):
    table = NOISY.iloc[:, :6]
    explainer, row = Explainer((lambda t: t.to_numpy() @ weights), table), table.iloc[index]
    found, alone = explainer.contributions(row), explainer.explain(row)
    scale = abs(weights[0]) * np.ptp(table["a"]) / alone["a"].importance
    assert found.tolist() == pytest.approx((weights * (row - table.mean()) / scale).tolist(), abs=1e-5)


@given(st.integers(0, 2**32 - 1))
def test_a_small_model_has_the_values_of_the_definition(seed):
    random = np.random.default_rng(seed)
    table, lookup = (
        every(a=range(3), b=range(2), c=range(3), d=range(2)).sample(50, replace=True, random_state=0),
        random.random((3, 2, 3, 2)),
    )

    def model(t):
        return pd.Series(lookup[tuple(t.to_numpy(dtype=int).T)])

    row = table.iloc[seed % 50]
    explainer = chances(model, table, concepts={"pair": ["b", "d"]})
    assert explainer.contributions(row, "yes").tolist() == pytest.approx(by_definition(model, table, row, list("abcd")))
    as_one = by_definition(model, table, row, ["a", "bd", "c"])[1]
    assert explainer.survey(row).explain("yes", jointly=True)["pair"].contribution == pytest.approx(as_one)


def test_they_add_up_to_the_distance_from_the_mean_score_and_an_ignored_feature_has_none():
    def model(t):
        return expit(t["a"] * t["b"] - t["c"] * t["d"] * t["e"] + t.iloc[:, 5:10].sum(axis=1) / 9 - 1)

    explainer = chances(model, NOISY)
    for index in range(5):
        found = explainer.contributions(NOISY.iloc[index], "yes")
        assert found.sum() == pytest.approx(model(NOISY)[index] - model(NOISY).mean(), abs=1e-9)
        assert (found["k"], found["l"]) == (0, 0)
        assert found.equals(chances(model, NOISY).contributions(NOISY.iloc[index], "yes"))
        assert explainer.contributions(NOISY.iloc[index], "no").tolist() == pytest.approx((-found).tolist())
        joint = explainer.survey(NOISY.iloc[index]).explain("yes", jointly=True).to_frame()["contribution"]
        assert joint.to_dict() == pytest.approx(found.to_dict())


def test_two_causes_that_mask_each_other_have_no_importance_and_equal_shares():
    survey = chances(any_of, FIVES.assign(noise=0)).survey({"a": 4, "b": 4, "c": 0, "noise": 0})
    found = survey.explain("yes", jointly=True)
    # Moved first, after the other, after c, or last, `a` costs 0.8³, nothing, 0.8², or nothing.
    assert found["a"].contribution == found["b"].contribution == pytest.approx(-(0.512 / 3 + 0.64 / 6))
    assert (found["a"].importance, found["a"].influence, found["c"].contribution > 0) == (0, 0, True)
    assert found["a"].masking == (("b",), 1, 0, pytest.approx(0.8))
    assert (sorted(survey.sufficient), found["noise"].masking) == (["a", "b"], None)


def test_causes_that_are_all_needed_mask_nothing():
    survey = chances(lambda t: 1.0 * ((t["a"] < 4) | (t["b"] < 4)), FIVES).survey({"a": 4, "b": 4, "c": 0})
    assert not any(one.masking for one in survey.explain("yes", jointly=True).features)
    assert survey.sufficient == []


def test_a_trained_model_gives_up_its_causes_and_no_noise():
    table = NOISY.rank(pct=True)
    model = HistGradientBoostingClassifier(max_iter=30).fit(table, (table[list("abc")] < 0.8).all(axis=1))
    explainer = Explainer(model, table)
    for _, row in table[(table[list("abc")] > 0.85).sum(axis=1) > 1].head(15).iterrows():
        found = explainer.contributions(row, True)
        assert set(found.index[found < 0.05 * found.min()]) == {name for name in "abc" if row[name] >= 0.8}


def test_columns_of_one_category_and_a_derived_feature_move_with_their_kin():
    table = every(debt=[1, 2, 4], income=[2, 4, 8], town=list("xyz")).eval("ratio = debt / income")
    table, seen = pd.get_dummies(table, dtype=int), []

    def model(t):
        seen.append(t)
        return expit(t["town_x"] - t["ratio"])

    explainer = chances(model, table, derived={"ratio": Derived("ratio", ["debt", "income"])})
    row = {"debt": 4, "income": 2, "ratio": 2, "town": "x"}
    found, asked = explainer.contributions(row, "yes"), pd.concat(seen)
    assert (asked["ratio"] == asked["debt"] / asked["income"]).all()
    assert (asked.filter(like="town_").sum(axis=1) == 1).all()
    assert (found["ratio"], found["debt"] < 0, found["income"] < 0, found["town"] > 0) == (0, True, True, True)
    assert found.sum() == pytest.approx(expit(-1) - model(table).mean())
    joint = explainer.survey(row).explain("yes", jointly=True)
    assert joint.features[0].name == "ratio"
    assert joint["ratio"].contribution == pytest.approx(found["debt"] + found["income"], abs=0.01)


def test_for_the_lowest_band_a_falling_score_counts_in_favour():
    explainer = Explainer((lambda t: t["a"] + 0.0), FIVES, cutoff=Bands({"high": 2}, otherwise="low"))
    row = {"a": 0, "b": 0, "c": 0}
    assert (explainer.contributions(row)["a"], explainer.contributions(row, "high")["a"]) == pytest.approx((0.5, -0.5))


@pytest.mark.parametrize("most", [60, 400])
def test_a_heavy_model_is_kept_within_its_budget(most):
    model = Counted(lambda t: expit(t.sum(axis=1) / 10 - 2))
    survey = chances(model, NOISY, most_probes=most).survey(NOISY.iloc[0])
    model.calls.clear()
    found = survey.explain("yes", jointly=True)
    assert (max(model.calls, default=0) <= most + 1, survey.is_thinned) == (True, True)
    strongest = (NOISY.iloc[0] - NOISY.mean()).abs().idxmax()
    assert found[strongest].contribution * (NOISY.iloc[0] - NOISY.mean())[strongest] > 0


def test_a_groups_mean_and_the_wholes_strength_have_their_closed_forms():
    # The output runs from 0 to 12, and a mark is on average 1.2 from the mean of 2.
    explainer = Explainer((lambda t: 2 * t["a"] + t["b"] + 0.0), FIVES.query("c < 2"))
    assert whole.strengths(explainer) == pytest.approx({"a": 2.4 / 12, "b": 1.2 / 12, "c": 0})
    found = whole.pushes(explainer, FIVES.query("a == 4").to_dict("records"))
    assert (found["a"].contribution, found["b"].contribution, found["b"].strength) == pytest.approx((4 / 12, 0, 0.1))
