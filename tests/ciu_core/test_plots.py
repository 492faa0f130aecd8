import matplotlib
import pytest
from examples import EXAM, every, exam_model
from matplotlib import pyplot

from ciu_core import Cutoff, Explainer, InputError
from ciu_core.plots import plot_beeswarm, plot_contrast, plot_curve, plot_importance, plot_influence

matplotlib.use("agg")
EXPLAINER = Explainer(exam_model(), EXAM, cutoff=Cutoff("1", 0.7))
ROW = {"maths": 2, "essay": 4, "shoe_size": 40}


@pytest.fixture(autouse=True)
def _closing():
    yield
    pyplot.close("all")


def widths(bars):
    return [bar.get_width() for bar in bars]


def test_bars_show_importance_filled_by_utility():
    ax = plot_importance(EXPLAINER.explain(ROW, 1))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["maths = 2", "essay = 4", "shoe_size = 40"]
    assert widths(ax.containers[0]) == pytest.approx([0.9975, 0.9795, 0], abs=1e-4)
    assert widths(ax.containers[1])[0] == pytest.approx(0.1192 - 0.0025, abs=1e-4)


def test_influence_and_contrast_point_the_right_way():
    assert widths(plot_influence(EXPLAINER.explain(ROW, 1)).containers[0])[0] < 0
    fact, foil = map(widths, plot_contrast(EXPLAINER.contrast(ROW, 0, 1)).containers)
    assert fact[0] > 0 > foil[0]


def test_a_curve_marks_the_case_and_the_cutoff():
    lines = {line.get_label(): line for line in plot_curve(EXPLAINER.survey(ROW), "maths", 1).lines}
    assert lines["this case"].get_xydata().tolist() == [[2, pytest.approx(0.1192, abs=1e-4)]]
    assert lines["cutoff"].get_ydata()[0] == 0.7


def test_dollar_signs_in_data_stay_text():
    explainer = Explainer(lambda t: t["band"].str.len(), every(band=[r"$1 to $\oops", "none"]))
    ax = plot_curve(explainer.survey({"band": "none"}), "band")
    ax.figure.canvas.draw()
    assert [bar.get_height() for bar in ax.containers[0]] == [12, 4]


def test_a_beeswarm_has_a_point_for_each_case_and_one_outcome():
    ax = plot_beeswarm(EXPLAINER.explain_many(EXAM[::10], outcome=1))
    assert [len(points.get_offsets()) for points in ax.collections] == [37] * 3
    with pytest.raises(InputError, match="one outcome"):
        plot_beeswarm(EXPLAINER.explain_many(EXAM[::10]))
