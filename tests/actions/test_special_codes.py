from dataclasses import replace
from types import SimpleNamespace

import joblib
import pandas as pd
import pytest
from examples import every, logistic

from actions.disclosure.allowances import UNLIMITED
from actions.explaining.changes.new_values import applied
from actions.explaining.groups.selection import filters_of
from actions.kinds.data import data
from actions.kinds.similar import _example
from actions.request import Change, Request
from actions.spec import Spec, SpecError
from actions.spec.explainers import build
from actions.spec.labels import Labels
from actions.versions.decider import Decider
from actions.versions.study import Study
from ciu_core import Feature
from ciu_core.models import adapt
from db import Filter
from whybot.onboarding.starter import starter_spec

TABLE = every(late=[-9, *range(9)], pay=[10, 20])
MODEL = logistic(TABLE, [0, 1], [-1, 0.2], 0)


def spec(**features):
    return Spec(name="n", model="m", data="d", features=features)


DECIDER = Decider(spec(late={"special": {-9: "no record"}}), adapt(MODEL, []), TABLE)
SETTING = SimpleNamespace(decider=DECIDER, allowance=replace(UNLIMITED, other_cases=False))


def test_a_code_is_shown_by_its_label_or_with_its_own_digits():
    shop = Feature.infer("shop", pd.Series([12345, 9007199254741093], dtype="category"))
    labels = Labels(spec(), {}).knowing([shop, Feature.infer("days", pd.Series([*range(30), 9999]))])
    assert DECIDER.labels.value("late", -9) == "no record"
    assert labels.value("days", 9999) == "special code 9999"
    assert [labels.value("shop", level) for level in shop.levels] == ["12345", "9007199254741093"]


def test_a_code_fits_no_comparison_and_is_in_no_mean():
    under, request = Filter("late", "below", 2), Request(kind="find", where=[{"late": {"below": 2}}])
    assert len(DECIDER.reference.fitting([under])) == 4
    assert filters_of(SETTING, request.where) == [under, Filter("late", "is_not", -9)]
    (spread,) = data(SETTING, Request(kind="data", features=["late"])).spreads
    assert (spread.quartiles, spread.mean, spread.gaps, spread.special) == ([2, 4, 6], 4, 0, [(-9, 0.1)])


@pytest.mark.parametrize(
    ("own", "relation", "number", "changes", "faults"),
    [(-9, "by", 2, {}, {"late": "gap"}), (-9, "to", 2, {"late": 2}, {}), (3, "to", -9, {"late": -9}, {})],
)
def test_a_what_if_may_set_or_leave_a_code_but_not_add_to_it(own, relation, number, changes, faults):
    found = applied(DECIDER, {"late": own, "pay": 10}, {"late": Change(**{relation: number})})
    assert (found.values, found.faults) == (changes, faults)


def test_codes_for_a_category_are_refused_at_their_key():
    with pytest.raises(SpecError, match=r"features\.town\.special"):
        build(spec(town={"special": {1: "x"}}), adapt(lambda t: t["late"], []), TABLE.assign(town="Leeds"))


def test_a_landmark_is_the_same_row_however_many_rows_are_scored_now():
    study = Study.unpack(Study.of(DECIDER).pack())
    thin = SimpleNamespace(explainer=build(DECIDER.spec, adapt(MODEL, []), TABLE, most_scored=3))
    example = _example(SimpleNamespace(decider=thin, study=study), 19, None)
    assert (example.row, example.values, example.outcome) == (20, {"late": 8, "pay": 20}, "0")


def test_init_proposes_the_codes_that_it_sees(tmp_path):
    joblib.dump(MODEL, tmp_path / "m.joblib")
    TABLE.to_csv(tmp_path / "t.csv", index=False)
    text = starter_spec(str(tmp_path / "m.joblib"), tmp_path / "t.csv", "n", None, tmp_path / "n.yaml")
    assert 'late: {label: late, special: {-9: "special code −9"}}  # 0 to 8' in text
