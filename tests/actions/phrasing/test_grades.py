import pytest

from actions.explaining.facts import Reason
from actions.phrasing import algorithms, grades


def test_each_grade_starts_at_its_threshold():
    figures = [0, 0.001, 0.049, 0.05, 0.149, 0.15, 0.349, 0.35]
    expected = ["none", "slight", "slight", "low", "low", "medium", "medium", "high"]
    assert list(map(grades.importance, figures)) == expected
    assert list(map(grades.rarity, [0.74, 0.75, 0.94, 0.95])) == ["usual", "somewhat", "somewhat", "unusual"]


def test_an_importance_is_not_rounded_up_into_the_next_grade():
    assert list(map(grades.hundredths, [0.349, 0.29, 0.009])) == [0.34, 0.29, 0]


@pytest.mark.parametrize(
    ("importance", "utility", "neutral", "push"),
    [
        (0.5, 0.6, False, ("down", 1, 1)),
        (0.4, 0.9, False, ("up", 0, 0)),
        (0.5, 0.1, False, ("down", 2, 2)),
        (0.1, 0.1, False, ("down", 2, 1)),
        (0.01, 0.1, False, ("down", 1, 0)),
        (0.5, 0.8, False, (None, 0, 0)),
        (0.5, 0.1, True, (None, 0, 0)),
    ],
)
def test_a_push_is_judged_against_the_reference_and_limited_by_importance(importance, utility, neutral, push):
    figures = {"importance": importance, "utility": utility, "reference_utility": 0.8, "neutral": neutral}
    influence = importance * (utility - 0.8)
    assert grades.push(Reason.model_construct(**figures, influence=influence)) == grades.Push(*push)


def test_where_utility_disagrees_the_words_follow_the_contribution():
    figures = {"importance": 0.5, "utility": 0.9, "reference_utility": 0.5, "influence": 0.2, "contribution": -0.1}
    reason = Reason.model_construct(**figures)
    assert (grades.push(reason), grades.acts_with_others(reason)) == (grades.Push("down", 1, 1), True)


def test_a_model_has_the_family_that_its_name_shows():
    names = ["LogisticRegressionCV", "LGBMClassifier", "LinearSVC", "Mystery", None]
    assert list(map(algorithms.family, names)) == ["logistic", "boosted_trees", "support_vectors", None, None]
