import numpy as np
import pandas as pd
import pytest
from examples import EXAM, every, exam_model
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from ciu_core import Cutoff, Explainer, InputError, ModelError


@given(st.lists(st.floats(0.1, 5) | st.floats(-5, -0.1), min_size=3, max_size=3), st.integers(0, 199))
def test_a_linear_model_has_its_closed_form(weights, index):
    table = pd.DataFrame(np.random.default_rng(0).lognormal(size=(200, 3)), columns=list("abc"))
    explanation = Explainer((lambda t: t.to_numpy() @ weights), table).explain(table.iloc[index])
    first = explanation["a"]
    whole = abs(weights[0]) * np.ptp(table["a"]) / first.importance
    assert whole >= np.ptp(table.to_numpy() @ weights) * (1 - 1e-9)
    for name, weight in zip("abc", weights, strict=True):
        column, share = table[name], (table[name][index] - table[name].min()) / np.ptp(table[name])
        assert explanation[name].importance == pytest.approx(abs(weight) * np.ptp(column) / whole)
        assert explanation[name].utility == pytest.approx(share if weight > 0 else 1 - share, abs=1e-9)
        assert explanation[name].influence == pytest.approx(weight * (column[index] - column.mean()) / whole, abs=1e-9)


def test_utility_peaks_in_the_middle_for_a_trouser_size():
    explainer = Explainer((lambda t: 1 - ((t["size"] - 32) / 4) ** 2), every(size=range(28, 37)))
    assert [explainer.explain({"size": size})["size"].utility for size in (28, 30, 32, 36)] == [0, 0.75, 1, 0]


def test_a_value_that_nearly_everyone_has_is_hardly_a_reason():
    table = pd.DataFrame({"guarantor": ["none"] * 9 + ["parent"]})
    found = Explainer((lambda t: 1.0 * (t["guarantor"] == "parent")), table).explain({"guarantor": "none"})["guarantor"]
    assert (found.importance, found.utility, found.influence) == (1, 0, pytest.approx(-0.1))


def test_a_feature_with_no_effect_has_no_utility_and_comes_last():
    explanation = Explainer(exam_model(), EXAM).explain(EXAM.iloc[[70]], outcome=1)
    last = explanation.features[-1]
    assert (last.name, last.importance, last.utility, last.influence) == ("shoe_size", 0, None, 0)
    assert np.isnan(explanation.to_frame().loc["shoe_size", "utility"])


def test_a_concepts_members_vary_together():
    table = every(height=range(5), width=range(5), colour=[0, 1])
    concepts = {"size": ["height", "width"], "looks": ["size", "colour"]}
    explainer = Explainer((lambda t: t["height"] * t["width"] + 4 * t["colour"]), table, concepts=concepts)
    explanation = explainer.explain({"height": 1, "width": 2, "colour": 0})
    # The output runs from 0 to 20, and the area from 0 to 16 with a mean of 4.
    assert (explanation["size"].importance, explanation["size"].utility) == (0.8, 0.125)
    assert explanation["size"].influence == pytest.approx((2 - 4) / 20)
    assert explanation.within("size") == {"height": 0.5, "width": 0.25}
    assert explanation["looks"].importance == 1


@pytest.mark.parametrize(
    ("concepts", "message"),
    [
        ({"a": ["nope"]}, "neither a feature"),
        ({"a": ["b"], "b": ["a"]}, "contains itself"),
        ({"maths": ["essay"]}, "name of a"),
    ],
)
def test_a_wrong_concept_is_named(concepts, message):
    with pytest.raises(InputError, match=message):
        Explainer(exam_model(), EXAM, concepts=concepts)


def test_a_row_is_matched_by_name_in_any_form():
    explainer = Explainer(exam_model(), EXAM)
    row = {"extra": "x", "shoe_size": 40, "essay": 4.0, "maths": "2"}
    expected = explainer.explain(pd.DataFrame([{"maths": 2, "essay": 4, "shoe_size": 40}]))
    assert explainer.explain(row) == explainer.explain(pd.Series(row)) == expected
    with pytest.raises(InputError, match="no value for essay"):
        explainer.explain({"maths": 1, "shoe_size": 40})


def test_a_cutoff_is_used_as_given():
    row = {"maths": 5, "essay": 1, "shoe_size": 40}
    outcomes = [Explainer(exam_model(), EXAM, cutoff=Cutoff("1", c)).explain(row).outcome for c in (0.73, 0.74)]
    assert outcomes == ["1", "0"]


def test_a_value_outside_the_reference_data_stays_within_bounds():
    table = every(x=[0.0, 0.5, 1.0])
    found = Explainer(LinearRegression().fit(table, table["x"]), table).explain({"x": 50})["x"]
    assert (found.importance, found.utility) == (1, 1)


def test_a_clear_cut_case_has_a_combination_with_nothing_to_spare():
    survey = Explainer(exam_model(25), EXAM).survey({"maths": 0, "essay": 0, "shoe_size": 36})
    assert (survey.tipping_features, survey.combination) == ([], ["maths", "essay"])


def test_only_the_changes_that_are_needed_together_are_named():
    now, before = {"maths": 1, "essay": 1, "shoe_size": 36}, {"maths": 4, "essay": 4, "shoe_size": 44}
    assert Explainer(exam_model(), EXAM).needed_changes(now, before) == ["maths", "essay"]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda t: t["x"] * np.nan, "NaN"),
        (lambda t: 1 / 0, "ZeroDivisionError"),
        (lambda t: np.ones(len(t) + 1), "shape"),
    ],
)
def test_a_broken_model_gives_an_error_and_no_explanation(function, message):
    with pytest.raises(ModelError, match=message):
        Explainer((function), every(x=[1, 2])).explain({"x": 1})


def test_an_array_is_read_in_the_order_of_the_table():
    table = EXAM[["essay", "shoe_size", "maths"]]
    explainer, row = Explainer(exam_model(), table), np.array([3, 40, 9])
    for found in (explainer.explain(row), *explainer.explain_many(row[None])):
        assert (found["essay"].value, found["maths"].value) == (3, 9)
    with pytest.raises(InputError, match="the table's 4 columns"):
        Explainer(exam_model(), table.assign(other=1)).decide([row])
