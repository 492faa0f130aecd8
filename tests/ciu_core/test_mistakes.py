import numpy as np
import pandas as pd
import pytest

from ciu_core import Explainer
from ciu_core.whole.mistakes import error_pockets
from ciu_core.whole.single_changes import single_changes

SIZE = 1200
_random = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "age": _random.integers(18, 80, SIZE),
        "income": _random.lognormal(3, 0.5, SIZE).round(1),
        "region": _random.choice(["north", "south", "east", "west"], SIZE),
        "late": _random.poisson(1, SIZE),
    }
)
EXPLAINER = Explainer(lambda table: table["income"], TABLE)
ROWS = EXPLAINER.reference.rows
OLD_IN_THE_SOUTH = ((TABLE["age"] > 55) & (TABLE["region"] == "south")).to_numpy()


def pockets(errors, **settings):
    return error_pockets(EXPLAINER.decider, ROWS, np.asarray(errors, dtype=float), range(4), **settings)


def overlap(pocket, planted):
    fits = np.all([one.holds(EXPLAINER.space, ROWS) for one in pocket.conditions], axis=0)
    return (fits & planted).sum() / (fits | planted).sum()


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_pocket_is_found_with_its_counts(seed):
    errors = np.random.default_rng(seed).random(SIZE) < np.where(OLD_IN_THE_SOUTH, 0.7, 0.1)
    (found,) = pockets(errors)
    assert {one.feature for one in found.conditions} == {"age", "region"}
    assert overlap(found, OLD_IN_THE_SOUTH) > 0.75
    assert (found.error, found.elsewhere) == pytest.approx((0.7, 0.1), abs=0.1)


def test_two_pockets_are_told_apart_and_the_worse_comes_first():
    late = (TABLE["late"] >= 3).to_numpy()
    errors = np.random.default_rng(0).random(SIZE) < np.where(late, 0.9, np.where(OLD_IN_THE_SOUTH, 0.55, 0.05))
    first, second = pockets(errors)
    assert min(overlap(first, late), overlap(second, OLD_IN_THE_SOUTH)) > 0.75


def test_a_regressors_pocket_is_where_it_is_furthest_out():
    errors = np.abs(np.random.default_rng(0).normal(size=SIZE)) * np.where(OLD_IN_THE_SOUTH, 5, 1)
    (found,) = pockets(errors)
    assert overlap(found, OLD_IN_THE_SOUTH) > 0.75


def test_errors_that_are_pure_noise_hardly_ever_get_a_description():
    draws = [np.random.default_rng(seed) for seed in range(15)]
    described = [
        bool(pockets(errors)) for one in draws for errors in (one.random(SIZE) < 0.25, one.lognormal(size=SIZE))
    ]
    # At one in a hundred, two of thirty would come once in 28 such runs.
    assert sum(described) <= 1


def test_no_pocket_is_smaller_than_is_allowed():
    rare = (TABLE["late"] >= 3).to_numpy()
    assert [one.count for one in pockets(rare)] == [rare.sum()]
    assert all(one.count > rare.sum() for one in pockets(rare, smallest=rare.sum() + 1))


def test_single_changes_of_many_cases_share_one_call_within_the_budget():
    calls = []

    def model(table):
        calls.append(len(table))
        return table["age"] + 0.0

    explainer, rows = Explainer(model, TABLE, most_probes=400), TABLE[TABLE["age"] < 60].to_dict("records")
    calls.clear()
    found = single_changes(explainer, rows, lambda _, scores: scores[:, 0] >= 60, {}, ["age", "income"])
    assert (len(calls), calls[0] <= 1.25 * 400, found.is_thinned) == (1, True, True)
    assert len(found.cases) >= 10
    assert all(list(case) == ["age"] and 60 <= case["age"][1] < 70 for case in found.cases)
