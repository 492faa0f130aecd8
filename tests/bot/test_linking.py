from datetime import date

import pytest

from bot.channel import as_plain_text
from bot.encoder.masks import mask
from bot.literals import read
from bot.nlu.changes import read_changes
from bot.nlu.cues import find_cues, find_terms
from bot.nlu.figures import find_amounts, find_dates
from bot.nlu.ids import find_ids
from bot.nlu.names import Usage, find_names
from bot.nlu.vocabulary import KEPT_VERSIONS, Shelf, Vocabulary

VOCABULARY = Vocabulary.of(
    features={
        "dti": ["debt_to_income"],
        "tenure": ["years at job"],
        "job": ["job"],
        "reason": ["reason"],
        "limit": ["credit limit"],
        "history": ["credit history"],
        "age": ["age"],
    },
    levels={"job": ["self employed", "other"]},
    outcomes={"1": ["referred"]},
    nouns=["claim form"],
    contexts={"law": ["legal"]},
)
TODAY = date(2027, 1, 2)
USAGE = Usage(known=frozenset({"season"}), common=frozenset({"reason", "other", "year"}))


def names(text, entity="feature"):
    return [one for one in find_names(text, [VOCABULARY], USAGE) if one["entity"] == entity]


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("is it my Debt-to-Income?", ["dti"]),
        ("my years in the job", ["tenure"]),
        ("my job", ["job"]),
        ("was it my credit histroy", ["history"]),
        ("did my debt matter", ["dti"]),
        ("because I am self employed", ["job"]),
        ("am I too young", ["age"]),
        ("did my reason count", ["reason"]),
        ("what is the reason", []),
        ("is it the season", []),
        ("is it my credit", []),
        ("is it my debt collector", []),
        ("any other thing", []),
    ],
)
def test_features_are_linked_only_when_the_words_leave_no_doubt(text, features):
    assert [one["value"] for one in names(text) if one["sure"]] == features


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("why was I turned down", [("@unfavourable", False)]),
        ("why didn't you approve me", [("@favourable", True)]),
        ("why referred instead of accepted", [("1", False), ("@favourable", True)]),
        ("I don't see why I was refused", [("@unfavourable", False)]),
    ],
)
def test_outcomes_are_found_with_their_negation(text, outcomes):
    assert [(one["value"], one["negated"]) for one in names(text, "outcome")] == outcomes


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("1042", [("1042", True)]),
        ("explain claim form A-17.", [("A-17", True)]),
        ("open #abc", [("abc", True)]),
        ("why was 007 refused", [("007", True)]),
        ("did age matter for 88?", [("88", False)]),
        ("my income is 1042", []),
        ("I worked there for 9 years", []),
        ("I earn 12k", []),
        ("why is 48% too much", []),
    ],
)
def test_ids_are_told_from_other_numbers(text, ids):
    assert [(one["value"], one["sure"]) for one in find_ids(text, VOCABULARY.nouns, names(text, "outcome"))] == ids


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("may I ask what changed since May 2025", {"year": 2025, "month": 5, "relation": "since"}),
        ("the one on the 8th of January", {"month": 1, "day": 8, "relation": "in"}),
        ("before 2026-02-03", {"year": 2026, "month": 2, "day": 3, "relation": "before"}),
        ("those of last month", {"year": 2026, "month": 12, "relation": "in"}),
    ],
)
def test_a_date_has_just_the_parts_that_were_given(text, found):
    assert [one["value"] for one in find_dates(read(text, TODAY))] == [found]


def test_only_a_closed_question_wants_yes_or_no():
    assert {"yes_no", "cause"} <= set(find_cues("so, is it because of that?", []))
    assert "yes_no" not in find_cues("how much did that matter?", [])


def test_the_classifier_does_not_see_the_deciders_words():
    text = "was I refused over my debt to income"
    assert mask(text, find_names(text, [VOCABULARY], USAGE)) == "was I labelled over my attribute"


@pytest.mark.parametrize("text", ["/restart", " \t/restart", "/ /restart", "\u00a0/restart"])
def test_no_message_reaches_rasa_with_a_leading_slash(text):
    assert as_plain_text(text) == "restart"


def test_the_shelf_forgets_the_vocabulary_that_was_used_longest_ago():
    shelf = Shelf()
    for number in range(KEPT_VERSIONS + 1):
        shelf.put(str(number), VOCABULARY)
    shelf.take(["0"])
    assert "0" in shelf
    assert "1" not in shelf


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("12k, or $7,500.", [(12_000, ""), (7500, "", True)]),
        ("from 20 to twenty-five", [(20, "", "at_least"), (25, "", "at_most")]),
        ("20% more", [(20, "%")]),
        ("doubled", [(2, "times")]),
        ("6 more months", [(6, "months")]),
        ("less than 1.5m", [(1_500_000, "", "below", "bound")]),
        ("12 000", [(12_000, "")]),
        ("3/4 of it", [(0.75, "times")]),
        ("a year and a half", [(1.5, "years")]),
        ("two and a half thousand", [(2500, "")]),
        ("4000 gross a month", [(4000, "", "month")]),
        ("10 below zero", [(-10, "")]),
        ("the 2nd of v1.2", []),
    ],
)
def test_amounts_are_read_as_people_write_them(text, amounts):
    assert [tuple(one["value"].values()) for one in find_amounts(text, read(text, TODAY))] == amounts


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("raise the limit to 5k", [(5000, "to", 0)]),
        ("raise the limit by 5k", [(5000, "by", 1)]),
        ("redcue the limit by 5k", [(5000, "by", -1)]),
        ("limit from 20 to 25", [(20, "from", 0), (25, "to", 0)]),
        ("cut the limit by half", [(0.5, "by", -1)]),
        ("what if you doubel the limit", [(2, "times", 0)]),
        ("what if the limit was less than 8000", [(8000, "to", 0)]),
        ("what if the limit dropped below 3k", [(3000, "to", 0)]),
        ("if I were older and the limit less than 8000", [(8000, "to", 0)]),
        ("cut the limit by at least 2k", [(2000, "by", -1)]),
        ("what if it was -$500", [(-500, "to", 0)]),
        ("if I were 6 years younger", [(6, "by", -1)]),
    ],
)
def test_each_amount_gets_its_relation_and_direction(text, changes):
    found = read_changes(text, find_amounts(text, read(text, TODAY)), [VOCABULARY], "what_if")
    amounts = [one for one in found if one["entity"] == "amount"]
    assert [(one["value"]["number"], one["value"]["relation"], one["direction"]) for one in amounts] == changes


def test_an_amount_points_to_a_feature_that_is_not_named():
    text = "what if I had been with my employer for 12 years"
    (amount,) = (
        one
        for one in read_changes(text, find_amounts(text, read(text, TODAY)), [VOCABULARY], "what_if")
        if "unit" in one["value"]
    )
    assert max(amount["hints"], key=amount["hints"].get) == "tenure"


def test_a_misspelt_term_is_still_found():
    assert [one["value"] for one in find_terms("what does utilty mean", [])] == ["utility"]
