import numpy as np
import pandas as pd
import pytest
from examples import EXAM, Counted, exam_model
from sklearn.ensemble import RandomForestRegressor

from ciu_core import Explainer, InputError, ModelError, whole
from ciu_core.models import Model
from ciu_core.models.readings import Reading
from ciu_core.runners.estimator import Estimator

TABLE = pd.DataFrame(np.random.default_rng(0).integers(0, 1001, (600, 8)), columns=list("abcdefgh"))
TABLE.iloc[:2] = [[0] * 8, [1000] * 8]
ROW = dict.fromkeys(TABLE, 100)


def summing(mark, **settings):
    model = Counted(lambda t: 1 / (1 + np.exp((mark - t.sum(axis=1)) / 1000)))
    return Explainer(model, TABLE, outcomes=["no", "yes"], **settings), model


def spent(model, step):
    model.calls.clear()
    return step(), sum(model.calls), len(model.calls)


@pytest.mark.parametrize("most", [50, 400])
def test_a_survey_keeps_within_the_budget_and_still_has_each_features_ends(most):
    explainer, model = summing(800, most_probes=most, concepts={"some": list("abc"), "all": list(TABLE)})
    survey, rows, calls = spent(model, lambda: explainer.survey(ROW))
    assert (rows <= most + 1, calls, survey.is_thinned, explainer.is_thinned) == (True, 1, True, True)
    found, rows, _ = spent(model, lambda: survey.explain("yes"))
    assert rows <= most
    assert (found["a"].ymin, found["a"].ymax) == pytest.approx((1 / (1 + np.exp(0.1)), 1 / (1 + np.exp(-0.9))))
    assert found["all"].influence < found["a"].influence < 0


@pytest.mark.parametrize("most", [50, 400, 3000])
@pytest.mark.parametrize(("mark", "changes"), [(1300, 1), (2200, 2), (4000, 4), (9000, None)])
def test_a_search_keeps_near_the_budget_and_its_options_hold(most, mark, changes):
    explainer, model = summing(mark - 0.5, most_probes=most)
    options, rows, _ = spent(model, lambda: explainer.counterfactuals(ROW, "yes"))
    assert rows <= most + 30
    assert (len(options[0].changes) if options else None, options.impossible) == (changes, False)
    assert all(sum({**ROW, **one.changes}.values()) >= mark for one in options)


def test_a_span_is_still_found_to_the_step():
    explainer, model = summing(1239.5, most_probes=50)
    span, rows, _ = spent(model, lambda: explainer.holds(ROW, "a"))
    assert (span.high, span.changes_above, rows <= 50) == (530, True, True)


def test_what_was_thinned_is_neither_exact_nor_impossible():
    forest = RandomForestRegressor(5, random_state=0).fit(TABLE, TABLE.sum(axis=1) % 7)
    assert not any(one.exact for one in Explainer(forest, TABLE, most_probes=32).explain(ROW).features)
    options = Explainer(exam_model(31), EXAM, most_probes=200).counterfactuals(EXAM.iloc[0], 1)
    assert (options, options.impossible, options.is_thinned) == ([], False, True)


def test_the_whole_takes_four_budgets_and_one_call():
    explainer, model = summing(4000, most_probes=50, most_scored=100)
    assert model.calls[-1] == 100
    for step in (lambda: whole.effects(explainer), lambda: whole.interactions(explainer, list(TABLE))):
        _, rows, calls = spent(model, step)
        assert (rows <= 200, calls) == (True, 1)


def test_an_ample_budget_changes_nothing():
    (free, free_model), (ample, ample_model) = summing(4000), summing(4000, most_probes=10**6)
    for one in (free, ample):
        one.explain(ROW), one.counterfactuals(ROW), one.holds(ROW, "a"), whole.effects(one)
    assert (ample_model.calls, ample.is_thinned, free.is_thinned) == (free_model.calls, False, False)
    assert summing(4000, most_scored=100)[0].is_thinned
    with pytest.raises(InputError, match="most_probes"):
        summing(4000, most_probes=0)


def test_a_lazy_explainer_runs_the_model_only_when_it_must():
    model = exam_model()
    model.predict_proba = None
    explainer = Explainer(Model(Estimator(model), reading=Reading("predict_proba", ("0", "1"))), EXAM, lazy=True)
    assert explainer.reference.typical("maths") == 5
    with pytest.raises(ModelError):
        _ = explainer.reference.scores
    with pytest.raises(ModelError):
        Explainer(model, EXAM)
