from types import SimpleNamespace

import pytest

from actions.explaining.facts import Decided
from actions.phrasing import contrasts, scores
from ciu_core import Cutoff

TWO, THREE = {"a": 0.3, "b": 0.7}, {"a": 0.2, "b": 0.5, "c": 0.3}


def voice(favourable=None, is_agent=False):
    decider = SimpleNamespace(favourable=favourable, spec=SimpleNamespace(bands=None))
    return SimpleNamespace(decider=decider, is_chance=True, is_agent=is_agent, case=SimpleNamespace(judged="a"))


def decided(all_scores, score_of="a", outcome="b"):
    return Decided.model_construct(outcome=outcome, scores=all_scores, score_of=score_of, cutoff=None)


@pytest.mark.parametrize(
    ("all_scores", "favourable", "cutoff", "quote"),
    [
        (TWO, "a", Cutoff("b", 0.6), ("b", 0.7, 0.6)),
        (TWO, "a", None, ("a", 0.3, 0.5)),
        (TWO, None, None, ("a", 0.3, 0.5)),
        (THREE, "a", None, ("b", 0.5, None)),
    ],
)
def test_the_score_beside_an_outcome_is_the_one_that_it_turns_on(all_scores, favourable, cutoff, quote):
    assert scores.beside_outcome(decided(all_scores), cutoff, voice(favourable)) == scores.Quote(*quote)


def test_the_winners_rival_is_the_runner_up_and_a_losers_is_the_winner():
    assert [scores.rival(decided(THREE, quoted)) for quoted in "ba"] == ["c", "b"]


def test_a_score_among_other_outcomes_is_not_set_beside_this_ones():
    others = [decided(TWO), decided(THREE), decided(TWO, outcome="held"), decided({}, outcome=None)]
    assert [scores.are_alike(one, decided(TWO), "ab") for one in others] == [True, False, False, False]


@pytest.mark.parametrize(
    ("all_scores", "influence", "outcome"), [(THREE, -0.1, "c"), (THREE, 0.1, "a"), (TWO, -0.1, "a")]
)
def test_a_reason_is_put_in_the_foils_terms_if_it_held_back_one_of_several(all_scores, influence, outcome):
    reason, for_foil = SimpleNamespace(), SimpleNamespace(push=influence, neutral=False)
    reasons = {"reasons": [reason], "foil_reasons": [for_foil]}
    facts = SimpleNamespace(scores=all_scores, bands=None, foil="c", judged="a", **reasons)
    assert contrasts.against_foil(facts, voice()) == [(for_foil if outcome == "c" else reason, outcome)]
