from types import SimpleNamespace

from actions.phrasing import curves

CODES = [-9]
DECLINED = SimpleNamespace(cutoff=None, quoted=None, model_outcome="no")


def shown(score, line=None):
    return f"{score:.1f}"


def points(scores):
    return [
        SimpleNamespace(value=value, score=score, outcome="yes" if score > 0.5 else "no")
        for value, score in scores.items()
    ]


def finding(scores, value=1, can_tip=False):
    return SimpleNamespace(curve=points(scores), value=value, can_tip=can_tip)


def test_gaps_and_codes_are_not_a_curves_ends():
    varied = finding({-9: 0.9, 1: 0.2, 5: 0.4, None: 0.3}, value=None)
    assert curves.span(varied, CODES) == (1, 5)
    outliers = [curves.Outlier(-9, "0.9", "yes")]
    assert curves.sweep(varied, DECLINED, CODES, shown) == curves.Sweep(
        "0.2", "0.4", True, outliers, 1, 5, [(5, "0.4"), (1, "0.2")]
    )
    assert curves.sweep(finding({-9: 0.9}), DECLINED, CODES, shown) is None


def test_each_extreme_is_given_at_the_value_nearest_to_the_cases_own():
    sweep = curves.sweep(finding({1: 0.2, 2: 0.2, 3: 0.3, 4: 0.4, 5: 0.4}, value=3), DECLINED, CODES, shown)
    assert (sweep.low_at, sweep.high_at, sweep.levels) == (2, 4, [])


def test_a_code_that_reads_like_an_amount_is_told_of_only_if_it_alone_turns_the_outcome():
    scores = {-9: 0.51, 1: 0.2, 5: 0.49}
    assert curves.sweep(finding(scores), DECLINED, CODES, shown).outliers == [curves.Outlier(-9, "0.5", "yes")]
    assert curves.sweep(finding(scores, can_tip=True), DECLINED, CODES, shown).outliers == []


def test_a_turn_must_stand_clear_of_both_ends():
    trend = curves.trend(points({-9: 0.0, 1: 0.3, 2: 0.2, 3: 0.9, 4: 0.5, None: 1.0}), CODES, shown)
    assert (trend.first.value, trend.last.value, trend.peak.value, trend.dip) == (1, 4, 3, None)
    assert ([one.value for one in trend.codes], trend.gap.score) == ([-9], 1.0)


def test_scores_that_read_the_same_have_no_trend():
    assert curves.trend(points({1: 0.31, 2: 0.33}), CODES, shown) is None
    assert curves.trend(points({1: 0.31, 2: 0.33, None: 0.8}), CODES, shown).is_level


def test_a_long_list_of_levels_loses_its_middle():
    def kept(count):
        return [one.value for one in curves.extremes(points({level: level for level in range(count)}))]

    assert (kept(5), kept(10)) == ([4, 3, 2, 1, 0], [9, 8, 7, 6, 3, 2, 1, 0])
