"""In `pay`, the log-odds of ">50K" are hours / 10 − 4, and 1 more for a doctorate.

501 is a woman with 20 hours, 502 a woman with 60 and a doctorate, 503 a man with 50, and 504 a man with 30.
"""

import pytest

from actions.explaining.groups import what_ifs

pytestmark = pytest.mark.any_database

WOMEN = [{"sex": {"one_of": ["Female"]}}]


@pytest.mark.parametrize(
    ("fields", "ids"),
    [
        ({"where": WOMEN, "outcomes": [">50K"]}, ["502"]),
        ({"where": [{"degree": {"none_of": ["Masters"]}}]}, ["503", "502"]),
        (
            {"where": [{"hours": {"above": 55}}, {"sex": {"one_of": ["Male"]}, "hours": {"at_most": 30}}]},
            ["504", "502"],
        ),
        ({"where": [{"hours": {"missing": True}}]}, []),
        ({"where": [{"hours": {"missing": False}}], "offset": 3}, ["501"]),
        ({"since": "2025-03-01", "before": "2025-06-01"}, ["503", "502"]),
        ({"overridden": False, "under_review": False, "count": 1}, ["504"]),
        ({"overridden": True}, []),
    ],
)
def test_find_lists_those_that_fit(ask, fields, ids):
    assert [one["decision_id"] for one in ask("pay", None, "find", **fields).facts["decisions"]] == ids


def test_a_share_is_of_those_that_were_asked_about(ask):
    assert ask("pay", None, "find", where=WOMEN, outcomes=[">50K"], aspect="share").facts["out_of"] == 2
    assert ask("pay", None, "find", where=WOMEN, aspect="share").facts["out_of"] == 4
    assert ask("pay", None, "find", where=WOMEN, outcomes=[">50K"], among={"outcomes": [">50K"]}).facts["out_of"] == 2


def test_outcomes_are_counted_within_the_askers_scope(ask):
    assert ask("pay", None, "outcome", where=WOMEN).facts["outcomes"] == {"<=50K": 1, ">50K": 1}
    assert ask("pay", "501", "outcome", where=WOMEN, is_of_many=True).facts["outcomes"] == {"<=50K": 1}


def test_a_what_if_counts_the_outcomes_before_and_after(ask):
    answer = ask("pay", None, "what_if", changes={"hours": {"by": -25}})
    assert [answer.facts[key] for key in ("count", "before", "after", "floored")] == [
        4,
        {"<=50K": 2, ">50K": 2},
        {"<=50K": 3, ">50K": 1},
        1,
    ]
    assert "With **hours 25 lower**, one would get another result" in answer.text


def test_derived_features_follow_in_a_group_and_each_version_decides_its_own(ask):
    # At 35%, the first version approves and the second refers.
    facts = ask("cards", None, "what_if", subject_id="c", changes={"debt": {"to": 7000}}).facts
    assert (facts["after"]["approved"], facts["after"]["referred"]) == (1, 1)
    facts = ask("cards", None, "what_if", subject_id="c", changes={"debt": {"times": 0.5}}).facts
    assert facts["after"]["approved"] == 2


def test_a_large_group_is_sampled_and_that_is_said(ask, monkeypatch):
    monkeypatch.setattr(what_ifs, "MOST_TRIED", 3)
    assert "I tried the 3 that were logged last." in ask("pay", None, "what_if", changes={"hours": {"to": 60}}).text


def test_a_groups_reasons_are_its_own(ask):
    assert ask("pay", None, "why", outcomes=["<=50K"]).facts["features"][0]["feature"] == "hours"
    # An area of 60 is the mean, so it pushes nothing; the mean distance from 5 km is 30 / 11, of a range of 1,000.
    (weight,) = ask("rents", None, "overall", where=[{"area": {"one_of": [60]}}]).facts["features"]
    assert (weight["feature"], weight["strength"]) == ("distance", pytest.approx(20 * 30 / 11 / 1000))


def test_a_subject_gets_a_groups_means_in_wide_steps(ask):
    # Distance spans 200 of a range of 1,000, and its mean push is 0.0545.
    (weight,) = ask(
        "rents", "F1", "factor", features=["distance"], where=[{"area": {"above": 45}}], is_of_many=True
    ).facts["features"]
    assert (weight["importance"], weight["strength"]) == (0.2, 0.05)


@pytest.mark.parametrize("kind", ["how_to", "how_to_keep", "why_not", "goal", "timing", "contest", "method"])
def test_a_kind_that_takes_no_group_says_so(ask, kind):
    answer = ask("pay", "501", kind, where=WOMEN, is_of_many=True)
    assert (answer.facts["asked"], "a group" in answer.text) == (kind, True)


def test_the_log_cannot_be_searched_by_a_column_that_it_lacks(ask):
    assert ask("demo-loans", None, "find", where=[{"age": {"below": 25}}]).facts["unlogged"] == ["age"]
