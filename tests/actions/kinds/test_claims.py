"""In `exam`, "low" was rejected at 12%, with 2 for maths and 4 for the essay. Shoe size has no weight."""

import asking
import pytest
from examples import marks

from whybot.ingest.records import Record
from whybot.ingest.scoring import record

pytestmark = pytest.mark.any_database

CLAIMS = [
    ("low", "outcome", {"that": "outcome"}, {"outcome": "0"}, True),
    ("low", "outcome", {"that": "outcome"}, {}, False),
    ("low", "outcome", {"that": "value", "tests": {"below": 3}}, {"features": ["maths"]}, True),
    ("low", "outcome", {"that": "value", "tests": {"below": 3}}, {"features": ["essay"]}, False),
    ("low", "outcome", {"that": "machine"}, {}, True),
    ("low", "outcome", {"that": "person"}, {}, False),
    ("O1", "outcome", {"that": "person"}, {}, True),
    ("odd", "outcome", {"that": "machine"}, {}, None),
    ("low", "confidence", {"that": "close"}, {}, False),
    ("low", "confidence", {"that": "clear"}, {}, True),
    ("low", "factor", {"that": "cause"}, {"features": ["maths"]}, True),
    ("low", "factor", {"that": "cause"}, {"features": ["maths"], "premise": "1"}, None),
    ("low", "factor", {"that": "cause"}, {"features": ["maths", "shoe_size"]}, None),
    ("low", "factor", {"that": "only"}, {"features": ["maths", "essay"]}, True),
    ("low", "factor", {"that": "mattered"}, {"features": ["shoe_size"]}, False),
    ("low", "factor", {"that": "hurt"}, {"features": ["maths"]}, True),
    ("low", "factor", {"that": "helped"}, {"features": ["maths"]}, False),
    ("low", "factor", {"that": "adequate"}, {"features": ["maths"]}, False),
    ("low", "factor", {"that": "outweighs"}, {"features": ["maths", "essay"]}, True),
    ("low", "factor", {"that": "outweighs"}, {"features": ["essay", "maths"]}, False),
    ("low", "what_if", {"that": "outcome"}, {"changes": {"maths": {"to": 9}}}, True),
    ("low", "what_if", {"that": "changed"}, {"changes": {"maths": {"to": 1}}}, False),
    ("B2", "timing", {"that": "changed", "part": "model"}, {}, True),
    ("B2", "timing", {"that": "changed", "part": "details"}, {}, False),
    ("J2", "timing", {"that": "changed"}, {"features": ["shoe_size"]}, False),
    ("low", "mistakes", {"that": "right"}, {}, None),
]


@pytest.mark.parametrize(("decision", "kind", "claim", "fields", "is_so"), CLAIMS)
def test_a_claim_gets_its_true_word_and_its_negation_gets_none(ask, decision, kind, claim, fields, is_so):
    plain, negated = (ask("exam", decision, kind, claim=claim | {"negated": one}, **fields) for one in (False, True))
    assert (plain.facts["answer"], negated.facts["answer"]) == (is_so, None)
    assert (plain.text.startswith("Yes."), plain.text.startswith("No.")) == (is_so is True, is_so is False)
    assert not negated.text.startswith(("Yes.", "No."))


def test_the_fact_is_stated_beside_or_in_place_of_the_word(ask):
    nobody = ask("exam", "low", "outcome", claim={"that": "person", "negated": True})
    assert nobody.text.startswith("No person had a part in it.")
    below = ask("exam", "low", "outcome", features=["essay"], claim={"that": "value", "tests": {"below": 3}})
    assert below.text.startswith("No. On record for essay: 4.")


def test_an_overridden_decision_is_spoken_of_as_it_stands(copy_home):
    home = copy_home()
    override = marks("low-2", 2, 4, amends="low", decision="admitted", decided_by="the dean")
    record(home, "exam", [Record(**override)])
    text = asking.ask(home, "exam", "low", "outcome", claim={"that": "outcome"}, outcome="1").text
    assert text.startswith("Yes. Case low has since been replaced by case low-2, which was admitted")
    assert "No." not in text
    home.log.close()
