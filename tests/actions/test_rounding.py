"""Rounding for a subject never makes a sentence false."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.disclosure.digits import share
from actions.disclosure.scores import Scores
from actions.disclosure.values import Scale
from actions.spec import figures

INCOME = Scale(codes=frozenset({"99999"}), is_whole=True, low=9137, high=1_284_361, middle=41_237, deviation=12_000)


@pytest.mark.parametrize(
    ("score", "lines", "shown"),
    [
        (0.412345, [0.7], 0.412),
        (0.69999, [0.7], 0.699),
        (0.70001, [0.7], 0.7),
        (0.7 - 1e-15, [0.7], 0.7),
        (0.65432, [0.6543], 0.655),
        (0.79996, [0.5, 0.8], 0.799),
        (0.41496, [0.7], 0.414),
        (0.000312, [0.0002, 0.0005], 0.0003),
    ],
)
def test_a_chance_stays_on_its_side_of_each_line_and_reads_as_the_same_percentage(score, lines, shown):
    assert Scores(2, frozenset(lines)).one(score) == shown


@given(st.floats(0, 1), st.integers(1, 9999))
def test_any_chance_has_three_decimals_and_meets_the_cutoff_only_if_it_did(score, cutoff):
    for one in (score, cutoff / 10_000 - score / 10_000 - 1e-9):
        shown = Scores(3, frozenset([cutoff / 10_000])).one(one)
        assert shown == round(shown, 3) == pytest.approx(one, abs=0.001)
        assert (shown >= cutoff / 10_000) == (one >= cutoff / 10_000 - 1e-12)


def test_a_narrow_win_does_not_become_a_tie():
    assert Scores(2, frozenset()).each({"a": 0.50001, "b": 0.49999}, "a") == {"a": 0.501, "b": 0.499}
    three = Scores(3, frozenset()).each({"a": 0.40011, "b": 0.40009, "c": 0.1998}, "a")
    assert three == {"a": 0.4, "b": 0.399, "c": 0.2}


def test_a_score_that_is_rounded_onto_the_cutoff_is_written_as_the_cutoff_is():
    assert figures.percent(Scores(2, frozenset([0.654])).one(0.65412), 0.654) == "65.4%"


@pytest.mark.parametrize(
    ("estimate", "lines", "spread", "shown"),
    [
        (234_567.8, [], 0, 234_600),
        (12.3456, [], 0, 12.3),
        (0.00012345, [], 0, 0.000123),
        (199_999.2, [200_000], 0, 199_900),
        (101_325.4, [], 80, 101_325),
    ],
)
def test_an_estimate_keeps_its_first_digits(estimate, lines, spread, shown):
    assert Scores(0, frozenset(lines), spread).one(estimate) == shown


@pytest.mark.parametrize(("part", "shown"), [(0, 0), (2e-7, 0.001), (-2e-7, -0.001), (0.99999, 0.999), (1, 1)])
def test_only_nothing_is_nothing_and_only_all_is_all(part, shown):
    assert share(part) == shown


def test_an_importance_keeps_its_grade():
    assert (share(0.14996), share(0.15 - 1e-16)) == (0.149, 0.15)


@pytest.mark.parametrize(
    ("scale", "value", "shown"),
    [
        (INCOME, 41_237, 41_000),
        (INCOME, 1_234_567, 1_200_000),
        (INCOME, 57, 60),
        (Scale(is_whole=True, middle=40, deviation=11), 37, 37),
        (Scale(is_whole=True, middle=0, deviation=1), 2, 2),
        (Scale(is_whole=True, is_year=True, middle=1973, deviation=25), 1987, 1987),
        (Scale(middle=36.8, deviation=0.4), 37.2345, 37.2),
        (Scale(), 34.81826, 35),
    ],
)
def test_a_value_is_as_round_as_its_feature_allows(scale, value, shown):
    assert scale.nearest(value) == shown


def test_no_value_is_rounded_into_an_empty_stretch():
    scale = Scale(low=-2718.28, high=1_234_567.89, empty=((-2718.28, 103.5), (8987.6, 1_234_567.89)))
    assert [scale.nearest(one) for one in (103.5, 8987.6)] == [110, 8900]
    ends = (scale.low, scale.high)
    assert [scale.within(end, *ends) for end in ends] == [-2800, 1_300_000]
    assert [scale.strictly_within(end, *ends) for end in ends] == [110, 8900]
    assert not scale.is_round(8987.6)


def test_a_special_code_is_no_amount():
    assert INCOME.is_round(99_999)
    assert not INCOME.is_round(99_998)


@pytest.mark.parametrize(("own", "shown"), [(20_000, 41_000), (41_000, 41_200), (41_100, 41_200), (41_230, 41_230)])
def test_a_typical_value_keeps_its_side_of_the_subjects_own_unless_it_is_all_but_the_same(own, shown):
    assert INCOME.beside(41_237, own) == shown
