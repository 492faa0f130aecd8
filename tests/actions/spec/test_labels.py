import pytest

from actions.spec import Spec, figures
from actions.spec.labels import Labels, class_label, tidy

FEATURES = {
    "tenure": {"unit": "years"},
    "pay": {"unit": "$"},
    "ratio": {"unit": "%"},
    "code": {"values": {11: "overdrawn"}},
    "loan": {"unit": "$", "scale": 1000, "special": {-9: "no record"}},
    "share": {"unit": "%", "scale": 100},
    "sales_per_year": {"scale": 1000},
}
LABELS = Labels(Spec(name="n", model="m", data="d", features=FEATURES), {})


@pytest.mark.parametrize(
    ("feature", "value", "text"),
    [
        ("tenure", 1, "1 year"),
        ("tenure", 10.5, "10.5 years"),
        ("pay", -1200.4, "−$1,200"),
        ("pay", 34.81826, "$34.82"),
        ("pay", 2.5, "$2.50"),
        ("ratio", 34.81826, "34.8%"),
        ("other", 0.41000001, "0.41"),
        ("other", None, "not provided"),
        ("other", True, "yes"),
        ("year_built", 1960, "1960"),
        ("code", 11.0, "overdrawn"),
        ("loan", 128, "$128,000"),
        ("loan", -9, "no record"),
        ("share", 0.07, "7%"),
        ("sales_per_year", 2, "2,000"),
    ],
)
def test_values_read_as_a_person_writes_them(feature, value, text):
    assert LABELS.value(feature, value) == text


def test_values_that_differ_never_read_the_same():
    assert (LABELS.value("ratio", 34.81, 34.84), LABELS.value("ratio", 34.84, 34.81)) == ("34.81%", "34.84%")
    assert LABELS.value("pay", 40_831.11, 40_831.49) == "$40,831.11"
    assert LABELS.value("share", 0.3481, 0.3484) == "34.81%"


def test_scaling_adds_no_noise_to_an_exact_value():
    assert LABELS.value("share", 0.07, exact=True) == "7%"


@pytest.mark.parametrize(
    ("share", "cutoff", "text"),
    [
        (0.41, 0.7, "41%"),
        (0.6996, 0.7, "69.96%"),
        (0.7, 0.7, "70%"),
        (0.654, 0.652, "65.4%"),
        (0.001, None, "under 1%"),
    ],
)
def test_a_chance_is_shown_on_its_own_side_of_the_cutoff(share, cutoff, text):
    assert figures.percent(share, cutoff) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [("debt_to_income", "debt to income"), ("LoanAmount", "loan amount"), ("FICO_score", "FICO score")],
)
def test_column_names_are_tidied(name, text):
    assert tidy(name) == text


@pytest.mark.parametrize(
    ("target", "classes", "labels"),
    [
        ("is_fraud", "01", ["not fraud", "fraud"]),
        ("BAD", "01", ["not bad", "bad"]),
        ("repaid", "NY", ["not repaid", "repaid"]),
        ("Claim_Status", "NY", ["claim status: no", "claim status: yes"]),
        ("label", "NY", ["no", "yes"]),
        (None, "01", ["class 0", "class 1"]),
    ],
)
def test_yes_and_no_classes_take_the_targets_name(target, classes, labels):
    assert [class_label(name, list(classes), target) for name in classes] == labels
