"""What goes wrong around the service ends in an honest message, and passes without a restart."""

import itertools
import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psutil
import pytest
from databases import engine_of
from examples import marks

from db import OPERATOR
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry
from whybot.upkeep import stored_reasons

# The chance of a pass is x / 10, until a file beside the model tells it to go wrong.
MOODY = """
import ctypes, os, pathlib, time

def mood():
    return pathlib.Path(__file__).with_name("mood").read_text()

if mood() == "absent":
    import no_such_library

def predict(table):
    if mood() == "raising":
        raise ValueError(f"cannot take {table['x'].iloc[0]} of Zanzibar")
    if mood() in ("sleeping", "slow"):
        time.sleep(3600 if mood() == "sleeping" else 0.5)
    if mood() == "spinning":
        # In native code, which holds Python's lock.
        sum(range(10**15))
    if mood() == "crashing":
        ctypes.string_at(0)
    hoard = []
    while mood() == "bloating":
        hoard.append(os.urandom(1) * 2**26)
    print("Zanzibar")
    return table["x"].clip(0, 10) / (20 if mood() == "changed" else 10)
"""
SPEC = "{name: %s, model: moody.py, data: d.csv, classes: [failed, passed], outcomes: {passed: {favourable: true}}}"
TIMEOUT = 3


@dataclass
class Troubled:
    server: Any
    folder: Path

    def mood(self, mood):
        (self.folder / "mood").write_text(mood)

    def decision(self, id_, x, name="moody", stored=True):
        self.mood("well")
        record(self.server.home, name, [Record(decision_id=id_, inputs={"x": x})])
        if stored:
            list(stored_reasons.store_reasons(self.server.home, name))

    def ingest(self, id_, name="moody"):
        batch = [{"decision_id": id_, "inputs": {"x": 1}}] if name == "moody" else [marks(id_, 1, 1)]
        return self.ingest_key.post("/api/decisions", json={"decider": name, "decisions": batch})

    def logged(self):
        return (self.folder / "log").read_text()


@pytest.fixture(scope="module")
def troubled(copy_home, start_server, tmp_path_factory):
    """A server of its own, with little patience."""
    home, folder = copy_home(), tmp_path_factory.mktemp("moody")
    (folder / "mood").write_text("well")
    (folder / "moody.py").write_text(MOODY)
    (folder / "d.csv").write_text("x\n" + "".join(f"{n}\n" for n in range(11)))
    for name in ("moody", "gone"):
        (folder / "s.yaml").write_text(SPEC % name)
        registry.add(home.log, folder / "s.yaml")
    record(home, "gone", [Record(decision_id="G1", inputs={"x": 2})])
    record(home, "moody", [Record(decision_id="ancient", inputs={"x": 2}, decided_at=datetime(1990, 1, 1, tzinfo=UTC))])
    list(stored_reasons.store_reasons(home, "gone"))
    (folder / "mood").write_text("absent")
    variables = {"WHYBOT_TIMEOUT": str(TIMEOUT), "WHYBOT_RETENTION_DAYS": "7300", "WHYBOT_MODEL_MEMORY": "900"}
    with (folder / "log").open("w") as log, start_server(home, variables=variables, stderr=log) as server:
        troubled = Troubled(server, folder)
        troubled.ingest_key = server.key("ingest")
        yield troubled


@pytest.mark.any_database
def test_stored_reasons_outlive_a_model_that_no_longer_loads(troubled, cli):
    troubled.mood("absent")
    why, what_if, appeal = troubled.server.talk("gone", "G1", "why", "what if x was 9", "I want to appeal")
    assert why["text"].startswith("Case G1 was assessed as “failed” by the model. Just now the model would not run")
    assert "**X, 2** (typical: 5): very important here, and unfavourable." in why["text"]
    assert why["facts"]["stored"]["reasons"][0]["influence"] == pytest.approx(0.2 - 0.5)
    assert what_if["text"].startswith("I cannot answer that just now: the model would not run")
    assert appeal["text"].startswith("I have opened a review of case G1")
    assert troubled.server.key("staff").get("/api/decisions/gone/G1").json()["label"] == "failed"
    listed, details = troubled.server.talk(
        "gone", "G1", "list those with x under 5", "which details were used?", staff=True
    )
    assert (listed["facts"]["count"], "G1" in listed["text"], "- X: 2" in details["text"]) == (1, True, True)
    doctor = cli(troubled.server.home, "doctor", check=False)
    assert doctor.returncode == 1
    for line in (
        "FAIL  gone, version 1: loading predict raised ModuleNotFoundError",
        "ok    exam, version 2",
        "ok    Server",
    ):
        assert line in doctor.stdout
    troubled.mood("well")
    assert troubled.server.talk("gone", "G1", "what if x was 9")[0]["facts"]["outcome"] == "passed"


@pytest.mark.any_database
def test_a_model_that_now_gives_another_result_is_not_explained_afresh(troubled):
    troubled.decision("C1", 8)
    troubled.decision("C2", 7, stored=False)
    troubled.mood("changed")
    stored, lost = (troubled.server.talk("moody", id_, "why")[0]["text"] for id_ in ("C1", "C2"))
    assert "when I run the model again on the logged details, it is assessed as “failed”" in stored
    assert "**X, 8** (typical: 5): very important here, and favourable." in stored
    assert "I cannot explain it" in lost


@pytest.mark.any_database
def test_a_hanging_model_holds_up_no_other_conversation(troubled):
    server, mood, x, askers = troubled.server, "sleeping", 1.5, 45
    troubled.decision(mood, x)
    server.talk("exam", "low", "why")
    subject = server.subject("moody", mood)
    troubled.mood(mood)
    with ThreadPoolExecutor(askers + 1) as pool:
        stuck = [pool.submit(subject.post, "/api/chat", json={"text": "why"}) for _ in range(askers)]
        batch = pool.submit(troubled.ingest, f"during {mood}")
        time.sleep(0.7)
        assert server.talk("exam", "low", "why")[0]["facts"]["reasons"]
        assert not any(one.done() for one in stuck)
    for one in stuck:
        assert (
            "the model is taking too long to answer, so I can only give what was stored" in one.result().json()["text"]
        )
    assert (batch.result().status_code, "taking too long" in batch.result().text) == (503, True)
    troubled.mood("well")
    assert server.talk("moody", mood, "why")[0]["facts"]["score"] == x / 10
    assert troubled.ingest(f"during {mood}").json()["added"] == 1


@pytest.mark.parametrize(("mood", "x"), [("crashing", 5.5), ("spinning", 6.5), ("bloating", 7.5)])
@pytest.mark.any_database
def test_a_model_that_crashes_hangs_or_swells_costs_only_its_own_answer(troubled, mood, x):
    server = troubled.server
    troubled.decision(f"{mood} {x}", x, stored=False)
    server.talk("exam", "low", "why")
    other, maths = server.key("staff"), itertools.cycle(range(11))
    troubled.mood(mood)
    with ThreadPoolExecutor(1) as pool:
        lost, answered = pool.submit(server.talk, "moody", f"{mood} {x}", "why"), 0
        while answered < 3 or not lost.done():
            asked = {"text": f"what if maths was {(mark := next(maths))}", "decider": "exam", "decision": "other"}
            assert other.post("/api/chat", json=asked).json()["facts"]["outcome"] == str(int(2 * mark + 3 >= 10))
            answered += 1
    trouble = "is taking too long to answer" if mood == "spinning" else "would not run"
    assert lost.result()[0]["text"].startswith(f"I cannot answer that just now: the model {trouble}")
    troubled.mood("well")
    assert server.talk("moody", f"{mood} {x}", "why")[0]["facts"]["score"] == x / 10


@pytest.mark.any_database
def test_a_model_that_is_away_is_not_blamed_on_the_decisions_and_the_log_quotes_nobody(troubled):
    troubled.decision("Zanzibar", 3.25, stored=False)
    troubled.mood("raising")
    assert troubled.ingest("R1").status_code == 503
    assert (
        "No reasons were stored"
        in troubled.server.talk("moody", "Zanzibar", "why was it failed? I live in Zanzibar")[0]["text"]
    )
    troubled.server.key("staff").get("/api/decisions/moody/Zanzibar", params={"id": "Zanzibar"})
    lines = [json.loads(line) for line in troubled.logged().splitlines() if line.startswith("{")]
    assert ["ModelError", "ValueError"] in [[one["type"] for one in line.get("errors", ())] for line in lines]
    assert {"route": "/api/chat", "status": 200}.items() <= next(
        one for one in lines if one.get("route") == "/api/chat"
    ).items()
    assert "Zanzibar" not in troubled.logged() + troubled.server.home.path("rasa.log").read_text()


def _is_refused_and_then_recovers(troubled, name, cause):
    server = troubled.server
    subject, staff = server.subject("exam", "low"), server.key("staff")
    with cause, ThreadPoolExecutor(2) as pool:
        replies = [
            pool.submit(subject.post, "/api/chat", json={"text": "why"}),
            pool.submit(troubled.ingest, name, "exam"),
        ]
        for reply in (one.result() for one in replies):
            assert (reply.status_code, "the decision log is not available just now" in reply.text) == (503, True)
        assert staff.get(f"/api/decisions/exam/{name}").status_code == 404
    assert subject.post("/api/chat", json={"text": "why"}).json()["facts"]["reasons"]
    assert troubled.ingest(name, "exam").json()["added"] == 1


def test_a_locked_database(troubled):
    home = troubled.server.home

    @contextmanager
    def locked():
        with engine_of(home).connect() as other:
            other.exec_driver_sql(
                "BEGIN; LOCK turns, decisions IN EXCLUSIVE MODE" if home.database_url else "BEGIN IMMEDIATE"
            )
            yield

    _is_refused_and_then_recovers(troubled, "locked", locked())


def test_a_full_disk(troubled):
    home, process = troubled.server.home, psutil.Process(troubled.server.process.pid)

    @contextmanager
    def no_file_may_be_written():
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, before)

    @contextmanager
    def postgresql_says_so():
        with engine_of(home).connect() as other:
            body = "BEGIN RAISE disk_full; END"
            other.exec_driver_sql(f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
            for table in ("turns", "decisions"):
                other.exec_driver_sql(f"CREATE TRIGGER no_room BEFORE INSERT ON {table} EXECUTE FUNCTION no_room()")
            yield
            other.exec_driver_sql("DROP FUNCTION no_room CASCADE")

    _is_refused_and_then_recovers(
        troubled, "full", postgresql_says_so() if home.database_url else no_file_may_be_written()
    )


def test_retention_runs_in_the_server_that_is_set_to(troubled):
    assert troubled.server.home.log.decisions.named(OPERATOR, ["moody"], "ancient") == []


@pytest.mark.any_database
def test_a_stop_finishes_the_turn_that_is_under_way(troubled):
    server = troubled.server
    troubled.decision("last", 4.5, stored=False)
    troubled.mood("slow")
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(server.subject("moody", "last").post, "/api/chat", json={"text": "why"})
        time.sleep(0.4)
        server.process.send_signal(signal.SIGTERM)
    assert (asked.result().json()["facts"]["score"], server.process.wait(20)) == (0.45, 0)
