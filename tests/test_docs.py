"""The examples in the README and the docs, run as they are written in a folder that has the files they name."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import joblib
import pandas as pd
import pytest
from examples import every, logistic
from ruamel.yaml import YAML

from actions.explaining.reasons.stored import ModelFailed
from actions.phrasing.phraser import Phraser
from actions.request import Request
from actions.spec import Spec
from db import OPERATOR, Turn
from whybot import demo
from whybot.demo.loans import applicants, scoring_model
from whybot.home import Home
from whybot.onboarding import registry
from whybot.rasa.own_examples import own_examples
from whybot.upkeep.scripts import play, read_script

ROOT = Path(__file__).parents[1]
PAGES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"))
}
BLOCKS = {name: re.findall(r"(?ms)^( *)```(\w+)\n(.*?)^\1```", text) for name, text in PAGES.items()}

RUN_HERE = {
    "sh": ["README", "your-model", "log", "teaching", "conversation-tests", "widget"],
    "python": ["api", "ciu", "contributing"],
    "yaml": ["spec", "teaching", "conversation-tests", "contributing"],
    "jinja": ["teaching", "contributing"],
    "json": ["architecture", "questions"],
    "text": ["contributing"],
}
# These need Slack, another machine, another program or hours of training; `text` is output. The widget's tag is in
# test_page.py, and the parser, which needs Rasa's environment, is called in tests/bot.
NOT_RUN = {
    "sh": ["slack", "deploying", "parser"],
    "python": ["parser"],
    "nginx": ["deploying"],
    "ini": ["deploying"],
    "html": ["widget"],
    "text": ["conversation-tests"],
}


def blocks(page, language):
    return [textwrap.dedent(text) for _, kind, text in BLOCKS[page] if kind == language]


def test_every_example_is_accounted_for():
    listed = {(page, kind) for table in (RUN_HERE, NOT_RUN) for kind, pages in table.items() for page in pages}
    assert {(page, kind) for page, found in BLOCKS.items() for _, kind, _ in found} == listed


def test_every_link_between_pages_leads_somewhere():
    for page, text in PAGES.items():
        for target, heading in re.findall(r"\]\((?:docs/)?(?:([\w-]+)\.md)?(?:#([\w-]+))?\)", text):
            titles = re.findall(r"(?m)^#+ (.*)", PAGES[target or page])
            assert not heading or heading in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in titles
            ], page


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, past = tmp_path_factory.mktemp("operator"), applicants(500, seed=1, late_payment_cost=0.7)
    past.to_csv(folder / "applicants.csv", index=False)
    for name in ("model.joblib", "loans.joblib"):
        joblib.dump(scoring_model(past), folder / name)
    for name in ("decisions.csv", "cases.csv"):
        past[:3].assign(decision_id=[1041, 1042, 1043], decided_at="2026-02-01").to_csv(folder / name, index=False)
    (folder / "conversations").mkdir()
    script = "{decider: loans, conversations: [{name: a, decision: 1042, turns: [{ask: why, kind: why}]}]}"
    (folder / "conversations/a.yaml").write_text(script)
    return folder


def shell(folder, script, **variables):
    # `make` is this suite's own way in, and `serve` is started apart, on a port that is free.
    script = re.sub(r"(?m)^(make |whybot serve).*\n", "", script)
    variables = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", **variables}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=variables,
        capture_output=True,
        text=True,
        input="why?\n",
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout


@pytest.mark.skipif(not shutil.which("bash") or not shutil.which("curl"), reason="this needs bash and curl")
def test_an_operator_can_follow_the_pages(folder, start_server, tmp_path):
    def follow(page):
        return shell(folder, "\n".join(blocks(page, "sh")))

    assert "/#token=wb_subject_" in follow("README")
    (folder / "loans.yaml").unlink()
    assert "The main reason" in follow("your-model")
    home = Home(folder / ".whybot")
    with start_server(home) as server:
        keys = {role: home.log.credentials.new_key(role) for role in ("staff", "ingest")}
        (request,) = blocks("widget", "sh")
        assert '"token":"wb_subject_' in shell(
            folder, request.replace("https://why.example.com", home.address), STAFF_KEY=keys["staff"], no_proxy="*"
        )
        assert Path(follow("teaching").splitlines()[-1]).name == "goal.j2"
        assert "Erased 3 decisions" in follow("log")
        assert len(pd.read_csv(folder / "quarter.csv")) == 3

        names = f"url, key, inputs = {home.address!r}, {keys['ingest']!r}, {home.decision('loans', '1041').inputs}\n"
        variables = {**os.environ, "XDG_STATE_HOME": str(tmp_path)}
        subprocess.run([sys.executable, "-c", names + blocks("api", "python")[0]], env=variables, check=True)
        assert server.key("staff").get("/api/decisions/loans/1042").json()["subject_id"] == "c-77"
    assert "1 passed, 0 failed" in shell(folder, blocks("conversation-tests", "sh")[0], TMPDIR=str(tmp_path))


def test_the_specs_are_accepted(plain_home, folder, tmp_path):
    whole, rule, causes = (YAML(typ="safe").load(text) for text in blocks("spec", "yaml"))
    whole |= {"model": str(folder / "loans.joblib"), "data": str(folder / "applicants.csv")}
    for number, spec in enumerate([whole, {**whole, "cutoff": None, **rule}], 1):
        YAML().dump(spec, tmp_path / "spec.yaml")
        assert registry.add(plain_home.log, tmp_path / "spec.yaml")[0].number == number
    assert Spec.model_validate(whole | causes).causes[0].slope == 10
    (tmp_path / "examples.yaml").write_text(blocks("teaching", "yaml")[0])
    assert "bureau score" in own_examples(tmp_path / "examples.yaml")["factor"][0]


@pytest.mark.parametrize("page", RUN_HERE["json"])
def test_the_requests_are_as_the_api_would_give_them(page):
    (shown,) = map(json.loads, blocks(page, "json"))
    requests = shown if isinstance(shown, list) else [shown]
    assert [Request.model_validate(one).model_dump(mode="json") for one in requests] == requests


def test_the_example_of_a_suggestion_has_its_request(tmp_path):
    imports = '{% import "parts/ask.j2" as ask with context %}'
    (tmp_path / "model_failed.j2").write_text(f"{imports}\nText.\n\n---\n{blocks('teaching', 'jinja')[0]}")
    said = Phraser(tmp_path).phrase(ModelFailed(problem="late"), None, Turn(0, OPERATOR, is_first=False))
    assert said.offers["Was it what I earn?"].features == ["income"]


def test_the_script_passes_on_the_demo(home, with_chat, tmp_path):
    (tmp_path / "script.yaml").write_text(blocks("conversation-tests", "yaml")[0])
    (conversation,) = read_script(tmp_path / "script.yaml")
    assert with_chat(lambda chat: play(home, chat, conversation)) is None


def test_the_librarys_examples_run():
    table = every(height=range(1, 5), width=range(1, 5), age=[17, 30, 60], debt=[1, 4], income=[10, 20], sex=[0, 1])
    table["debt_to_income"] = 100 * table["debt"] / table["income"]
    inputs = table.drop(columns="sex")
    model = logistic(inputs, ["no", "yes"], [1, 1, 0, 0, 0, -0.01], -5)
    names = {"model": model, "X": inputs, "row": inputs.iloc[0], "table": table, "recent": inputs[:40]}
    for text in blocks("ciu", "python"):
        exec(text, names)
    assert {one.feature for one in names["effects"][:2]} == {"height", "width"}


def test_the_new_kind_of_question_answers(home, tmp_path):
    (rules,), (lines,) = map(YAML(typ="safe").load, blocks("contributing", "yaml")), blocks("contributing", "text")
    assert rules["rules"][0]["steps"] == [{"intent": lines.split()[1]}, {"action": "action_logged"}]
    exec(blocks("contributing", "python")[0], names := {})
    case = home.as_subject(home.decision(demo.NAME, demo.FEATURED))
    (tmp_path / "logged.j2").write_text(blocks("contributing", "jinja")[0])
    phraser = Phraser(tmp_path)
    said = phraser.phrase(names["logged"](case, Request(kind="logged")), case, case.turn)
    assert said.text.startswith("Application 1042 was logged on ")
