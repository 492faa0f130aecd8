import pytest

from actions.explaining.changes.advice import Wait
from actions.spec import FeatureSpec
from actions.spec.waiting import grows_with_time


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("years_at_address", {}, True),
        ("MonthsSinceLastClaim", {}, True),
        ("account_age", {"unit": "days"}, True),
        ("x1", {"label": "time in job", "unit": "years"}, True),
        ("x1", {"unit": "years", "grows_with_time": True}, True),
        ("years_at_address", {"grows_with_time": False}, False),
        ("term_months", {}, False),
        ("days_in_arrears", {}, False),
        ("payment_history", {}, False),
        ("spent_since_joining_months", {"unit": "$"}, False),
    ],
)
def test_what_only_time_raises_is_told_from_its_name_and_unit(name, keys, expected):
    assert grows_with_time(name, FeatureSpec(**keys)) is expected


@pytest.mark.parametrize(
    ("years", "count", "unit"), [(10 / 365, 10, "day"), (0.3, 4, "month"), (2, 2, "year"), (4.2, 5, "year")]
)
def test_a_wait_is_rounded_up(years, count, unit):
    assert Wait.of(years) == Wait(count=count, unit=unit)
