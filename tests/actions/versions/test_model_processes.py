"""Each model in a process of its own: on another Python, with the operator's code, and within its limits."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from asking import ask
from examples import EXAM, EXAM_SPEC, add, exam_model
from saved_models import MODELS, PADDED, borrowers
from uv import find_uv_bin

from actions.spec import Spec
from actions.versions import models
from actions.versions.models import Blob, runner_of
from actions.versions.processes import pool
from actions.versions.processes.deadlines import Deadline, LateError, in_background
from ciu_core import ModelError
from ciu_core.runners.host import wire
from db import OPERATOR
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.ingest.records import Record, RecordError
from whybot.ingest.scoring import record
from whybot.ingest.table_import import import_table
from whybot.onboarding import registry
from whybot.onboarding.first_trial import Told
from whybot.onboarding.starter import starter_spec
from whybot.rasa.environment import rasa_python
from whybot.settings import Settings

# It gives its own process's id, unless x tells it to do worse.
ORDERED = """
import os, time
kept = []
def predict(table):
    x = table["x"].iloc[0]
    if x < 0:
        os.abort()
    kept.append(b"1" * int(x * 2**20) if x >= 100 else time.sleep(x))
    return [os.getpid()] * len(table)
"""


@pytest.fixture(autouse=True)
def _in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_pool(monkeypatch):
    monkeypatch.setattr(models, "POOL", own := pool.Pool())
    yield own
    own.close()


def ordered(name="a"):
    runner = runner_of(Spec(name=name, model=f"{name}.py", data="d"), Blob.of(ORDERED.encode()), {})
    return lambda x=0.0: int(runner.run("predict", pd.DataFrame({"x": [x]})).values[0])


def ends(pid):
    with suppress(psutil.NoSuchProcess):
        for _ in range(200):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.05)
        return False
    return True


def logged(home, file, table, **told):
    table.to_csv("table.csv", index=False)
    Path("m.yaml").write_text(starter_spec(file, Path("table.csv"), "m", None, Path("m.yaml"), Told(**told)))
    registry.add(home.log, Path("m.yaml"))
    import_table(home, "m", Path("table.csv"))
    return [one.outcome for one in home.log.decisions.latest(OPERATOR, "m", len(table))[::-1]]


def test_a_table_keeps_its_types_on_the_way(tmp_path):
    table = pd.DataFrame(
        {
            "text": ["b", np.nan, "a"],
            "count": [1, 2, 2**60 + 1],
            "single": np.float32([0.1, np.nan, 3]),
            "flag": [True, False, True],
            "open flag": [True, np.nan, False],
            "grade": pd.Categorical(["low", None, "high"], ["low", "mid", "high"], ordered=True),
            "nullable": pd.array([1, None, 3], "Int64"),
        }
    )
    for sent in (table, table[1:2].reset_index(drop=True), table[["single"]].astype(float)):
        with (tmp_path / "pipe").open("w+b") as pipe:
            wire.send(pipe, sent)
            pipe.seek(0)
            pd.testing.assert_frame_equal(wire.receive(pipe), sent)


@pytest.mark.parametrize("name", ["onnx, padded levels", "voting of boosters", "catboost file"])
def test_each_librarys_model_runs_in_a_process(plain_home, name):
    file, table, own = MODELS[name]()
    assert logged(plain_home, file, table) == list(map(str, np.ravel(own)))


def test_versions_with_the_same_model_share_a_process(plain_home, tmp_path, own_pool):
    before = set(psutil.Process().children())
    for cutoff in (0.5, 0.6, 0.7):
        plain_home.deciders.get(add(plain_home, tmp_path, "exam", exam_model(), EXAM, EXAM_SPEC % cutoff).id)
    assert len(set(psutil.Process().children()) - before) == 1


def test_a_process_that_crashed_or_was_killed_is_replaced(own_pool):
    run = ordered()
    first = run()
    with pytest.raises(ModelError, match=r"the model crashed \(Aborted"):
        run(-1)
    os.kill(second := run(), signal.SIGKILL)
    time.sleep(0.1)
    assert len({os.getpid(), first, second, run()}) == 4


def test_a_call_that_hangs_holds_up_no_other_on_the_same_model_and_is_ended(own_pool, monkeypatch):
    monkeypatch.setattr(pool, "STALL_SECONDS", 0.1)
    run = ordered()
    first, hung = run(), in_background(lambda: run(99), Deadline(2))
    time.sleep(0.2)
    spare = run()
    with pytest.raises(LateError):
        hung.result(10)
    assert (ends(first), spare != first, run()) == (True, True, spare)


def test_memory_is_kept_to_the_budget_at_the_cost_of_the_idle_and_then_of_the_largest(own_pool):
    own_pool.limit(20, 600)
    oldest, recent, swelling = ordered("a"), ordered("b"), ordered("c")
    idle, kept = oldest(200), recent()
    swelling(200)
    assert (ends(idle), recent()) == (True, kept)
    with ThreadPoolExecutor(1) as threads:
        busy = threads.submit(recent, 1)
        with pytest.raises(ModelError, match="outgrew the 600 MB"):
            swelling(2000)
    assert (busy.result(), oldest() != idle) == (kept, True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, only an idle process notices that whybot was killed")
def test_a_model_deep_in_native_code_ends_when_whybot_is_killed(tmp_path):
    model = "import os\nopen('pid', 'w').write(str(os.getpid()))\nsum(range(10**15))"
    call = f"runner_of(Spec(name='a', model='a.py', data='d'), Blob.of(b{model!r}), {{}})"
    script = f"from actions.versions.models import *\n{call}"
    with subprocess.Popen([sys.executable, "-c", script]) as whybot:
        while whybot.poll() is None and not (Path("pid").exists() and Path("pid").read_text()):
            time.sleep(0.05)
        whybot.kill()
    assert ends(int(Path("pid").read_text()))


# Its names are those of whybot's own packages, which must not get in the way.
OWN_CODE = {
    "actions.py": "from db.ratios import share\ndef with_share(table): return table.assign(share=share(table))",
    "db/ratios.py": "def share(table): return table['owed'] / table['pay']",
    "db/__init__.py": "",
}
TRAINING = """
import joblib, pandas, xgboost
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from actions import with_share
def doubled(table): return table * 2

if __name__ == "__main__":
    table = pandas.read_csv("train.csv", dtype={"office": str})
    outcome = table.pop("y")
    offices = make_pipeline(SimpleImputer(strategy="constant"), OneHotEncoder())
    columns = make_column_transformer((offices, ["office"]), remainder="passthrough")
    forest = make_pipeline(FunctionTransformer(with_share), columns, RandomForestClassifier(9, random_state=0))
    scripted = make_pipeline(columns, FunctionTransformer(doubled), RandomForestClassifier(9, random_state=0))
    coded = table.astype({"office": pandas.CategoricalDtype(["03", "01", "04", "02"])})
    boosted = xgboost.XGBClassifier(n_estimators=15, enable_categorical=True)
    own = {}
    for name, model, rows in [("forest", forest, table), ("scripted", scripted, table), ("boosted", boosted, coded)]:
        joblib.dump(model.fit(rows, outcome), name + ".joblib")
        own[name] = model.predict(rows)
    pandas.DataFrame(own).to_csv("own.csv", index=False)
"""


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """Models saved in the autumn of 2024, on Python 3.10, in an environment that has nothing of whybot."""
    folder, uv = tmp_path_factory.mktemp("old"), find_uv_bin()
    booster = "xgboost==2.1.4" if sys.platform == "darwin" else "xgboost-cpu==2.1.4"
    libraries = ["scikit-learn==1.5.2", "numpy==1.26.4", "pandas==2.1.4", "scipy==1.13.1", "joblib==1.4.2", booster]
    subprocess.run([uv, "venv", "--quiet", "--no-project", "--python", rasa_python(), folder / "venv"], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", folder / "venv", *libraries], check=True)
    for name, source in {**OWN_CODE, "train.py": TRAINING}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source)
    table, outcome = borrowers(PADDED)
    table.loc[::11, "office"] = np.nan
    table.assign(y=outcome).to_csv(folder / "train.csv", index=False)
    subprocess.run([folder / "venv/bin/python", "train.py"], cwd=folder, check=True)
    return folder, table, pd.read_csv(folder / "own.csv", dtype=str)


def test_an_old_pipeline_runs_on_its_own_python_with_the_code_that_is_stored(old, plain_home, monkeypatch, own_pool):
    folder, table, own = old
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert logged(plain_home, str(folder / "forest.joblib"), table, python=str(folder / "venv")) == list(own["forest"])
    assert [Path(one).name for one in plain_home.log.versions.find("m").spec["modules"]] == ["actions.py", "db"]
    own_pool.close()
    (folder / "db/ratios.py").write_text("raise SystemExit")
    try:
        decider = Home(plain_home.folder).deciders.get(1)
        assert [one.outcome for one in decider.explainer.decide(table.to_dict("records"))] == list(own["forest"])
    finally:
        (folder / "db/ratios.py").write_text(OWN_CODE["db/ratios.py"])


def test_a_function_from_the_training_script_needs_that_script_named(old, plain_home, monkeypatch):
    folder, table, own = old
    monkeypatch.delenv("PYTHONPATH", raising=False)
    file, python = str(folder / "scripted.joblib"), str(folder / "venv/bin/python")
    with pytest.raises(WhybotError, match=r"doubled.*whybot init --module"):
        logged(plain_home, file, table, python=python)
    assert logged(plain_home, file, table, python=python, modules=[folder / "train.py"]) == list(own["scripted"])


def test_an_xgboost_before_3_1_gets_its_levels_in_their_order(old, plain_home):
    folder, table, own = old
    told = {"python": str(folder / "venv"), "levels": ["office=03,01,04,02"]}
    assert logged(plain_home, str(folder / "boosted.joblib"), table, **told) == list(own["boosted"])


def test_a_python_that_cannot_run_the_model_says_why(plain_home):
    subprocess.run([find_uv_bin(), "venv", "--quiet", "--no-project", "--python", sys.executable, "bare"], check=True)
    Path("m.py").write_text(ORDERED)
    for python, message in {"bare": "needs numpy and pandas there", "nowhere/python": "there is none at"}.items():
        with pytest.raises(WhybotError, match=message):
            logged(plain_home, "m.py", pd.DataFrame({"x": [0]}), python=python)


def test_a_decision_on_which_the_model_crashes_is_refused_only_for_a_value_that_is_to_blame(plain_home):
    Path("m.py").write_text("import os\ndef predict(t): return os.abort() if (t['x'] == 99).any() else t['x']")
    logged(plain_home, "m.py", pd.DataFrame({"x": [0.25, 0.5]}))
    with pytest.raises(RecordError, match=r"cannot take 99\.0 here \(the model crashed"):
        record(plain_home, "m", [Record(inputs={"x": 99})])


HEAVY = """
import time
def predict(table):
    time.sleep(0.002 * len(table))
    return (table.sum(axis=1) / 1000).clip(0, 1)
"""


def test_a_heavy_model_gets_fewer_probes_and_the_answer_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("WHYBOT_TIMEOUT", "2")
    home = Home(tmp_path / "home", settings=Settings(timeout=2))
    Path("m.py").write_text(HEAVY)
    pd.DataFrame(np.random.default_rng(0).uniform(0, 100, (60, 10))).add_prefix("x").to_csv("d.csv", index=False)
    Path("m.yaml").write_text("{name: m, model: m.py, data: d.csv, classes: [low, high]}")
    registry.add(home.log, Path("m.yaml"))
    record(home, "m", [Record(decision_id="1", inputs={f"x{n}": 1 if n == 3 else 45 for n in range(10)})])
    why, how_to, outcome = (ask(home, "m", "1", kind, staff=True) for kind in ("why", "how_to", "outcome"))
    # Over 600 for a light one, and a fifth of two seconds allows 200.
    assert len(home.deciders.survey(home.decision("m", "1")).curves.scores) <= 200
    assert (why.facts["reasons"][0]["feature"], how_to.facts["options"][0]["outcome"]) == ("x3", "high")
    said = ["is slow to run, so I tried fewer values" in one.text for one in (why, how_to, outcome)]
    assert said == [one.facts.get("thinned", False) for one in (why, how_to, outcome)] == [True, True, False]
    pool.POOL.limit(20, None)
