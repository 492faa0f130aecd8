import unicodedata

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from ciu_core import Explainer


@pytest.mark.parametrize(("trained", "given"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_level_is_the_same_however_its_accents_are_encoded(trained, given):
    level = unicodedata.normalize(trained, "Köln")
    towns = pd.DataFrame({"town": [level, "York", "Koln"] * 5})
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression()).fit(towns, [1, 0, 0] * 5)
    assert Explainer(model, towns).space["town"].read(unicodedata.normalize(given, "Köln")) == level
