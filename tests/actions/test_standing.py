"""How a decision stands, and what a conversation carries from one answer to the next.

In `exam`, the log-odds of admission are 2 maths + essay − 12, and the cutoff is 90%.
"""

from dataclasses import replace

import pytest
from examples import log, marks

from actions.respond import Responder
from actions.slots import Slots
from actions.understanding.parts import Parts
from db import OPERATOR

pytestmark = pytest.mark.any_database

REJECTED, ADMITTED = ({"role": "outcome", "links": [{"name": name, "chance": 1}]} for name in "01")
AT_FIRST = {"role": "place", "sense": "first"}


def maths(value):
    return {"role": "to", "use": "if", "links": [{"name": "maths", "chance": 1, "exact": True}], "number": value}


def essay(value):
    return maths(value) | {"links": [{"name": "essay", "chance": 1, "exact": True}]}


class Talk:
    """A conversation, from the parts that the parser would give."""

    def __init__(self, home, decision_id, *, staff=False):
        self.home, self.slots = home, Slots("exam", decision_id)
        self.scope = replace(OPERATOR if staff else home.decision("exam", decision_id).subject_scope, rehearsal=True)

    def __call__(self, kinds, *mentions, flag=None, text=None):
        kinds = kinds.split()
        words, found, figures = "so ", [], []
        for one in map(dict, mentions):
            number = one.pop("number", None)
            span = {"start": len(words), "end": len(words := f"{words}{'words' if number is None else number}")}
            found, words = [*found, one | span], f"{words} "
            figures += [] if number is None else [span | {"amounts": [{"number": number}]}]
        text = text or words + "and " * (len(kinds) - 1)
        edges = [0, *range(len(words), len(text), 4)[: len(kinds) - 1], len(text)]
        asks = [
            {"start": start, "end": end, "readings": [(kind, 1)], "flags": {flag: 1} if flag else {}}
            for kind, start, end in zip(kinds, edges, edges[1:], strict=False)
        ]
        conversations, home = self.home.log.conversations, self.home
        turn = conversations.ask(self.scope, None, text)[1]
        parts = Parts(text=text, asks=asks, mentions=found, figures=figures)
        answer, self.slots = Responder(home.log, home.deciders, home.phraser, 100).respond(
            kinds[0], turn, parts, self.slots
        )
        return answer


@pytest.fixture(scope="module")
def home(copy_home):
    home = copy_home()
    version, ids = home.log.versions.find("exam"), ("dean", "fixed", "twice", "noted", "plain", "live", "asked")
    log(home, version, *(marks(one, 2, 4, decided_at="2026-05-12") for one in ids), marks("lost", 9, 9))
    for one in ("dean", "noted"):
        Talk(home, one)("contest")
        review = home.log.reviews.latest(OPERATOR, home.decision("exam", one))
        home.log.reviews.close(OPERATOR, review.id, "changed", "You have a place." if one == "noted" else None)
    override = {"decision": "admitted", "decided_by": "the dean", "decided_at": "2026-05-20"}
    log(
        home,
        version,
        {"decision_id": "dean-2", "amends": "dean", **override},
        {"decision_id": "fixed-2", "amends": "fixed", "inputs": {"maths": 9}},
        {"decision_id": "twice-2", "amends": "twice", "inputs": {"maths": 3}},
        {"decision_id": "twice-3", "amends": "twice-2", **override},
        {"decision_id": "lost-2", "amends": "lost", "decision": "rejected"},
    )
    yield home
    home.log.close()


@pytest.mark.parametrize("link", ["dean", "dean-2"])
def test_an_override_is_the_answer_from_the_old_link_and_the_new(home, link):
    answer = Talk(home, link)("outcome", ADMITTED, flag="outcome")
    assert (answer.decision, answer.text.split("\n\n")[0]) == (
        "dean-2",
        "Yes. The dean admitted case dean on 20 May 2026, after your appeal. The model had rejected it on 12 May 2026.",
    )


def test_why_says_who_overrode_and_offers_the_models_reasons_as_history(home):
    talk = Talk(home, "dean")
    why = talk("why")
    assert (why.facts["decided_by"], why.facts["reasons"]) == ("the dean", [])
    then = talk("suggestion", text=why.suggestions[0])
    assert (then.decision, then.facts["reasons"][0]["feature"]) == ("dean", "maths")
    assert then.text.startswith("This case now stands as admitted.\n\nAt first, it was rejected on 12 May 2026")
    assert "What would it take?" not in then.suggestions
    assert [talk(kind).decision for kind in ("more", "confidence", "outcome", "confidence")] == [
        *["dean"] * 2,
        *["dean-2"] * 2,
    ]


def test_why_explains_a_correction_and_the_original_when_that_is_named(home):
    now = Talk(home, "fixed")("why")
    assert (now.decision, now.facts["outcome"], now.facts["reasons"][0]["value"]) == ("fixed-2", "1", 9)
    for mention in (REJECTED, AT_FIRST):
        then = Talk(home, "fixed")("why", mention)
        assert (then.decision, then.facts["reasons"][0]["value"], then.facts["false_premise"]) == ("fixed", 2, None)
        assert then.text.startswith("The model admitted case fixed, after a correction to your")


def test_in_a_chain_the_last_stands_and_the_one_that_was_overridden_is_offered(home):
    talk = Talk(home, "twice-2")
    greeting = talk("greet")
    assert (greeting.decision, "The dean admitted case twice on 20 May 2026" in greeting.text) == ("twice-3", True)
    assert talk("suggestion", text="Why was it rejected before?").decision == "twice-2"
    assert talk("why", AT_FIRST).decision == "twice"


@pytest.mark.parametrize(
    ("link", "because"),
    [
        ("dean", "favourable"),
        ("fixed", "favourable"),
        ("O1", "favourable"),
        ("noted", "unknown"),
        ("lost", "not_the_model"),
    ],
)
def test_no_advice_is_given_where_no_change_would_help(home, link, because):
    facts = Talk(home, link)("how_to").facts
    assert (facts["because"], facts["options"]) == (because, [])


@pytest.mark.parametrize("kind", ["outcome", "why", "confidence", "goal", "review"])
def test_a_change_on_review_comes_first_though_no_amendment_was_logged(home, kind):
    text = Talk(home, "noted")(kind, ADMITTED, flag="outcome").text
    assert text.startswith("Staff reviewed case noted on ")
    assert text.count("changed the decision. They wrote: “You have a place.”") == 1
    assert "Case noted was rejected" not in text
    assert "not admitted" not in text


def test_a_conversation_and_its_review_follow_an_amendment(home):
    talk = Talk(home, "live")
    assert (talk("why").decision, talk("contest").facts["opened"]) == ("live", True)
    log(home, home.log.versions.find("exam"), {"decision_id": "live-2", "amends": "live", "inputs": {"maths": 1}})
    more = talk("more")
    assert (more.decision, more.facts["reasons"][0]["value"]) == ("live-2", 1)
    assert talk("contest").facts["opened"] is False


def test_the_models_own_reasons_can_be_had_where_a_person_decided_in_its_place(home):
    answer = Talk(home, "O1")("why", REJECTED)
    assert answer.text.startswith("The dean admitted case O1.\n\nBy itself, the model had it rejected.")
    assert answer.facts["reasons"][0]["feature"] == "maths"


def test_what_was_said_a_turn_ago_is_not_said_again_unless_it_is_asked_again(home):
    talk = Talk(home, "plain")
    greeting, why, close, again, once_more = map(talk, ("greet", "why", "confidence", "why", "why"))
    assert ["12 May" in one.text for one in (greeting, why, once_more)] == [True, False, True]
    assert ["it takes 90%" in one.text for one in (why, close, again, once_more)] == [True, False, False, True]
    assert why.facts == again.facts == once_more.facts


def test_the_second_answer_to_one_message_does_not_repeat_the_first(home):
    text = Talk(home, "plain")("outcome why").text
    assert [text.count(one) for one in ("was rejected", "90%", "The main reason")] == [1, 1, 1]


def test_questions_after_a_what_if_stay_with_it_or_say_that_they_do_not(home):
    talk = Talk(home, "plain", staff=True)
    talk("what_if", maths(9))
    close = talk("confidence")
    # The log-odds would be 10, so the chance is all but 1.
    assert close.facts["margin"] == pytest.approx(0.1, abs=0.001)
    talk("why", maths(9))
    more = talk("more")
    assert (more.facts["changes"], "maths" in [one["feature"] for one in more.facts["reasons"]]) == (
        {"maths": 9},
        False,
    )
    assert talk("why_not").text.startswith("This is about the real case, without the change that you supposed.")


def test_two_changes_are_offered_together_only_if_both_were_tried(home):
    talk, together = Talk(home, "plain"), "What if both changes were made together?"
    asked = [talk("what_if", one) for one in (maths(-3), essay(6), maths(3))]
    assert [together in one.suggestions for one in asked] == [False, False, True]


@pytest.mark.parametrize(
    ("link", "flag", "mentions", "word"),
    [
        ("dean", "person", [{"role": "is", "sense": "overridden"}], "Yes."),
        ("plain", "person", [{"role": "is", "sense": "overridden"}], "No."),
        ("dean", "outcome", [{"role": "name", "sense": "model"}, ADMITTED], "No."),
        ("dean", "outcome", [REJECTED, AT_FIRST], "Yes."),
        ("plain", "value", [{"role": "down", "sense": "score"}, {"role": "name", "sense": "cutoff"}], "Yes."),
        ("plain", "value", [{"role": "up", "sense": "score"}, {"role": "name", "sense": "cutoff"}], "No."),
    ],
)
def test_a_claim_on_an_override_the_model_or_the_cutoff_is_read_from_its_marks(home, link, flag, mentions, word):
    assert Talk(home, link)("outcome", *mentions, flag=flag).text.startswith(word)
