"""What is found by spelling alone, with no encoder."""

import pytest

from bot.english.words import words
from bot.parser.figures import limit_in
from bot.parser.spelling import Spelling
from bot.parser.vocabulary import Vocabulary

COLUMNS = [
    "debt_to_income",
    "YearsAtJob",
    "job",
    "CreditHistory",
    "BuyerIncome",
    "CobuyerIncome",
    "NoOpenClaim",
    "zone",
]
VOCABULARY = Vocabulary(
    {
        "features": {name: [name] for name in [*COLUMNS, "agent", "insured", "training"]},
        "levels": {
            "zone": ["Semirural", "Rural", "Caf\u00e9 quarter"],
            "agent": ["007", "8", "A", "A+", "A-"],
            "insured": ["No", "Yes"],
            "training": ["Trained", "Not Trained"],
        },
        "outcomes": {"high": [">20K"], "low": ["<=20K"]},
    }
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("is it my Debt-to-Income?", [("Debt-to-Income", "debt_to_income")]),
        ("my years in the job", [("years in the job", "YearsAtJob")]),
        ("years without pay from a job", [("job", "job")]),
        ("was it my credit histroy", [("credit histroy", "CreditHistory")]),
        ("is it my credit", []),
        ("from A- to a+", [("A-", "A-"), ("a+", "A+")]),
        ("the rurel rival", [("rurel", "Rural")]),
        ("the buyer's income", [("buyer's income", "BuyerIncome")]),
        ("the co-buyer income", [("co-buyer income", "CobuyerIncome")]),
        ("cobuyerincome", [("cobuyerincome", "CobuyerIncome")]),
        ("semi rural or rural", [("semi rural", "Semirural"), ("rural", "Rural")]),
        ("the cafe\u0301 quarter", [("cafe\u0301 quarter", "Caf\u00e9 quarter")]),
        ("open claims", [("open claims", "NoOpenClaim")]),
        ("with no open claims", [("no open claims", "NoOpenClaim")]),
        ("not trained", [("not trained", "Not Trained")]),
        ("yes, a 007 or an 8", [("007", "007")]),
        ("why >20K and not <=20K", [(">20K", "high"), ("<=20K", "low")]),
    ],
)
def test_a_whole_name_is_found_however_it_is_spelt(text, found):
    names = Spelling(words(text), VOCABULARY, {"rival"}.__contains__).names()
    assert [(text[one.start : one.end], one.entry.level or one.entry.name) for one in names] == found


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("StockGreaterOrEqualThan300", ("at_least", 300)),
        ("tenure_lt_2", ("below", 2)),
        ("balance over 200", ("above", 200)),
        ("address_line_2", None),
    ],
)
def test_a_limit_in_a_columns_name_is_read(name, limit):
    found = limit_in(name)
    assert (found and (found["test"], found["amounts"][0]["number"])) == limit
