"""A log in which format 0001's release misread an SVC and a LinearSVC in ONNX, and LightGBM's levels of digits.

Beside it is what each model's own `predict` gives for the decisions d0 to d19.
"""

import copy
import gzip
import json
import re
from pathlib import Path

import pytest
import skops.io
from asking import ask
from examples import EXAM, exam_model, marks
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from actions.versions.decider import pack
from db import OPERATOR
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry
from whybot.upkeep import doctor, repairing

MISREAD = Path(__file__).parents[2] / "homes/misread"
OWN = json.loads((MISREAD / "own.json").read_text())


@pytest.fixture
def misread(empty_home, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((MISREAD / "0001.db.gz").read_bytes()))
    empty_home.log.storage.restore(tmp_path / "old.db")
    return empty_home


def standing(home, name, decision_id):
    logged = home.decision(name, decision_id)
    return home.log.decisions.replacement(OPERATOR, logged) or logged


def answer(home, kind, name, decision_id):
    return ask(home, name, decision_id, kind, staff=True)


def test_doctor_lists_the_wrong_outcomes_and_repair_amends_just_those(misread, cli):
    wrong = {
        name: [f"d{n}" for n in range(20) if misread.decision(name, f"d{n}").outcome != OWN[name][n]] for name in OWN
    }
    assert list(map(len, wrong.values())) == [20, 7, 6]
    found = [(one.about, re.search("amends them: (.*)", one.text)) for one in doctor.findings(misread)]
    assert {about: ids[1].split(", ") for about, ids in found if ids} == {f"{n}, version 1": wrong[n] for n in wrong}
    assert answer(misread, "performance", "svc", None).facts["measured"][0]["accuracy"] == 1

    assert cli(misread, "repair", "svc", input="n\n", check=False).returncode == 1
    assert standing(misread, "svc", "d0").decision_id == "d0"
    assert "Amended 20 decisions, of 20" in cli(misread, "repair", "svc", "--yes").stdout
    for name in OWN:
        repairing.repair(misread, repairing.examine(misread, misread.log.versions.find(name)))

    home = Home(misread.folder, misread.database_url)
    assert not [one for one in doctor.findings(home) if one.level == "FAIL"]
    for name, own in OWN.items():
        now = [standing(home, name, f"d{n}") for n in range(20)]
        assert [one.outcome for one in now] == own
        assert [one.amends for one in now if one.amends] == wrong[name]
        assert {(one.decided_at.isoformat()[:10], one.subject_id[0]) for one in now} == {("2026-03-04", "s")}
        assert all(answer(home, "why", name, one.decision_id).facts["standing"] == "model" for one in now)
        assert all(answer(home, kind, name, now[0].decision_id).text for kind in ("overall", "similar", "how_to"))
    untouched = ("stated", "by hand", "appealed-2")
    assert tuple(standing(home, "svc", one).decision_id for one in untouched) == untouched
    assert set(home.deciders.wording(home.log.versions.find("linear").id).outcomes) == {"no", "yes"}
    home.log.close()


def test_only_what_whybot_computed_is_repaired(plain_home, tmp_path):
    (tmp_path / "m.py").write_text(
        f"def predict(t): return t['maths'] / float(open({str(tmp_path / 'most')!r}).read())"
    )
    (tmp_path / "most").write_text("10")
    EXAM.to_csv(tmp_path / "d.csv", index=False)
    (tmp_path / "m.yaml").write_text("{name: m, model: m.py, data: d.csv, classes: [fail, pass]}")
    version = registry.add(plain_home.log, tmp_path / "m.yaml")[0]
    given = [
        marks("computed", 6, 0),
        marks("stated", 6, 0, decision="pass"),
        marks("scored", 6, 0, score=0.6),
        marks("same", 1, 0),
    ]
    record(plain_home, "m", [Record(**one) for one in given])
    (tmp_path / "most").write_text("20")
    assert repairing.examine(plain_home, version).wrong == [repairing.Wrong("computed", "pass", "fail")]


def test_a_skops_file_needs_its_types_trusted_unless_it_was_stored_before_that_was_asked(plain_home, tmp_path):
    content = skops.io.dumps(make_pipeline(FunctionTransformer(copy.deepcopy), exam_model()))
    (tmp_path / "m.skops").write_bytes(content)
    EXAM.to_csv(tmp_path / "d.csv", index=False)
    spec = {"name": "m", "model": "m.skops", "data": "d.csv"}
    (tmp_path / "m.yaml").write_text(json.dumps(spec))
    with pytest.raises(WhybotError, match=r"`trusted` in the spec, or give `whybot init` --trust copy\.deepcopy"):
        registry.add(plain_home.log, tmp_path / "m.yaml")
    (tmp_path / "m.yaml").write_text(json.dumps(spec | {"trusted": ["copy.deepcopy"]}))
    outline = registry.add(plain_home.log, tmp_path / "m.yaml")[0].outline
    as_it_was = {key: outline[key] for key in ("classes", "outcomes", "features", "vocabulary")}
    plain_home.log.versions.add("old", spec, as_it_was, content, pack(EXAM))
    for name in ("m", "old"):
        record(plain_home, name, [Record(**marks("1", 2, 4))])
        assert plain_home.decision(name, "1").scores["1"] == pytest.approx(0.1192, abs=1e-4)
