import asking
import pytest
from examples import EXAM, EXAM_SPEC, add, exam_model, log, marks

pytestmark = pytest.mark.any_database


def test_overall_ranks_as_many_as_were_asked_for(ask):
    assert [one["feature"] for one in ask("exam", None, "overall", count=1).facts["features"]] == ["maths"]
    assert ask("exam", None, "overall", aspect="least").facts["features"][0]["feature"] == "shoe_size"
    assert ask("exam", None, "overall", aspect="rules").facts["shows"] == ["rules"]


def test_data_counts_the_rows_that_fit_either_test(ask):
    # Of 9 areas by 11 distances: one area, or one distance.
    answer = ask("rents", None, "data", where=[{"area": {"above": 95}}, {"distance": {"below": 1}}])
    assert answer.facts["count"] == 11 + 9 - 1
    assert "with either area above 95, or distance below 1 km" in answer.text


def test_a_subject_gets_no_total_of_a_few_and_no_row(ask):
    assert ask("rents", "F1", "data", where=[{"area": {"above": 95}}]).text.startswith("Too few cases")
    assert [bool(ask("exam", "low", "similar", staff=staff).facts["same"]) for staff in (False, True)] == [False, True]


def test_words_the_method_and_fairness_come_from_the_spec(ask):
    assert ask("rents", None, "define", features=["area"]).facts["definitions"][0]["high"] == 100
    assert ask("cards", None, "method").facts["rules"][0] == "applicants must be 18 or over"
    facts = ask("pay", None, "fairness", traits=["race"], features=["sex"]).facts
    assert (facts["not_on_record"], facts["features"][0]["feature"]) == (["race"], "sex")


def test_mistakes_are_counted_by_their_sort(plain_home, tmp_path):
    # 8 marks each are admitted, and 1 each rejected.
    real = [(8, "1"), (8, "0"), (8, "0"), (1, "1"), (1, "0")]
    version = add(plain_home, tmp_path, "exam", exam_model(), EXAM, EXAM_SPEC % 0.5)
    log(plain_home, version, *(marks(str(n), mark, mark) for n, (mark, _) in enumerate(real)))
    plain_home.log.actuals.add("exam", [[(str(n), actual) for n, (_, actual) in enumerate(real)]])

    def ask(decision, kind, **fields):
        return asking.ask(plain_home, "exam", decision, kind, **fields)

    (errors,) = ask(None, "mistakes").facts["measured"]
    assert [tuple(one.values()) for one in errors["sorts"]] == [("1", "0", 2), ("0", "1", 1)]
    assert ask(None, "mistakes", where=[{"maths": {"below": 5}}]).facts["measured"][0]["wrong"] == 1
    assert [ask(id_, "mistakes", claim={"that": "right"}).text[:3] for id_ in "01"] == ["Yes", "No."]
    assert ask("0", "mistakes", is_of_many=True).facts["measured"] == []
    assert [one["decision_id"] for one in errors["examples"]] == ["1", "3", "2"]
    # With no marks in maths, only the essay's 8 or 1 is left, and all are rejected: rightly, in three of five.
    (changed,) = ask(None, "performance", changes={"maths": {"to": 0}}).facts["measured"]
    assert (changed["accuracy"], changed["unchanged"]) == pytest.approx((3 / 5, 2 / 5))
    (measured,) = ask(None, "performance", outcomes=["0"]).facts["measured"]
    assert (measured["accuracy"], measured["recall"]["0"]) == pytest.approx((2 / 5, 1 / 3))


def test_where_it_errs_in_held_out_rows_is_told_and_to_a_subject_only_roughly(plain_home, tmp_path):
    # The model is right, except about everyone with the largest shoes and a mark of 7 or more in maths: 44 rows.
    is_odd = (EXAM["shoe_size"] == 44) & (EXAM["maths"] >= 7)
    table = EXAM.assign(passed=((2 * EXAM["maths"] + EXAM["essay"] >= 10) & ~is_odd).astype(int))
    table.to_csv(tmp_path / "kept.csv", index=False)
    spec = EXAM_SPEC % 0.5 + "target: passed\nheld_out: kept.csv"
    version = add(plain_home, tmp_path, "exam", exam_model(), table.iloc[::2], spec)
    log(plain_home, version, marks("low", 2, 4))
    answer = asking.ask(plain_home, "exam", None, "mistakes")
    (errors,) = answer.facts["measured"]
    assert (errors["source"], [(one["count"], one["wrong"]) for one in errors["pockets"]]) == ("held_out", [(44, 44)])
    (errors,) = asking.ask(plain_home, "exam", "low", "mistakes", is_of_many=True).facts["measured"]
    assert ([(one["count"], one["wrong"]) for one in errors["pockets"]], errors["examples"]) == ([(40, None)], [])


def test_small_talk_follows_its_aspect(ask):
    assert ask("exam", "low", "help", aspect="upset").text.startswith("I am sorry")
    assert ask("exam", "low", "thanks", aspect="goodbye").text.startswith("Goodbye.")
    assert "was rejected" in ask("exam", "low", "greet").text
    answer = ask("exam", "low", "out_of_scope", aspect="language")
    assert ("only English" in answer.text, answer.suggestions[0]) == (True, "I want a person to review this")


def test_a_request_for_ones_data_is_not_said_to_be_done(ask):
    text = ask("demo-loans", "1042", "my_data").text
    assert ("I have done neither" in text, "our lending team" in text) == (True, True)
