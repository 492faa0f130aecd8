"""The shipped parser, on a decider that it was not trained on."""

from datetime import date

import pytest

from bot.component import ENCODER
from bot.parser.parsing import Parser
from bot.parser.vocabulary import Vocabulary

COLUMNS = [
    "age",
    "SkipperIncome",
    "CoskipperIncome",
    "boat_length",
    "accidents_in_the_last_2_years",
    "HasRadio",
    "port",
]
VOCABULARY = Vocabulary(
    {
        "features": {name: [name] for name in COLUMNS},
        "levels": {"HasRadio": ["0", "1"], "port": ["Leith", "Oban"]},
        "outcomes": {"1": ["licensed"], "0": ["refused"]},
        "nouns": ["application", "skipper"],
    }
)
OWN = {"confidence": ["was I anywhere near the waterline"], "define": ["give me the gen on [port](feature)"]}


@pytest.fixture(scope="module")
def parse():
    parser = Parser(ENCODER, OWN)
    return lambda text: parser.parse(text, VOCABULARY, date(2027, 1, 2))


def words(parts, key):
    return [parts["text"][one["start"] : one["end"]] for one in parts[key]]


def kinds(parts):
    return [one["readings"][0][0] for one in parts["asks"]]


def linked(mention):
    return next((one["level"] or one["name"] for one in mention["links"] if one["chance"] > 0.5), None)


def test_a_group_a_change_and_a_second_question_are_told_apart(parse):
    parts = parse("would people older than 50 in Oban be licensed if boat length fell by 3, and how sure are you?")
    assert kinds(parts) == ["what_if", "confidence"]
    assert [(one["role"], one["use"], linked(one), one["of"]) for one in parts["mentions"]] == [
        ("to", "where", "age", None),
        ("is", "where", "Oban", None),
        ("outcome", "ask", "1", None),
        ("name", "if", "boat_length", None),
        ("down", "if", "boat_length", 3),
    ]


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("did my income matter", "SkipperIncome"),
        ("did the co skipper income matter", "CoskipperIncome"),
        ("did my salary matter", "SkipperIncome"),
        ("did my wife's income matter", "CoskipperIncome"),
        ("is it because of the boat lenght", "boat_length"),
        ("is it because I have no radio", "HasRadio"),
        ("is it because of my cholesterol", None),
    ],
)
def test_a_feature_is_linked_if_the_decider_has_it(parse, text, feature):
    assert list(map(linked, parse(text)["mentions"])) == [feature]


@pytest.mark.parametrize("name", ["A-17", "boats/1051", "007"])
def test_an_id_is_a_whole_token(parse, name):
    parts = parse(f"explain application {name}.")
    assert (words(parts, "mentions"), parts["mentions"][0]["role"]) == ([name], "id")


def test_a_partners_figure_goes_to_no_amount_of_ones_own():
    own = {"features": {"income": ["income"], "savings": ["savings"]}}
    parts = Parser(ENCODER).parse("what if my partner earns 30k", Vocabulary(own))
    assert [(linked(one), one["unknown"] > 0.5) for one in parts["mentions"]][-1] == (None, True)


def test_whatever_follows_a_hash_is_an_id(parse):
    parts = parse("did age matter for #port/low?")
    assert words(parts, "mentions")[-1] == "port/low"
    assert (parts["mentions"][-1]["role"], parts["mentions"][-1]["chance"]) == ("id", 1)


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("what if I were five years older", ["up"]),
        ("what if the boat length was 2 less", ["down"]),
        ("increase age by 3 and cut boat length by 2", ["up", "down"]),
    ],
)
def test_a_step_goes_the_way_that_was_said(parse, text, roles):
    parts = parse(text)
    sized = [
        one for one in parts["mentions"] if any(one["start"] <= it["start"] < one["end"] for it in parts["figures"])
    ]
    assert [one["role"] for one in sized] == roles


def test_a_figure_in_a_features_name_is_no_figure(parse):
    assert words(parse("what if I had 3 accidents in the last 2 years"), "figures") == ["3"]


def test_a_name_inside_a_limit_leaves_it_whole(parse):
    assert [one.get("test") for one in parse("list people under the age of 25")["figures"]] == ["below"]


def test_a_period_has_just_the_parts_that_were_given(parse):
    (figure,) = parse("what changed since May 2025")["figures"]
    assert figure["periods"] == [{"year": 2025, "month": 5, "relation": "since"}]


def test_text_beyond_the_encoders_reach_still_has_its_figures_and_names(parse):
    parts = parse("well " * 300 + "not a boat length of 12")
    assert [words(parts, key) for key in ("negations", "names", "figures")] == [["not"], ["boat length"], ["12"]]
    assert parts["asks"][-1]["end"] == len(parts["text"])


@pytest.mark.parametrize(("text", "kind"), [("and 7?", "digit"), ("0", "number"), ("1042", "number")])
def test_a_lone_number_is_left_to_the_conversation(parse, text, kind):
    assert kinds(parse(text)) == [kind]


@pytest.mark.parametrize("text", ["", "?", "\0", "\u0301", "🙂 İß½", "<>= _"])
def test_any_text_is_one_ask(parse, text):
    assert words(parse(text), "asks") == [text]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Was I anywhere near the waterline?", "confidence"),
        ("so was I anywhere close to the waterline", "confidence"),
        ("give me the gen on boat length", "define"),
        ("give me the reasons", "why"),
    ],
)
def test_an_operators_example_gives_its_kind_to_what_is_near_it(parse, text, kind):
    assert kinds(parse(text)) == [kind]
