"""In `pay`, the log-odds of ">50K" are hours / 10 − 4, and 1 more for a doctorate.

501 is a woman with 20 hours, 502 a woman with 60 and a doctorate, 503 a man with 50, and 504 a man with 30.
"""

import math

import pytest

from actions.explaining.groups import members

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


def test_a_large_group_is_sampled_and_that_is_said_but_what_was_logged_is_counted_in_full(ask, monkeypatch):
    monkeypatch.setattr(members, "MOST_RUN", 3)
    answer = ask("pay", None, "what_if", changes={"hours": {"to": 60}})
    assert (answer.facts["count"], answer.facts["after"][">50K"], "even sample of 3" in answer.text) == (4, 3, True)
    assert ask("pay", None, "outcome").facts["outcomes"] == {"<=50K": 2, ">50K": 2}


def chance(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def test_the_outcome_that_was_asked_about_leads_with_its_share_and_its_mean_chance(ask):
    answer = ask("pay", None, "outcome", where=[{"hours": {"below": 55}}], outcome=">50K")
    assert answer.facts["score"] == pytest.approx((chance(-2) + chance(1) + chance(-1)) / 3)
    assert answer.text.splitlines()[1] == "- Assessed as “>50K”: 1 (33%, against 50% of all cases)."


def test_close_calls_are_counted_as_they_are_and_with_changes(ask):
    def counts(**fields):
        facts = ask("pay", None, "confidence", **fields).facts
        return [facts[key] for key in ("very_close", "close", "clear")]

    # The log-odds are −2, 3, 1 and −1; and then −2.9, 2.1, 0.1 and −1.9; and then −1.5, 3.5, 1.5 and −0.5.
    assert counts() == [0, 0, 4]
    assert counts(changes={"hours": {"by": -9}}) == [1, 0, 3]
    assert counts(changes={"hours": {"by": 5}}) == [0, 1, 3]


def test_a_list_with_changes_has_those_that_would_turn(ask):
    facts = ask("pay", None, "find", changes={"hours": {"by": 15}}, outcomes=[">50K"]).facts
    assert facts["decisions"] == [{"decision_id": "504", "was": "<=50K", "becomes": ">50K"}]


def test_another_cutoff_is_tried_on_a_group(ask):
    # Only 502, at 95%, is above 80%.
    assert ask("pay", None, "what_if", cutoff=0.8).facts["after"] == {"<=50K": 3, ">50K": 1}


def test_advice_counts_those_for_whom_one_change_would_do(ask):
    # 501 and 504 need 41 hours, which is 21 and 11 more. A doctorate leaves them at log-odds of −1 and 0.
    facts = ask("pay", None, "how_to", outcome=">50K", fixed=["degree"]).facts
    (lever,) = facts["levers"]
    assert (facts["lacking"], facts["helped"], lever["feature"], lever["way"]) == (2, 2, "hours", "up")
    assert lever["by"] == pytest.approx(16, abs=1)
    assert ask("pay", None, "how_to", outcome=">50K", fixed=["degree", "hours"]).facts["helped"] == 0


def test_advice_for_a_group_keeps_the_specs_limits_and_moves_a_ratio_by_its_sources(ask):
    # C1 is at 40% and needs 30%: a debt of 6,000, or an income of 27,000 in steps of 1,000.
    where = [{"debt": {"one_of": [8000]}}]
    facts = ask("cards", None, "how_to", where=where, outcomes=["referred"]).facts
    assert {one["feature"]: (one["way"], one["by"]) for one in facts["levers"]} == {
        "debt": ("down", 2000),
        "income": ("up", 7000),
    }


def test_days_between_two_months_are_left_out(ask):
    spans = [("2025-02-01", "2025-03-01"), ("2025-05-01", "2025-06-01")]
    for where in ([], [{"hours": {"above": 0}}]):
        facts = ask("pay", None, "find", spans=spans, where=where).facts
        assert (facts["count"], [one["decision_id"] for one in facts["decisions"]]) == (2, ["504", "503"])


def test_logged_values_are_described_with_their_changes(ask):
    facts = ask("pay", None, "data", features=["hours"], outcomes=[">50K"], changes={"hours": {"by": 5}}).facts
    assert (facts["count"], facts["spreads"][0]["mean"]) == (2, 60)


def test_a_groups_reasons_are_the_mean_of_its_cases_contributions(ask):
    # The flats have areas of 70 and 90, against a mean of 60, and lie at 9 km, against 5; rents span 1,000.
    found = {
        one["feature"]: one["contribution"]
        for one in ask("rents", None, "why", where=[{"area": {"above": 0}}]).facts["features"]
    }
    assert found == pytest.approx({"area": 0.2, "distance": -0.08}, abs=0.005)


def test_a_groups_reasons_are_its_own(ask):
    assert ask("pay", None, "why", outcomes=["<=50K"]).facts["features"][0]["feature"] == "hours"
    # An area of 60 is the mean, so it pushes nothing; the mean distance from 5 km is 30 / 11, of a range of 1,000.
    (weight,) = ask("rents", None, "overall", where=[{"area": {"one_of": [60]}}]).facts["features"]
    assert (weight["feature"], weight["strength"]) == ("distance", pytest.approx(20 * 30 / 11 / 1000))


def test_of_two_features_the_stronger_is_named_first_whichever_was_asked_first(ask):
    answer = ask("rents", None, "factor", features=["distance", "area"], where=[{"area": {"above": 0}}])
    assert "area mattered more than distance" in answer.text


def test_a_subject_gets_a_groups_means_in_wide_steps(ask):
    # Distance spans 200 of a range of 1,000, and its mean push is 0.0545.
    (weight,) = ask(
        "rents", "F1", "factor", features=["distance"], where=[{"area": {"above": 45}}], is_of_many=True
    ).facts["features"]
    assert (weight["importance"], weight["strength"]) == (0.2, 0.05)


@pytest.mark.parametrize("kind", ["how_to_keep", "why_not", "goal", "timing", "contest", "method"])
def test_a_kind_that_takes_no_group_says_so(ask, kind):
    answer = ask("pay", "501", kind, where=WOMEN, is_of_many=True)
    assert (answer.facts["asked"], "a group" in answer.text) == (kind, True)


def test_a_column_that_the_log_lacks_picks_reference_rows_for_staff_and_none_for_a_subject(ask, home):
    young = [{"age": {"below": 25}}]
    answer, ages = (
        ask("demo-loans", None, "outcome", where=young),
        home.deciders.get(home.log.versions.find("demo-loans").id).unused["age"],
    )
    assert (answer.facts["count"], answer.facts["source"]) == ((ages < 25).sum(), "reference")
    assert answer.text.startswith("The log does not have age, so I went by the reference data.")
    assert ask("demo-loans", "1042", "outcome", where=young, is_of_many=True).facts["unlogged"] == ["age"]
