import pytest
from examples import every
from pydantic import ValidationError

from actions.spec import Spec, SpecError
from actions.versions.decider import Decider
from ciu_core.models import adapt

TABLE = every(loan=range(100, 200, 7), town=["Leeds", "York"]).assign(pay=lambda table: table["loan"] / 3, note="x")


def spec(**features):
    return Spec(name="n", model="m", data="d", features=features)


def decider(**features):
    model = adapt(lambda table: table["loan"] + (table["town"] == "York"), [])
    return Decider(spec(**features), model, TABLE)


def test_a_scale_changes_the_words_and_not_the_limits():
    scaled = decider(loan={"unit": "$", "scale": 1000, "max": 150})
    assert (scaled.labels.value("loan", 128), scaled.limits["loan"].high) == ("$128,000", 150)


@pytest.mark.parametrize("scale", [0, -1000, float("inf"), "thousands"])
def test_a_scale_is_a_positive_number(scale):
    with pytest.raises(ValidationError, match=r"features\.loan\.scale"):
        spec(loan={"scale": scale})


def test_a_category_has_no_scale():
    with pytest.raises(SpecError, match=r"features\.town\.scale: expected this on a number"):
        decider(town={"scale": 1000})


def test_a_spec_without_a_scale_is_stored_without_one():
    assert spec(loan={"unit": "$"}).model_dump(exclude_defaults=True)["features"] == {"loan": {"unit": "$"}}
