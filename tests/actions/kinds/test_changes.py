"""In `cards`, the chance is 1.1 − debt / income, and approval takes 0.8. C1 has a debt of 8,000 and earns 20,000."""

import asking
import pytest
from asking import answered
from examples import add, every, log
from sklearn.linear_model import LinearRegression

from actions.request import Change, Request
from db import OPERATOR

pytestmark = pytest.mark.any_database


@pytest.mark.parametrize(("change", "debt"), [({"to": 5000}, 5000), ({"by": -3000}, 5000), ({"times": 0.5}, 4000)])
def test_a_change_is_applied_to_the_record_and_derived_features_follow(ask, change, debt):
    facts = ask("cards", "C1", "what_if", changes={"debt": change}).facts
    assert (facts["changes"], facts["follows"]) == ({"debt": debt}, {"ratio": debt / 200})
    assert facts["score"] == pytest.approx(1.1 - debt / 20_000)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"debt": {"by": -9000}}, "negative"),
        ({"income": {"to": 25}}, "implausible"),
        ({"income": {"to": 0}}, "undefined"),
        ({"debt": {}}, "no_gaps"),
        ({"debt": {"towards": "down"}}, None),
        ({"home": {"to": "castle"}}, None),
    ],
)
def test_a_change_that_gives_no_value_is_asked_about(ask, changes, fault):
    facts = ask("cards", "C1", "what_if", changes=changes).facts
    assert (facts["feature"], facts["fault"]) == (*changes, fault)


def test_a_value_that_equals_the_record_is_no_change_and_a_kept_one_is_not_new(ask):
    changes = {"age": {"to": 30}, "debt": {"to": 5000}, "income": {"to": 25_000}}
    facts = ask("cards", "C1", "what_if", changes=changes, kept=["debt"]).facts
    assert (facts["changes"], facts["named"]) == ({"debt": 5000, "income": 25_000}, ["income"])


def test_a_bound_is_tried_at_the_bound_and_beyond(ask):
    answer = ask("cards", "C1", "what_if", changes={"debt": {"to": 7000, "beyond": "down"}}, claim={"that": "outcome"})
    assert (answer.facts["bounds"][0]["turn"]["changes"], answer.facts["answer"]) == ({"debt": 6000}, None)


def test_a_column_that_the_model_is_not_given_is_said_to_be_so(ask):
    assert "is not given your age" in ask("demo-loans", "1042", "what_if", changes={"age": {"to": 25}}).text


def test_another_cutoff_is_tried_where_there_is_one(ask):
    # The chance is 12%, and 27% with one more mark for the essay.
    assert ask("exam", "low", "what_if", cutoff=0.1).facts["outcome"] == "1"
    assert ask("exam", "low", "what_if", cutoff=0.2).facts["outcome"] == "0"
    assert ask("exam", "low", "what_if", cutoff=0.2, changes={"essay": {"by": 1}}).facts["outcome"] == "1"
    assert ask("cards", "C1", "what_if", cutoff=0.6).text.startswith("There is no single cutoff")


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({}, [{"debt": 6000}, {"income": 27_000}, {"debt": 7000, "income": 24_000}]),
        ({"count": 1}, [{"debt": 6000}]),
        ({"fixed": ["debt"]}, [{"income": 27_000}]),
        ({"features": ["income"]}, [{"income": 27_000}]),
        ({"features": ["debt"], "changes": {"income": {"to": 25_000}}}, [{"debt": 7500}]),
        ({"changes": {"income": {"to": 40_000}}}, []),
    ],
)
def test_advice_keeps_to_what_was_asked(ask, fields, options):
    assert [one["changes"] for one in ask("cards", "C1", "how_to", **fields).facts["options"]] == options


@pytest.mark.parametrize("kind", ["how_to", "how_to_keep"])
def test_from_a_changed_case_that_passes_the_most_is_given(ask, kind):
    answer = ask("cards", "C1", kind, features=["debt"], changes={"income": {"to": 28_400}})
    assert answer.facts["spans"][0]["high"] == 8500
    assert answer.text.startswith("With **income at $28,400** instead of $20,000")
    assert "stays approved" in answer.text


def test_an_estimate_needs_a_figure_to_reach(ask):
    assert "the figure to aim for" in ask("rents", "F0", "how_to").text
    assert ask("rents", "F0", "how_to", estimate=1300).facts["options"][0]["changes"] == {"area": 98}


def test_picking_an_option_means_its_what_if_with_what_was_supposed(home):
    request = Request(kind="how_to", decision="C1", changes={"income": {"to": 25_000}})
    facts, _ = answered(home, request, home.decision("cards", "C1"), OPERATOR)
    changes = {"income": Change(to=25_000), "debt": Change(to=7500)}
    assert facts.picks() == [Request(kind="what_if", decision="C1", changes=changes)]


def test_someone_who_passed_is_told_so_and_what_would_strengthen_it(ask):
    answer = ask("cards", "C4", "how_to")
    assert answer.text.startswith("This application was already approved")
    assert "would be referred" not in answer.text
    assert all(one["score"] > answer.facts["score"] for one in answer.facts["improvements"])
    assert {name for one in answer.facts["improvements"] for name in one["changes"]} == {"debt", "income"}
    assert "would be referred" in ask("cards", "C4", "how_to", outcome="referred").text


def test_a_change_that_is_too_large_gives_way_to_smaller_steps(ask):
    gentle, large = ask("demo-loans", "1042", "how_to", fixed=["debt_to_income"]).facts["options"]
    assert (gentle["is_gentlest"], gentle["outcome"], large["large"]) == (True, "yes", list(large["changes"]))
    assert "debt_to_income" not in gentle["changes"]


def test_a_direction_in_which_nothing_changes_gets_a_plain_no(ask):
    answer = ask("cards", "C1", "what_if", changes={"age": {"towards": "up"}}, claim={"that": "changed"})
    assert answer.text.startswith("No. This application would still be referred")


def test_an_estimate_comes_with_its_usual_error_where_held_out_rows_show_it(ask, empty_home, tmp_path):
    flats = every(area=range(20, 60))
    # Half are 100 above the estimate and half 147 below: 123.5 on average.
    flats.assign(rent=10 * flats["area"] + [100, -147] * 20).to_csv(tmp_path / "later.csv", index=False)
    model, table = LinearRegression().fit(flats, 10 * flats["area"]), flats.assign(rent=10 * flats["area"])
    version = add(empty_home, tmp_path, "lets", model, table, "target: rent\nheld_out: later.csv\nestimate: {unit: €}")
    log(empty_home, version, {"decision_id": "1", "inputs": {"area": 30}})
    assert "out by about €120" in asking.ask(empty_home, "lets", "1", "what_if", changes={"area": {"to": 40}}).text
    assert ask("rents", "F0", "what_if", changes={"area": {"to": 40}}).facts["error"] is None
