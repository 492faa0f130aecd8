"""What a subject is told of codes, far-off amounts, rare categories and stated figures."""

from dataclasses import replace

import asking
import numpy as np
import pandas as pd
import pytest
from examples import add, log, logistic
from sklearn.linear_model import LinearRegression

from actions.disclosure import may_name
from db import OPERATOR, Turn
from whybot.home import Home
from whybot.reports.logged_decision import LoggedDecision

random = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "savings": [1_234_567.89] * 6 + [*random.uniform(0, 9000, 394).round(2)],
        "bureau": [*random.integers(300, 850, 358), 300, 849] + [999] * 40,
        "months": [9999] * 200 + [*range(1, 101)] * 2,
        "pay": np.linspace(10_000, 90_000, 400).round(2),
        "home": ["embassy of Tuvalu"] * 2 + ["rented", "owned"] * 199,
    }
)
INPUTS = TABLE.drop(columns="home")
OWN = {"savings": 2000, "bureau": 600, "months": 50, "pay": 40_000}
# The log-odds are (pay − 48,050) / 20,000, and 2 more for the code, beside which the amounts of months are nothing.
WEIGHTS, BIAS = [0, 0, 2 / 9949, 1 / 20_000], -48_050 / 20_000 - 100 / 9949
FEATURES = "features: {home: {}, pay: {unit: £}, months: {unit: months, special: {9999: never}}}\n"
DECIDED = (
    "outcomes: {1: {label: approved, favourable: true, score: chance}, 0: {label: declined}}\n"
    "cutoff: {outcome: 1, at_least: 0.5}"
)


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    home = Home(folder / "home")
    loans = add(home, folder, "loans", logistic(0 * INPUTS, [0, 1], WEIGHTS, BIAS), TABLE, FEATURES + DECIDED)
    cases = {"A": OWN, "coded": {**OWN, "months": 9999}}
    log(home, loans, *({"decision_id": name, "inputs": one} for name, one in cases.items()))
    stuck = logistic(0 * INPUTS, [0, 1], [0, 0, 0.001, 0], -5)
    log(home, add(home, folder, "stuck", stuck, TABLE, FEATURES + DECIDED), {"decision_id": "A", "inputs": OWN})
    model = LinearRegression().fit(INPUTS, 0.3 * INPUTS["pay"] + 1796.54321)
    stated = {"A": {}, "set": {"decision": 12_345, "decided_by": "Ann"}, "pence": {"decision": 7048.4}}
    log(
        home,
        add(home, folder, "limit", model, TABLE, FEATURES + "estimate: {unit: £}"),
        *({"decision_id": name, "subject_id": "s", "inputs": OWN, **one} for name, one in stated.items()),
    )
    yield home
    home.log.close()


def ask(home, kind, *features, decider="loans", decision="A", **fields):
    return asking.ask(home, decider, decision, kind, features=features, **fields)


@pytest.mark.parametrize("kind", ["define", "data", "factor", "overall", "how_to", "how_to_keep"])
def test_one_persons_repeated_amount_is_never_told(bank, kind):
    told = ask(bank, kind, "savings").model_dump_json().replace(",", "")
    assert "123456" not in told
    assert "1200000" not in told


def test_an_undeclared_code_ends_no_range(bank):
    text = ask(bank, "define", "bureau").text
    assert "runs from 300 to 840" in text
    assert "it can be “special code 999”" in text


def test_a_declared_code_has_its_label(bank):
    assert "It is “never” for about 50%" in ask(bank, "data", "months").text
    assert "it can be “never”" in ask(bank, "define", "months").text


def test_a_code_that_makes_the_difference_is_named(bank):
    # The log-odds are −0.4025, and 1.5975 with the code.
    assert (
        "From one amount to another, the chance stays at 40%. That is not enough to change the result. "
        "Where it is “never”, the chance is 83%, and this case would be approved."
    ) in ask(bank, "factor", "months").text
    assert (
        "With an amount in its place, the chance is 40%. That is enough to change the result. "
        "Where it is “never”, as here, the chance is 83%."
    ) in ask(bank, "factor", "months", decision="coded").text
    assert "the chance stays at 51%. Where it is “never”" in ask(bank, "overall", "months").text


@pytest.mark.parametrize(
    ("decision", "figure", "text"),
    [("A", 13_800, "£13,800"), ("set", 12_345, "£12,345"), ("pence", 7048.4, "£7,048.40")],
)
def test_a_stated_figure_has_every_digit_and_a_models_output_is_round(bank, decision, figure, text):
    found = bank.decision("limit", decision)
    logged = LoggedDecision.of(bank, found, found.subject_scope)
    assert (logged.decision, logged.label, logged.scores) == (figure, text, {"estimate": 13_800})
    answer = ask(bank, "outcome", decider="limit", decision=decision)
    assert (answer.facts["logged_estimate"], answer.facts["score"]) == (figure, 13_800)
    assert f"was estimated at {text}" in answer.text


def test_a_subjects_loose_words_may_be_taken_for_a_common_level_and_not_for_a_rare_one(bank):
    case = bank.as_subject(bank.decision("loans", "A"))
    staff = replace(case, turn=Turn(0, OPERATOR, is_first=False))
    assert [may_name(case, "home", level) for level in ("embassy of Tuvalu", "rented")] == [False, True]
    assert may_name(staff, "home", "embassy of Tuvalu")


def test_a_code_is_the_exception_to_no_single_detail(bank):
    text = ask(bank, "confidence", decider="stuck").text
    assert "would have altered the result, unless months had been “never”." in text


def test_a_round_threshold_is_not_called_the_very_lowest(bank):
    assert "is approved is £49,000, in round figures." in ask(bank, "what_if", changes={"pay": {"to": 45_000}}).text
    assert "the smallest change that does it, in round figures." in ask(bank, "how_to", "pay").text
    assert "alters the result, in round figures: with" in ask(bank, "what_if", "pay").text


def test_a_score_is_shown_on_its_side_of_the_cutoff_that_was_asked_about(bank):
    # The chance is 40.07%.
    text = ask(bank, "what_if", cutoff=0.401).text
    assert "would still be declined (chance: 40%)" in text
    text = ask(bank, "what_if", cutoff=0.4005).text
    assert "would be approved (chance: 40.1%)" in text


def test_money_that_is_worked_out_is_in_pence(bank):
    assert "pay at £44,938.27" in ask(bank, "what_if", changes={"pay": {"times": 1.1234567}}).text


@pytest.mark.parametrize(("line", "ids"), [(13_797, ["A"]), (13_800, []), (12_344, ["set", "A"])])
def test_a_subjects_search_goes_by_the_figures_that_they_are_shown(bank, line, ids):
    found = ask(bank, "find", estimates={"above": line}, decider="limit").facts["decisions"]
    assert [(one["decision_id"], one["estimate"] > line) for one in found] == [(one, True) for one in ids]


def test_no_answer_spells_out_a_rare_level(bank):
    for kind in ("data", "define", "fairness", "factor", "what_if"):
        assert "Tuvalu" not in ask(bank, kind, "home").model_dump_json()
