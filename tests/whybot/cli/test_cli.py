import pickle
import re
import stat
import subprocess
import sys

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from whybot.demo.loans import applicants


@pytest.mark.any_database
def test_an_operators_own_model_goes_from_init_to_a_conversation(cli, start_server, empty_home, tmp_path):
    past = applicants(600, seed=5, late_payment_cost=1)[["debt_to_income", "savings", "housing"]]
    past.loc[::7, "housing"] = np.nan
    past["verdict"] = np.where(past["debt_to_income"] > 40, "bad", "good")
    columns = make_column_transformer((OneHotEncoder(), ["housing"]), (SimpleImputer(), ["debt_to_income", "savings"]))
    model = make_pipeline(columns, RandomForestClassifier(20, max_features=None, random_state=0))
    (tmp_path / "model.pkl").write_bytes(pickle.dumps(model.fit(past.drop(columns="verdict"), past["verdict"])))
    past.to_csv(tmp_path / "past.csv", index=False)
    (tmp_path / "log.csv").write_text(
        "decision_id,subject_id,debt_to_income,savings,housing\n1,s,30,,own\n2,s,50,900,\n"
    )

    init = ["init", "model.pkl", "past.csv", "--name", "own", "--target", "verdict", "--out", "specs/own.yaml"]
    cli(empty_home, *init, cwd=tmp_path)
    assert "already there" in cli(empty_home, *init, cwd=tmp_path, check=False).stderr
    cli(empty_home, "add", tmp_path / "specs/own.yaml")
    (tmp_path / "model.pkl").unlink()
    assert cli(empty_home, "import", "own", tmp_path / "log.csv").stdout.startswith("Logged 2 decisions")
    key = cli(empty_home, "key", "--role", "staff").stdout
    assert re.fullmatch(r"\S+\n", key)
    assert empty_home.database_url or stat.S_IMODE((empty_home.folder / "whybot.db").stat().st_mode) == 0o600

    with start_server(empty_home) as server:
        address, token = cli(empty_home, "link", "own", "2").stdout.strip().split("/#token=")
        assert address in server.printed
        assert server.client(key.strip()).get("/api/decisions/own/2").json()["decision"] == "bad"
        why, timing = (
            server.client(token).post("/api/chat", json={"text": q}).json() for q in ("why?", "what changed")
        )
    assert [reason["feature"] for reason in why["facts"]["reasons"]] == ["debt_to_income"]
    assert why["facts"]["reasons"][0]["influence"] == pytest.approx(-(past["verdict"] == "good").mean())
    changes = timing["facts"]["comparison"]["changes"]
    assert {one["feature"]: one["decisive"] for one in changes} == {
        "debt_to_income": True,
        "housing": False,
        "savings": False,
    }


@pytest.mark.any_database
def test_the_terminal_holds_the_same_conversation(cli, home):
    shown = cli(home, "chat", "demo-loans", "1042", "--subject", input="what was the goal\nwhy?\n").stdout
    assert "> why?\nBecause that serves a wider goal: to keep customers out of problem debt." in shown


SCRIPT = """
decider: exam
conversations:
  - {name: right, decision: low, turns: [{ask: why, kind: why}]}
  - name: wrong
    decision: low
    turns:
      - ask: why
        kind: goal
        says: reject
        never_says: maths
        facts: {score: 0.13, reasons: [{feature: essay}], nope: 1}
"""


@pytest.mark.any_database
def test_a_failing_script_shows_each_difference_and_exits_with_1(cli, home, tmp_path):
    (tmp_path / "script.yaml").write_text(SCRIPT)
    done = cli(home, "test", "script.yaml", cwd=tmp_path, check=False)
    assert done.returncode == 1
    for line in (
        "ok   script.yaml: right",
        "FAIL script.yaml: wrong",
        "kind: expected goal, got why",
        "facts.score: expected 0.13, got 0.119",
        'facts.reasons[0].feature: expected "essay", got "maths"',
        "facts.nope: there is no such fact",
        'says: "reject" is missing',
        'never_says: "maths" is there',
        "| Case low was rejected",
        "1 passed, 1 failed",
    ):
        assert line in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "absent.yaml"], "absent.yaml: No such file"),
        (["import", "exma", "log.csv"], "there is no decider 'exma'; the deciders are cards, demo-football"),
        (["link", "exam", "77"], "exam has no decision '77'"),
    ],
)
def test_a_mistake_gets_one_plain_line(cli, home, arguments, message):
    done = cli(home, *arguments, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: {message}")


@pytest.mark.parametrize(
    "code", ["from whybot import Client", "from whybot.cli import app; app(['--help'], standalone_mode=False)"]
)
def test_help_and_the_client_load_nothing_heavy(code):
    heavy = {"sklearn", "pandas", "numpy", "rasa", "rasa_sdk", "sqlalchemy"}
    check = f"import sys; sys.exit(', '.join({heavy} & set(sys.modules)) or 0)"
    assert subprocess.run([sys.executable, "-c", f"{code}\n{check}"], capture_output=True, text=True).stderr == ""
