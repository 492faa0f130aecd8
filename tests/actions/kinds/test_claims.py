"""In `exam`, "low" was rejected at 12%, with 2 for maths and 4 for the essay. Shoe size has no weight."""

import random
from itertools import permutations

import pytest

from actions.disclosure import permitted
from actions.explaining.claims import answer_to
from actions.request import CLAIMS_OF, Request

pytestmark = pytest.mark.any_database

MATHS, AGE = {"features": ["maths"]}, {"features": ["age"]}
CLAIMS = [
    ("exam/low", "outcome", {"that": "outcome"}, {"outcome": "0"}, True),
    ("exam/low", "outcome", {"that": "outcome"}, {}, False),
    ("exam/low", "outcome", {"that": "value", "tests": {"below": 3}}, MATHS, True),
    ("exam/low", "outcome", {"that": "value", "tests": {"below": 3}}, {"features": ["essay"]}, False),
    ("exam/low", "outcome", {"that": "value", "tests": {"above": 0.1}}, {}, True),
    ("exam/low", "outcome", {"that": "value", "tests": {"at_least": 0.5}}, {}, False),
    ("exam/low", "outcome", {"that": "machine"}, {}, True),
    ("exam/low", "outcome", {"that": "person"}, {}, False),
    ("exam/low", "outcome", {"that": "overridden"}, {}, False),
    ("exam/low", "outcome", {"that": "cause"}, MATHS, None),
    ("exam/O1", "outcome", {"that": "person"}, {}, True),
    ("exam/O1", "outcome", {"that": "overridden"}, {}, True),
    ("exam/O1", "outcome", {"that": "outcome"}, {}, True),
    ("exam/O1", "outcome", {"that": "outcome"}, {"by_model": True}, False),
    ("exam/O1", "what_if", {"that": "outcome"}, {"changes": {"maths": {"to": 2}}}, None),
    ("exam/odd", "outcome", {"that": "machine"}, {}, None),
    ("exam/low", "confidence", {"that": "close"}, {}, False),
    ("exam/low", "confidence", {"that": "clear"}, {}, True),
    ("exam/low", "factor", {"that": "cause"}, MATHS, True),
    ("exam/low", "factor", {"that": "cause"}, {**MATHS, "premise": "1"}, None),
    ("exam/low", "factor", {"that": "cause"}, {"features": ["maths", "shoe_size"]}, None),
    ("exam/low", "factor", {"that": "only"}, {"features": ["maths", "essay"]}, True),
    ("exam/low", "factor", {"that": "mattered"}, {"features": ["shoe_size"]}, False),
    ("exam/low", "factor", {"that": "hurt"}, MATHS, True),
    ("exam/low", "factor", {"that": "helped"}, MATHS, False),
    ("exam/low", "factor", {"that": "adequate"}, MATHS, False),
    ("exam/low", "factor", {"that": "adequate", "inverse": True}, MATHS, None),
    ("exam/J1", "factor", {"that": "adequate", "inverse": True}, MATHS, False),
    ("exam/low", "factor", {"that": "outweighs"}, {"features": ["maths", "essay"]}, True),
    ("exam/low", "factor", {"that": "outweighs"}, {"features": ["essay", "maths"]}, False),
    ("exam/low", "factor", {"that": "outweighs", "inverse": True}, {"features": ["essay", "maths"]}, True),
    ("exam/low", "factor", {"that": "outweighs"}, MATHS, True),
    ("exam/low", "factor", {"that": "outweighs"}, {"features": ["essay"]}, False),
    ("exam/low", "what_if", {"that": "outcome"}, {"changes": {"maths": {"to": 9}}}, True),
    ("exam/low", "what_if", {"that": "changed"}, {"changes": {"maths": {"to": 1}}}, False),
    ("exam/B2", "timing", {"that": "changed", "part": "model"}, {}, True),
    ("exam/B2", "timing", {"that": "changed", "part": "details"}, {}, False),
    ("exam/B2", "timing", {"that": "changed", "part": "details", "inverse": True}, {}, True),
    ("exam/J2", "timing", {"that": "changed"}, {"features": ["shoe_size"]}, False),
    ("exam/low", "mistakes", {"that": "right"}, {}, None),
    # A rule declined C2 for being 17. Another held C3 for its debt, once the model had approved it.
    ("cards/C2", "factor", {"that": "hurt"}, AGE, True),
    ("cards/C2", "factor", {"that": "helped"}, AGE, False),
    ("cards/C2", "factor", {"that": "only"}, AGE, True),
    ("cards/C2", "factor", {"that": "cause"}, {"features": ["income"]}, False),
    ("cards/C2", "outcome", {"that": "machine"}, {"by_model": True}, False),
    ("cards/C3", "factor", {"that": "mattered"}, {"features": ["income"]}, None),
    ("cards/C3", "outcome", {"that": "outcome"}, {"by_model": True}, True),
    # The rent of F1 is 500 + 10 × 90 − 20 × 9, and both its figures are above the average.
    ("rents/F1", "outcome", {"that": "value", "tests": {"below": 1200}}, {}, False),
    ("rents/F1", "factor", {"that": "cause"}, {"features": ["area"], "aspect": "higher"}, True),
    ("rents/F1", "factor", {"that": "cause"}, {"features": ["distance"], "aspect": "higher"}, False),
    ("demo-loans/1052", "outcome", {"that": "value", "tests": {"above": 0}}, {"features": ["savings"]}, None),
    ("demo-loans/1052", "outcome", {"that": "value", "tests": {"missing": True}}, {"features": ["savings"]}, True),
]


@pytest.mark.parametrize(("about", "kind", "claim", "fields", "is_so"), CLAIMS)
def test_a_claim_gets_its_true_word_and_its_negation_gets_none(ask, about, kind, claim, fields, is_so):
    plain, negated = (ask(*about.split("/"), kind, claim=claim | {"negated": one}, **fields) for one in (False, True))
    assert (plain.facts["answer"], negated.facts["answer"]) == (is_so, None)
    assert (plain.text.startswith("Yes."), plain.text.startswith("No.")) == (is_so is True, is_so is False)
    assert not negated.text.startswith(("Yes.", "No."))


@pytest.mark.parametrize(
    ("about", "kind", "claim", "fields", "opening"),
    [
        ("exam/low", "outcome", {"that": "person", "negated": True}, {}, "It was decided automatically, and no person"),
        ("exam/low", "outcome", {"that": "overridden"}, {}, "No. It has not been overridden."),
        ("exam/low", "confidence", {"that": "clear"}, {}, "Yes. The decision was clear."),
        ("exam/O1", "outcome", {"that": "outcome"}, {"by_model": True}, "No. The model itself had it rejected."),
        ("exam/B2", "timing", {"that": "changed", "part": "model"}, {}, "Yes. The model has changed since case B1."),
        ("exam/J2", "timing", {"that": "changed"}, MATHS, "Yes. **Maths** fell from 6 to 1."),
        ("cards/C2", "factor", {"that": "cause"}, {"features": ["debt"]}, "No. The rule that decided looked only at"),
    ],
)
def test_the_next_sentence_is_about_that_very_claim(ask, about, kind, claim, fields, opening):
    assert ask(*about.split("/"), kind, claim=claim, **fields).text.startswith(opening)


def test_a_question_about_a_value_gets_the_value_and_nothing_of_the_decision(ask):
    claim = {"that": "value", "tests": {"below": 10_000}}
    text = ask("demo-loans", "1042", "outcome", features=["loan_amount"], claim=claim).text
    assert text.split("\n\n")[0] == "No. The record shows a loan amount of £18,000."
    assert "declined" not in text


def opposites(case, draw):
    """Pairs of claims, each with its request's other fields, of which at most one is true."""
    space = case.decider.explainer.space
    for one, other in (("person", "machine"), ("close", "clear")):
        yield ({"that": one}, {}), ({"that": other}, {})
    if len(outcomes := list(case.decider.outcomes)) == 2:
        yield tuple(({"that": "outcome"}, {"outcome": name}) for name in outcomes)
    for names in permutations(space.names, 2):
        yield tuple(({"that": "outweighs"}, {"features": list(order)}) for order in (names, names[::-1]))
    for name in space.names:
        about, own = {"features": [name]}, case.decision.inputs[name]
        yield ({"that": "helped"}, about), ({"that": "hurt"}, about)
        # A value may count against a case, and still be good enough for it to pass.
        if case.outcome != case.decider.favourable:
            yield ({"that": "adequate"}, about), ({"that": "hurt"}, about)
        yield tuple(({"that": "cause"}, {**about, "aspect": way}) for way in ("higher", "lower"))
        if space[name].kind != "category":
            line = draw.choice([own or 0, draw.uniform(space[name].low, space[name].high)])
            for pair in (("above", "at_most"), ("below", "at_least")):
                yield tuple(({"that": "value", "tests": {test: line}}, about) for test in pair)
    line = draw.uniform(0, 1 if case.outcome else 2000)
    yield tuple(({"that": "value", "tests": {test: line}}, {}) for test in ("above", "at_most"))


@pytest.mark.parametrize(
    ("decider", "ids"),
    [
        ("exam", "low J1 O1 agreed odd"),
        ("cards", "C1 C2 C3"),
        ("rents", "F1"),
        ("houses", "H1"),
        ("triage", "P1"),
        ("pay", "501 502"),
        ("demo-loans", "1042 1052"),
        ("demo-frog", "3"),
    ],
)
def test_neither_a_negation_nor_an_opposite_gets_the_same_word(home, decider, ids):
    draw, settled = random.Random(0), 0
    for case in (permitted(home.as_subject(home.decision(decider, one))) for one in ids.split()):

        def word(claim, fields, case=case, **polarity):
            kind = next(kind for kind, claims in CLAIMS_OF.items() if claim["that"] in claims)
            return answer_to(case, Request(kind=kind, claim=claim | polarity, **fields))

        for one, other in opposites(case, draw):
            if (said := word(*one)) is not None:
                settled += 1
                assert said not in (word(*other), word(*one, negated=True), word(*one, inverse=True)), (
                    case.decision,
                    one,
                )
    assert settled > 5
