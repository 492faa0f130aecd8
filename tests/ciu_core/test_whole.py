"""Known rules, interactions, stand-ins and drift are planted in generated data. Clean data must show none."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax

from ciu_core import Condition, Cutoff, Derived, Explainer, InputError, audit, whole
from ciu_core.causes import Causes, Link
from ciu_core.teaching import Listener, teach

SEEDS = range(5)


def people(seed=0, count=3000):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "income": random.integers(0, 101, count),
            "debt": random.uniform(0, 100, count),
            "noise": random.normal(size=count),
            "region": random.choice(["north", "south", "east", "west"], count),
        }
    )


def planted_rule(table):
    is_yes = ((table["income"] > 60) & table["region"].isin(["north", "east"])) | (table["debt"] <= 10)
    return np.where(is_yes, "yes", "no")


def test_partial_dependence_and_importance_match_the_closed_form():
    table = people()
    explainer = Explainer(lambda t: 3 * t["income"] - t["debt"], table)
    income, debt, *idle = whole.effects(explainer)
    assert (income.feature, debt.feature, [one.importance for one in idle]) == ("income", "debt", [0, 0])
    assert np.diff(np.ravel(income.scores)) == pytest.approx(3 * np.diff(income.values))
    # The mean distance from the middle of a uniform range is a quarter of it, and the output's range is about 400.
    assert (income.influence, debt.influence) == pytest.approx((75 / 400, 25 / 400), rel=0.15)
    assert income.importance == pytest.approx(300 / 400, rel=0.1)


def test_a_derived_feature_follows_its_source_in_general_too():
    table = people().assign(spare=lambda t: t["income"] - t["debt"])
    explainer = Explainer(lambda t: t["spare"], table, derived={"spare": Derived("difference", ["income", "debt"])})
    debt = next(one for one in whole.effects(explainer) if one.feature == "debt")
    assert np.diff(np.ravel(debt.scores)) == pytest.approx(-np.diff(debt.values))


def test_a_planted_rule_is_found():
    best, by_region = whole.rule_sets(Explainer(planted_rule, people()), around=["region"])
    assert {frozenset((*rule.group, *rule.conditions)) for rule in best.rules} == {
        frozenset([Condition("income", "above", 60), Condition("region", "one_of", ("east", "north"))]),
        frozenset([Condition("debt", "at_most", 10)]),
    }
    assert ({rule.outcome for rule in best.rules}, best.otherwise, best.agreement, best.unseen) == (
        {"yes"},
        "no",
        1,
        900,
    )
    assert best.coverage == pytest.approx(1 - 0.8 * 0.9, abs=0.04)
    assert by_region.agreement == 1
    assert {condition.feature for rule in by_region.rules for condition in rule.group} == {"region"}


def test_rules_are_measured_on_rows_that_they_were_not_made_from():
    def coin(table):
        return np.where(np.floor(table["noise"] * 1e6) % 2, "yes", "no")

    assert whole.rule_sets(Explainer(coin, people()))[0].agreement == pytest.approx(0.5, abs=0.05)
    assert whole.rule_sets(Explainer(lambda t: np.full(len(t), "no"), people()))[0].rules == []


def test_a_planted_interaction_is_found():
    explainer = Explainer(lambda t: t["debt"] + t["noise"] + t["income"] * (t["region"] == "north"), people())
    assert [one.features for one in whole.interactions(explainer, explainer.space.names)] == [("income", "region")]


@pytest.mark.parametrize(
    "model",
    [
        lambda t: np.sin(t["debt"] / 9) + t["income"] / 50 + (t["region"] == "north"),
        lambda t: np.column_stack([expit(sign * (t["income"] - t["debt"]) / 8) for sign in (1, -1)]),
        lambda t: softmax(np.column_stack([t["income"] / 10, t["debt"] / 10, 5 + 2 * t["noise"]]), axis=1),
    ],
    ids=["a sum", "a logistic model", "three classes"],
)
def test_effects_that_add_up_are_no_interaction(model):
    explainer = Explainer(model, people())
    assert whole.interactions(explainer, explainer.space.names) == []


def test_planted_stand_ins_are_found_with_their_strength():
    table, random = people(), np.random.default_rng(1)
    explainer = Explainer(planted_rule, table)
    # Right nine times in ten, which accounts for (2 × 0.9 − 1)² of the variation.
    group = pd.Series(np.where(table["region"].isin(["north", "west"]) ^ (random.random(len(table)) < 0.1), "a", "b"))
    (found,) = audit.stand_ins(explainer, group)
    assert (found.feature, found.strength) == ("region", pytest.approx(0.64, abs=0.04))
    age = (table["income"] - 50).abs() + random.normal(0, 5, len(table))
    assert [one.feature for one in audit.stand_ins(explainer, age)] == ["income"]


@pytest.mark.parametrize("count", [40, 3000])
@pytest.mark.parametrize("seed", SEEDS)
def test_clean_data_has_no_stand_in_and_no_drift(seed, count):
    explainer, others = Explainer(planted_rule, people(seed, count)), people(seed + 100, count)
    assert [audit.stand_ins(explainer, others[name].rename("hidden")) for name in others] == [[]] * 4
    assert audit.drift(explainer, others.to_dict("records")) == []


def test_planted_drift_is_found():
    recent = people(1, 300)
    recent["income"] += 25
    recent.loc[:59, "region"], recent.loc[:89, "debt"] = "islands", None
    found = {one.feature: one for one in audit.drift(Explainer(planted_rule, people()), recent.to_dict("records"))}
    assert set(found) == {"income", "region", "debt"}
    assert found["income"].value == pytest.approx(75, abs=6)
    assert (found["region"].value, found["region"].shares) == ("islands", (0, 0.2))
    assert (found["debt"].value, found["debt"].shares) == (None, (0, 0.3))


def test_outcome_rates_are_the_counts_by_group():
    table = people()
    counted = pd.crosstab(table["region"], planted_rule(table)).to_dict("index")
    assert {one.low: one.outcomes for one in audit.outcome_rates(Explainer(planted_rule, table), "region")} == counted


def test_an_effect_that_turns_back_is_reported_and_one_that_does_not_is_not():
    explainer = Explainer(lambda t: 70 - (t["income"] - 70).abs() - t["debt"], people())
    effects = {one.feature: one for one in whole.effects(explainer)}
    assert audit.reversal(explainer, effects["income"], None, rises=True).values == pytest.approx((70, 100), abs=7)
    assert audit.reversal(explainer, effects["debt"], None, rises=False) is None


def test_neighbours_go_by_the_features_that_matter():
    table = pd.DataFrame({"x": [0, 1, 2, 3, 4, 5, 6, 60], "y": [9, 0, 9, 0, 9, 0, 9, 0]})
    explainer, weights = Explainer(lambda t: np.where(t["x"] > 2, "high", "low"), table), {"x": 1, "y": 0}
    near = whole.neighbours(explainer, {"x": 2.4, "y": 0}, weights)
    assert (near.rows[:3].tolist(), near.outcomes[:3]) == ([2, 3, 1], ["low", "high", "low"])
    marks = whole.landmarks(explainer, weights)
    assert (marks.typical["low"], marks.atypical) == (1, 7)


def test_performance_is_counted_at_the_cutoff():
    explainer = Explainer(lambda t: t["debt"] / 100, people(), outcomes=["no", "yes"], cutoff=Cutoff("yes", 0.7))
    chances = np.array([0.9, 0.8, 0.6, 0.1])
    result = whole.performance(explainer, np.column_stack([1 - chances, chances]), ["yes", "no", "yes", "yes"])
    assert (result.figure, result.baseline, result.auc) == (0.25, 0.75, pytest.approx(1 / 3))
    assert result.confusion == {"no": {"no": 0, "yes": 2}, "yes": {"no": 1, "yes": 1}}


def test_a_change_runs_down_a_chain_of_causes_but_not_into_what_was_set():
    table = people().assign(bonus=lambda t: t["income"] * 2 + 30 * (t["region"] == "north"))
    explainer = Explainer(lambda t: t["debt"], table)
    causes = Causes.fit(explainer, [Link("bonus", "debt", -0.5), Link("income", "bonus"), Link("region", "bonus")])
    row = {"income": 10, "debt": 50, "noise": 0, "region": "south", "bonus": 7}
    assert causes.carry(explainer, row, {"income": 20}) == {"bonus": 27, "debt": 40}
    assert causes.carry(explainer, row, {"region": "north", "debt": 1}) == {"bonus": 37}
    with pytest.raises(InputError, match="no circle"):
        Causes.fit(explainer, [Link("income", "debt"), Link("debt", "income")])


@pytest.mark.parametrize(
    ("evidence", "said", "chosen"),
    [
        ({"a": 3, "b": -0.1, "c": 1, "d": 1}, [], ["a", "b"]),
        ({"a": 1, "b": 0, "c": 0.1, "d": 2}, [], ["a", "b", "d"]),
        ({"a": 1, "b": 0, "c": -1, "d": 0.2}, [], ["a", "b", "d"]),
        ({"a": 3, "b": 0, "c": 1, "d": 1}, ["a"], ["b"]),
    ],
    ids=["the principal ones are enough", "the most telling is added", "nothing misleading", "given what was said"],
)
def test_teaching_keeps_the_principal_reasons_and_adds_the_fewest_others(evidence, said, chosen):
    assert teach({"a": 1.0, "b": 0.5, "c": 0.2, "d": 0.1}, evidence, 4, said) == chosen


def test_a_listener_learns_from_a_value_that_goes_with_the_outcome_and_not_from_noise():
    explainer = Explainer(planted_rule, people())
    evidence = Listener.of(explainer).evidence(explainer, {"debt": 5, "noise": 0, "region": "mars"}, "yes", "no")
    assert (evidence["debt"] > 2, evidence["noise"], evidence["region"]) == (True, pytest.approx(0, abs=0.3), 0)
