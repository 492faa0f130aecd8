"""In `exam`, the log-odds are 2 maths + essay − 10, and the reference marks are 0 to 10. "low" has 2 and 4."""

from functools import partial

import asking
import pytest
from examples import EXAM, EXAM_SPEC, add, every, exam_model, log, logistic, marks
from sklearn.tree import DecisionTreeClassifier

from actions.request import Heard

pytestmark = pytest.mark.any_database


def named(answer, key="reasons"):
    return [one["feature"] for one in answer.facts[key]]


@pytest.mark.parametrize(
    ("fields", "reasons"),
    [
        ({"count": 1}, ["area"]),
        ({"count": 5}, ["area", "distance"]),
        ({"fixed": ["area"]}, ["distance"]),
        ({"side": "for"}, ["area"]),
        ({"side": "against"}, ["distance"]),
        ({"aspect": "least", "count": 1}, ["distance"]),
    ],
)
def test_why_gives_the_reasons_that_were_asked_for(ask, fields, reasons):
    # Against the mean flat, F1's area adds 300 and its distance takes 80.
    assert named(ask("rents", "F1", "why", **fields)) == reasons


def test_fewer_reasons_than_were_asked_for_are_said_to_be_all(ask):
    assert "Only two details stand out as reasons" in ask("rents", "F1", "why", count=3).text


def test_what_the_question_had_wrong_is_corrected_first(ask):
    assert ask("exam", "low", "why", premise="1").text.startswith("This case was rejected, not admitted.")
    assert ask("exam", "low", "why", premise="0").facts["false_premise"] is None
    assert ask("exam", "low", "why", stated={"maths": 9}).text.startswith("The record has maths as 2, not 9.")


def test_why_with_changes_explains_the_changed_case(ask):
    answer = ask("exam", "low", "why", changes={"maths": {"to": 9}})
    assert (answer.facts["outcome"], named(answer)) == ("1", ["maths"])


def test_more_leaves_out_what_was_heard_and_keeps_to_a_side(ask):
    assert named(ask("rents", "F1", "more", heard=Heard(reasons=["area"]))) == ["distance"]
    answer = ask("rents", "F1", "more", heard=Heard(reasons=["area"]), side="for")
    assert answer.text.startswith("Nothing else of note raised the estimate.")


def test_brief_is_the_last_gist_or_else_the_main_reason(ask):
    assert named(ask("exam", "low", "brief")) == ["maths"]
    assert ask("exam", None, "brief", heard=Heard(gist="It is linear.")).text.startswith("It is linear.")


def test_why_not_contrasts_with_the_foil_or_the_figure(ask):
    assert named(ask("triage", "P1", "why_not", outcome="home"))[0] == "fever"
    assert named(ask("rents", "F1", "why_not", aspect="higher")) == ["distance"]
    assert named(ask("rents", "F1", "why_not", estimate=900)) == ["area"]
    assert ask("exam", "low", "why_not", outcome="0").text.startswith("In fact, this case was rejected.")


def test_a_factor_is_of_this_decision_or_else_of_them_all(ask):
    assert ask("exam", "low", "factor", features=["shoe_size"]).facts["findings"][0]["part"] == "none"
    assert ask("exam", "low", "factor", features=["maths"], aspect="basis").text.startswith("That is as deep")
    average = ask("rents", None, "factor", features=["area"]).facts["average"]
    assert [one["score"] for one in average] == pytest.approx([400 + 10 * one["value"] for one in average])


def test_the_goal_tree_is_climbed_from_where_the_talk_has_come(ask):
    goal = ask("demo-loans", "1042", "goal").facts["goal"]["name"]
    wider = ask("demo-loans", "1042", "motive", heard=Heard(goal=goal)).facts["wider_goal"]["name"]
    assert named_goals(ask("demo-loans", "1042", "mechanism", heard=Heard(goal=wider))) == [goal, wider]


def named_goals(answer):
    return [one["name"] for one in answer.facts["goals"]]


def test_timing_and_compare_find_what_made_the_difference(ask):
    assert ask("cards", "C1", "timing").facts["comparison"]["causes"] == ["cutoff"]
    changes = ask("exam", "J2", "compare", other="J1").facts["comparison"]["changes"]
    assert [(one["feature"], one["decisive"]) for one in changes] == [("maths", True), ("essay", False)]
    assert "other" not in ask("exam", "J2", "compare", other="low").facts
    assert ask("exam", "J2", "compare", other="cards/C1", staff=True).facts["other_decider"]


def test_reasons_that_mask_each_other_are_all_named_and_every_answer_agrees(empty_home, tmp_path):
    table = every(late_payments=range(5), debts=range(5), savings=range(5), shoe_size=[36, 40])
    passes = (table["late_payments"] < 4) & (table["debts"] < 4) & (table["savings"] > 0)
    model = DecisionTreeClassifier().fit(table, passes.map({True: "approved", False: "declined"}))
    version = add(empty_home, tmp_path, "masks", model, table, "outcomes: {approved: {favourable: true}}")
    inputs = {"late_payments": 4, "debts": 4, "savings": 2, "shoe_size": 36}
    log(empty_home, version, {"decision_id": "M", "inputs": inputs})
    ask = partial(asking.ask, empty_home, "masks", "M")
    why = ask("why")
    assert sorted(named(why)) == sorted(named(ask("why_not"))) == ["debts", "late_payments"]
    assert "There are two reasons, and either would have been enough:" in why.text
    assert why.text.count("very important, and very unfavourable") == 2
    assert [(one["importance"], one["unmasked"]["importance"]) for one in why.facts["reasons"]] == [(0, 1)] * 2
    assert [(bar.push, bar.contribution > 0) for bar in why.chart.bars] == [(-1, False), (-1, False), (1, True)]
    assert ask("factor", features=["debts"], claim={"that": "hurt"}).text.startswith("Yes. Your debts counted against")
    assert ask("factor", features=["shoe_size"], claim={"that": "mattered"}).text.startswith("No.")


def test_each_detail_is_accounted_for_if_that_is_asked(ask):
    answer = ask("exam", "low", "why", aspect="details")
    assert (answer.kind, named(answer)[0], answer.facts["negligible"][-1]) == ("why", "maths", "shoe_size")


def test_someone_who_asks_for_the_path_through_a_tree_is_told_that_there_is_none(ask):
    answer = ask("exam", "low", "why", aspect="rules")
    assert (answer.text.startswith("There is no tree"), named(answer)[0]) == (True, "maths")


def test_why_a_feature_counts_is_answered_from_what_happened_in_past_cases(empty_home, tmp_path):
    # Of those with under 5 in maths, the 3 in 5 with 2 or more passed; of the rest, all did.
    table = EXAM.assign(passed=(EXAM["maths"] >= 2).astype(int))
    version = add(empty_home, tmp_path, "exam", exam_model(), table, EXAM_SPEC % 0.5 + "target: passed")
    log(empty_home, version, marks("low", 2, 4))
    answer = asking.ask(empty_home, "exam", "low", "factor", features=["maths"], aspect="purpose", staff=True)
    assert "60% of those with a value below the typical one really were “passed”, against 100%" in answer.text


def test_the_top_few_come_with_a_harder_push_the_other_way(empty_home, tmp_path):
    # Against a mean of 2 in each, a and b add 2 and 1, and c, d and e take 4, 3 and a half.
    table = every(a=[0, 4], b=[0, 4], c=[0, 4], d=[0, 4], e=[0, 4])
    model = logistic(table, ["no", "yes"], [0.1, 0.05, -0.2, -0.15, -0.025], 3)
    log(
        empty_home,
        add(empty_home, tmp_path, "m", model, table),
        {"decision_id": "T", "inputs": dict.fromkeys(table, 4)},
    )
    answer = asking.ask(empty_home, "m", "T", "why", count=2, staff=True)
    assert (named(answer), named(answer, "counter_reasons")) == (["a", "b"], ["c"])
