import asking
import numpy as np
import pytest
from examples import add, every, log
from sklearn.tree import DecisionTreeClassifier

pytestmark = pytest.mark.any_database


def test_advice_never_adds_black_marks_to_reach_a_quirk_of_the_model(empty_home, tmp_path):
    # Each default takes 20 more salary, but for one odd corner with the most defaults.
    table = every(defaults=range(5), salary=range(10, 110, 10), savings=range(10), year_built=[1920, 2000])
    passes = table.eval("salary > 20 * defaults + 20 or defaults == 4 and salary == 20 and savings == 9")
    model = DecisionTreeClassifier().fit(table, np.where(passes | (table["year_built"] > 1990), "approved", "declined"))
    version = add(empty_home, tmp_path, "odd", model, table, "outcomes: {approved: {favourable: true}}")
    log(
        empty_home,
        version,
        {"decision_id": "Q", "inputs": {"defaults": 3, "salary": 20, "savings": 1, "year_built": 1920}},
    )
    answer = asking.ask(empty_home, "odd", "Q", "how_to", fixed=["salary"])
    assert (answer.facts["options"], answer.facts["impossible"]) == ([], False)
    assert asking.ask(empty_home, "odd", "Q", "how_to").facts["options"][0]["changes"].keys() == {"salary"}
