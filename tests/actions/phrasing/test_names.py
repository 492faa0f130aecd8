"""A spec as `whybot init` writes it, for a table whose columns are named as such tables' are."""

import re

import joblib
import pytest
from asking import ask
from examples import every, log, logistic

from actions.explaining.reasons.stored import ModelFailed
from actions.kinds import KINDS
from actions.phrasing.phraser import Phraser
from whybot.home import Home
from whybot.onboarding import registry
from whybot.onboarding.starter import starter_spec

TABLE = every(
    Married=[0, 1],
    is_smoker=[0, 1],
    HasGuarantor=[0, 1],
    Credit_History=[0, 1],
    Paperless=[0, 1],
    NumberOfOtherLoansAtBank=[0, 1, 2],
    CustomerIncome=[1000, 2000, 3000],
    MonthsAtAddress=[0, 12, 240],
)
INPUTS = dict(zip(TABLE, [0, 1, 0, 0, 0, 2, 2000, 6], strict=True))


@pytest.fixture(scope="module")
def untuned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untuned")
    model = logistic(TABLE, ["N", "Y"], [1, -1, 2, 2, 1, -1, 0.001, 0.01], 0)
    joblib.dump(model, folder / "model.joblib")
    TABLE.assign(Claim_Status=model.predict(TABLE)).to_csv(folder / "table.csv", index=False)
    spec, home = folder / "spec.yaml", Home(folder / "home")
    spec.write_text(starter_spec(str(folder / "model.joblib"), folder / "table.csv", "claims", "Claim_Status", spec))
    log(home, registry.add(home.log, spec)[0], {"decision_id": "1", "inputs": INPUTS})
    yield home
    home.log.close()


WORDS = {
    "noun('Married')": "marital status",
    "noun('HasGuarantor')": "having a guarantor",
    "nouns(['is_smoker', 'Paperless'], 'or')": "being a smoker or “paperless”",
    "owned('CustomerIncome')": "your income",
    "owned('is_smoker')": "whether you are a smoker",
    "owned('HasGuarantor', mine=true)": "whether I have a guarantor",
    "owned('Paperless')": "your value for “paperless”",
    "fact('Married', 1)": "being married",
    "fact('is_smoker', 0)": "not being a smoker",
    "fact('Credit_History', 0)": "having no credit history",
    "fact('CustomerIncome', 2000)": "an income of 2,000",
    "fact('CustomerIncome', none)": "having no value for customer income",
    "fact('NumberOfOtherLoansAtBank', 1)": "having 1 other loan at bank",
    "fact('Paperless', 1)": "having “yes” for “paperless”",
    "item('Married', 0)": "**Married: no**",
    "item('HasGuarantor', 1)": "**Has a guarantor: yes**",
    "change('HasGuarantor', 1)": "you had a guarantor",
    "change('is_smoker', 0, mine=true)": "I were not a smoker",
    "change('NumberOfOtherLoansAtBank', 0)": "you had no other loans at bank",
}


def test_a_feature_is_named_as_its_grammar_allows(untuned, tmp_path):
    calls = "\n\n".join(f"{{{{ names.{call} }}}}" for call in WORDS)
    (tmp_path / "model_failed.j2").write_text('{% import "parts/names.j2" as names with context %}\n' + calls)
    case = untuned.as_subject(untuned.decision("claims", "1"))
    said = Phraser(tmp_path).phrase(ModelFailed(problem="failed"), case, case.turn)
    assert dict(zip(WORDS, said.text.split("\n\n"), strict=False)) == WORDS


UNGRAMMATICAL = re.compile(
    r"\b(your|my|their|the|'s) (married|is smoker|has guarantor|paperless)\b|\bnot claim status|did whether"
    r"|\b(married|smoker|guarantor|history|paperless)(,| at| as|:| of| were| is| was)? \(?[01]\b(?![.,]\d|%)"
    r"|(?<![“*])\b(is smoker|has guarantor)\b|\b(from|to|up to|at) (yes|no)\b(?! )",
    re.IGNORECASE,
)
FLAGS = list(TABLE)[:5]


def test_no_kind_puts_a_label_where_it_cannot_stand(untuned):
    asked = [(kind, {}) for kind in KINDS if kind not in ("factor", "contest", "my_data")]
    asked += [
        (kind, {"features": FLAGS}) for kind in ("factor", "define", "how_to", "how_to_keep", "fairness", "method")
    ]
    asked += [("what_if", {"changes": {name: {"to": 1 - INPUTS[name]} for name in FLAGS}})]
    asked += [(kind, {"features": [name]}) for name in FLAGS[:3] for kind in ("what_if", "factor")]
    faults = set()
    for turn, (kind, fields) in enumerate(asked):
        answer = ask(untuned, "claims", "1", kind, staff=turn % 2, **fields)
        faults |= {(kind, one[0]) for one in UNGRAMMATICAL.finditer("\n".join([answer.text, *answer.suggestions]))}
    assert not faults


def test_what_only_time_changes_is_said_as_a_wait(untuned):
    # The log-odds are −0.94, and each month adds 0.01.
    text = ask(untuned, "claims", "1", "how_to", features=["MonthsAtAddress"]).text
    assert "a wait of about 8 years" in text
    assert "large" in text
