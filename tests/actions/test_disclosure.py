"""A subject is told no other person's value and no exact score, and what they are told is still true."""

import gzip
import io
import json
import re
from pathlib import Path

import asking
import numpy as np
import pandas as pd
import pytest
from examples import add, log, logistic
from scipy.special import expit
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier

from actions.disclosure import disclose
from actions.explaining.changes.advice import Way, tried
from actions.explaining.facts import Facts, Reason
from actions.kinds import KINDS
from actions.phrasing.voice import Voice
from db import OPERATOR
from db.dossiers import Selection
from whybot.chat import Chat
from whybot.home import Home
from whybot.reports.exporting import export
from whybot.reports.logged_decision import LoggedDecision
from whybot.upkeep.stored_reasons import store_reasons

random = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        # No income ends in a zero, so none is round.
        "income": 10 * random.integers(1500, 9000, 400) + random.integers(1, 10, 400),
        "debt": random.uniform(10_000, 30_000, 400),
        "late": random.integers(0, 4, 400),
        "since": random.integers(1981, 2020, 400),
        "balance": random.uniform(10_000, 99_000, 400),
    }
).assign(ratio=lambda table: 100 * table["debt"] / table["income"])
TABLE.loc[5::16, "since"] = 9999
INPUTS = TABLE.drop(columns="balance")
AMOUNTS = TABLE[["income", "debt", "balance", "ratio"]].to_numpy().ravel()
WEIGHTS, BIAS = np.array([0.00006, -0.00011, -0.5, 0, -0.004]), 1.2
# The tree approves from here up, which no round income is.
STEP = 61_234
OWN = {"income": 30_017, "debt": 21_345.67, "late": 2, "since": 2003, "ratio": 100 * 21_345.67 / 30_017}
EARLIER = {**OWN, "income": 80_021, "late": 0, "ratio": 100 * 21_345.67 / 80_021}
SPEC = """
features:
  balance: {protected: true}
  income: {protected: %s}
  since: {special: {9999: never}}
  debt: {effect: raises}
  ratio: {derived: {ratio: [debt, income], times: 100}}
contexts: {money: {concepts: {means: {members: [income, debt]}, past: {members: [late, since]}}}}
"""
DECIDED = (
    "outcomes: {1: {label: approved, favourable: true}, 0: {label: declined}}\ncutoff: {outcome: 1, at_least: 0.6}"
)


def chance(inputs):
    return expit(WEIGHTS @ [inputs[name] for name in INPUTS] + BIAS)


def changed(**changes):
    inputs = {**OWN, **changes}
    return {**inputs, "ratio": 100 * inputs["debt"] / inputs["income"]}


@pytest.fixture(scope="module")
def lender(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lender")
    home, sides = Home(folder / "home"), pd.DataFrame([changed(income=STEP - 1), changed(income=STEP)])
    deciders = {
        "linear": (logistic(0 * INPUTS, [0, 1], WEIGHTS, BIAS), SPEC % "false" + DECIDED),
        "tree": (DecisionTreeClassifier().fit(sides.assign(ratio=0), [0, 1]), SPEC % "false" + DECIDED),
        "limit": (LinearRegression().fit(INPUTS, INPUTS @ WEIGHTS * 10_000 + 90_000), SPEC % "true"),
    }
    for name, (model, spec) in deciders.items():
        cases = ({"decision_id": id_, "subject_id": "s", "inputs": one} for id_, one in (("A", EARLIER), ("B", OWN)))
        log(home, add(home, folder, name, model, TABLE, spec), *cases)
    yield home
    home.log.close()


def ask(home, decider, kind, feature=None, fields=None, *, staff=False):
    fields = {"features": [feature] if feature else [], **dict(fields or ())}
    return asking.ask(home, decider, "B", kind, staff=staff, **fields).model_dump(mode="json")


def leaves(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from leaves(part)
    else:
        yield data


def leaks(data):
    """Other people's values, as numbers or as text has them, and any number with more than three decimals."""
    own = {*OWN.values(), *EARLIER.values()}
    numbers = [one for one in leaves(data) if type(one) in (int, float) and one not in own]
    text = " ".join(one for one in leaves(data) if isinstance(one, str))
    written = {int(one.replace(",", "")) for one in re.findall(r"\d+,\d{3}", text)}
    # By chance, the whole part of somebody's debt is a round number, or the same as an estimate.
    theirs = {one for one in AMOUNTS.round().tolist() if one % 10}
    return [*(one for one in numbers if one in AMOUNTS or one != round(one, 3)), *(written & theirs - own)]


QUESTIONS = [(kind,) for kind in KINDS if kind != "factor"]
QUESTIONS += [
    (kind, feature)
    for kind in ("factor", "overall", "define", "data", "fairness", "how_to", "how_to_keep", "what_if")
    for feature in ("income", "debt", "ratio", "balance", "means")
]
ASPECTS = [("overall", "rules"), ("overall", "together"), ("outcome", "details"), ("why", "least")]
QUESTIONS += [(kind, None, (("aspect", aspect),)) for kind, aspect in ASPECTS]


@pytest.mark.parametrize("decider", ["linear", "tree", "limit"])
def test_no_kind_of_answer_has_another_persons_value_or_an_exact_score(lender, decider):
    answers = {question: ask(lender, decider, *question) for question in QUESTIONS}
    answers["a what-if"] = ask(lender, decider, "what_if", None, {"changes": {"income": {"to": 45_000}}})
    answers["a misread figure"] = ask(lender, decider, "what_if", None, {"changes": {"debt": {"to": 0.2}}})
    assert answers["a misread figure"]["facts"]["fault"] == "implausible"
    aim = (lender.decision(decider, "B").estimate or 0) + 5000
    answers["an aim"] = ask(lender, decider, "how_to", None, {"estimate": aim})
    supposed, group = {"changes": {"income": {"by": 5000}}}, {"is_of_many": True, "where": [{"late": {"above": 0}}]}
    for kind in ("why", "how_to", "how_to_keep"):
        answers[kind, "supposed"] = ask(lender, decider, kind, "debt", supposed)
    for kind in ("why", "overall", "outcome", "mistakes"):
        answers[kind, "group"] = ask(lender, decider, kind, None, group)
    answers["a group's what-if"] = ask(lender, decider, "what_if", None, group | supposed)
    assert {question: found for question, answer in answers.items() if (found := leaks(answer))} == {}
    assert not any("problem" in answer["facts"] for answer in answers.values())


@pytest.mark.parametrize("kind", ["factor", "overall", "define", "data", "fairness", "how_to_keep", "what_if"])
def test_no_kind_of_answer_rounds_a_code(lender, kind):
    told, exact = (list(leaves(ask(lender, "linear", kind, "since", staff=staff)["facts"])) for staff in (False, True))
    assert (told.count(9999), told.count(10_000)) == (exact.count(9999), 0)


def test_staff_keep_every_digit(lender):
    facts = ask(lender, "linear", "define", "income", staff=True)["facts"]["definitions"][0]
    assert (facts["low"], facts["high"]) == (TABLE["income"].min(), TABLE["income"].max())
    answer = ask(lender, "linear", "factor", "income", staff=True)
    assert answer["facts"]["score"] == pytest.approx(chance(OWN), abs=1e-12)
    assert len(leaks(answer)) > 100


def test_a_range_is_rounded_inwards_and_years_and_counts_stay(lender):
    def ends(name):
        found = ask(lender, "linear", "define", name)["facts"]["definitions"][0]
        return found["low"], found["high"]

    assert [ends(name) for name in ("income", "late", "since")] == [(16_000, 89_000), (0, 3), (1981, 2019)]
    assert Voice(lender.as_subject(lender.decision("linear", "B")), True).ends("income") == (16_000, 89_000)


def test_each_point_of_a_curve_is_true_and_the_chart_has_the_same(lender):
    answer = ask(lender, "linear", "factor", "income")
    points = [(one["value"], one["score"]) for one in answer["facts"]["findings"][0]["curve"]]
    assert 7 <= len(points) <= 24
    assert [(one["x"], one["y"]) for one in answer["chart"]["points"]] == points == sorted(points)
    assert points[answer["chart"]["own"]][0] == OWN["income"]
    for income, score in points:
        assert score == pytest.approx(chance(changed(income=income)), abs=0.001)


def test_a_special_code_is_neither_rounded_nor_drawn_as_an_amount(lender):
    answer = ask(lender, "linear", "overall", "since")
    assert answer["facts"]["own"]["curve"][-1]["value"] == answer["facts"]["average"][-1]["value"] == 9999
    assert [answer["chart"][line][-1]["x"] for line in ("points", "average")] == [2019, 2019]


def test_no_point_is_moved_across_a_trees_step(lender):
    curve = ask(lender, "tree", "factor", "income")["facts"]["findings"][0]["curve"]
    assert [one["score"] for one in curve] == [one["value"] >= STEP for one in curve]
    assert {one["outcome"] for one in curve} == {"0", "1"}


def test_an_average_curve_is_true_at_its_round_values(lender):
    average = ask(lender, "tree", "overall", "income")["facts"]["average"]
    assert [one["score"] for one in average] == [one["value"] >= STEP for one in average]
    assert len(average) > 5
    assert all(one["value"] % 1000 == 0 for one in average)


def test_an_effect_against_its_declared_direction_is_still_one(lender):
    (reversal,) = ask(lender, "linear", "fairness")["facts"]["reversals"]
    assert reversal["values"] == [11_000, 29_000]
    assert reversal["scores"][0] > reversal["scores"][1] + 0.2


def test_advice_and_the_typical_value_give_what_is_said_of_them(lender):
    options = ask(lender, "linear", "how_to")["facts"]["options"]
    facts = ask(lender, "linear", "why_not")["facts"]
    typical = {one["feature"]: one["typical"] for one in facts["reasons"]}
    said = [(one["changes"], one) for one in options]
    said += [({name: typical[name]}, one) for name, one in facts["if_typical"].items()]
    assert len(said) > len(options) > 0
    for changes, verdict in said:
        assert 0.6 <= verdict["score"] == pytest.approx(chance(changed(**changes)), abs=0.001)


def test_a_typical_value_that_fills_a_gap_is_round_and_is_not_offered_unless_it_works(lender):
    class Contrast(Facts):
        reasons: list[Reason]
        if_typical: dict[str, Way]

    case, figures = lender.as_subject(lender.decision("tree", "B")), {"utility": 0, "reference_utility": 0.5}
    reason = Reason(feature="income", value=None, typical=STEP, importance=1, influence=-0.5, **figures)
    (way,) = tried(case, {"income": STEP})
    told = disclose(Contrast(reasons=[reason], if_typical={"income": way}), case)
    assert (way.outcome, told.reasons[0].typical, told.if_typical) == ("1", 61_000, {})


def test_what_the_subject_typed_stays_as_typed(lender):
    typed = {"changes": {"debt": {"to": 12_345.6789}}}
    assert ask(lender, "linear", "what_if", None, typed)["facts"]["changes"] == {"debt": 12_345.6789}
    assert ask(lender, "limit", "how_to", None, {"estimate": 91_234.5})["facts"]["wanted_estimate"] == 91_234.5


def test_a_narrow_lead_in_utility_keeps_its_side(lender):
    figures = {"importance": 1e-5, "utility": 0.50012, "reference_utility": 0.50009, "influence": 3e-10}
    told = disclose(Reason(feature="late", value=2, **figures), lender.as_subject(lender.decision("linear", "B")))
    assert (told.importance, told.influence, told.utility, told.reference_utility) == (0.001, 0.001, 0.5, 0.499)


def test_facts_of_a_new_kind_are_rounded_unasked(lender):
    class Novel(Facts):
        contribution: float = 0.123456
        medians: dict[str, int] = {"income": 41_237}
        pairs: list[tuple[str, float]] = [("debt", 17_654.321)]
        inputs: dict[str, float] = {"debt": 21_345.67}
        count: int = 1234
        codes: dict[str, list[float]] = {"since": [9999]}
        shares: list[tuple[str, float, float]] = [("since", 9999, 0.25)]

    told = disclose(Novel(), lender.as_subject(lender.decision("linear", "B")))
    assert told == Novel(contribution=0.123, medians={"income": 41_000}, pairs=[("debt", 18_000)])


@pytest.mark.parametrize("decider", ["linear", "limit"])
def test_a_logged_decision_and_an_export_are_round_for_the_subject_alone(lender, decider):
    decision = lender.decision(decider, "B")
    list(store_reasons(lender, "linear"))

    def seen(scope):
        export(lender, Selection(scope, decider), file := io.StringIO(), as_csv=False, compute=True)
        exported = [{**one, "said": None} for one in json.loads(file.getvalue())]
        assert all(one["reasons"] and one["explanation"] for one in exported)
        return LoggedDecision.of(lender, decision, scope).model_dump(mode="json"), exported

    assert not leaks(list(seen(decision.subject_scope)))
    assert all(map(leaks, seen(OPERATOR)))


@pytest.mark.parametrize("decider", ["linear", "limit"])
def test_an_answer_that_was_stored_with_every_digit_is_read_back_round(lender, decider):
    scope, conversations = lender.decision(decider, "B").subject_scope, lender.log.conversations
    for question in (one for one in QUESTIONS if one[0] != "similar"):
        exact = ask(lender, decider, *question, staff=True)
        conversation, turn = conversations.ask(scope, None, "as it was asked")
        conversations.answer(conversation, turn, exact, {})
        (told,) = (one.answer for one in Chat(lender, None).transcript(scope, conversation))
        assert not leaks([told["facts"], told["chart"]]), question
        assert (told["text"], told["facts"].keys()) == (exact["text"], exact["facts"].keys())


def test_the_released_versions_transcript_keeps_its_words(plain_home):
    homes = Path(__file__).parents[1] / "homes"
    held = json.loads((homes / "0001.json").read_text(encoding="utf-8"))
    plain_home.path("whybot.db").write_bytes(gzip.decompress((homes / "0001.db.gz").read_bytes()))
    scope = plain_home.log.credentials.scope(held["token"])
    stored = [one.answer for one in plain_home.log.conversations.transcript(scope, held["conversation"])]
    told = [one.answer for one in Chat(plain_home, None).transcript(scope, held["conversation"])]
    assert leaks(stored)
    assert not leaks(told)
    assert [one["text"] for one in told] == [one["text"] for one in stored]
    assert told[0]["facts"]["scores"] == {"no": 0.87, "yes": 0.13}
