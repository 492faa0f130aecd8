import json
import os
import signal
import socket
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from db import OPERATOR
from whybot import Client, WhybotError

MARKS = {"maths": 9, "essay": 3, "shoe_size": 40}


@pytest.fixture
def key(server):
    return server.home.log.credentials.new_key("ingest")


def logged(server, prefix):
    found = server.home.log.decisions.latest(OPERATOR, "exam", 10_000)
    return [one.decision_id for one in reversed(found) if one.decision_id.startswith(prefix)]


def run(script, *arguments):
    start = "import os, sys; from whybot import Client; client = Client(*sys.argv[1:3], spool=sys.argv[3])\n"
    return subprocess.run([sys.executable, "-c", f"{start}marks = {MARKS}\n{script}", *map(str, arguments)]).returncode


def test_numpy_and_pandas_values_arrive_as_they_were(server, key, tmp_path):
    inputs = pd.Series({"maths": np.int64(9), "essay": np.float32(3), "shoe_size": 40})
    with Client(server.home.address, key, spool=tmp_path) as client:
        made_up = client.record("exam", inputs, decided_at=np.datetime64("2026-02-03T10:00", "ns"), version=1)
    found = server.key("staff").get(f"/api/decisions/exam/{made_up}").json()
    assert (found["inputs"], found["version"], found["decided_at"]) == (MARKS, 1, "2026-02-03T10:00:00Z")


def test_a_rejected_decision_is_reported_and_kept_and_holds_up_no_other(server, key, tmp_path, caplog):
    rejected = []
    with Client(server.home.address, key, spool=tmp_path, on_rejected=rejected.append) as client:
        for number in range(20):
            client.record("exam", MARKS | ({"maths": "lots"} if number == 7 else {}), decision_id=f"r{number}")
        client.record("exam", MARKS | {"maths": 1}, decision_id="r3")
        client.record("exma", MARKS, decision_id="r20")
        client.flush()
    assert logged(server, "r") == [f"r{number}" for number in range(20) if number != 7]
    assert sorted((one.decision["decision_id"], one.reason[:3]) for one in rejected) == [
        ("r20", "404"),
        ("r3", "409"),
        ("r7", "422"),
    ]
    (kept,) = tmp_path.glob("*/*")
    assert [json.loads(line)["decision"] for line in kept.read_text().splitlines()] == [
        one.decision for one in rejected
    ]
    assert ("r7" in caplog.text, "lots" in caplog.text) == (True, False)


@pytest.mark.any_database
def test_a_wrong_key_loses_nothing_and_the_next_client_sends_it(server, key, tmp_path):
    with Client(server.home.address, "wrong", spool=tmp_path) as client:
        client.record("exam", MARKS, decision_id="w1")
        with pytest.raises(WhybotError, match=r"still waiting.*401"):
            client.flush(timeout=1.5)
    with Client(server.home.address, f"{key}\n", spool=tmp_path) as client:
        client.record("exam", MARKS, decision_id="w2")
    assert logged(server, "w") == ["w1", "w2"]


@pytest.mark.any_database
def test_decisions_outlive_an_outage_and_the_death_of_the_application(copy_home, start_server, tmp_path):
    home = copy_home()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = (f"http://127.0.0.1:{port}", home.log.credentials.new_key("ingest"), tmp_path)
    script = "for n in range(2500): client.record('exam', marks, decision_id=f'k{n}')\nos.kill(os.getpid(), 9)"
    assert run(script, *settings) == -signal.SIGKILL
    with Client(*settings[:2], spool=tmp_path) as client:
        client.record("exam", MARKS, decision_id="k2500")
        with start_server(home, port=port) as server:
            client.flush(timeout=60)
            assert logged(server, "k") == [f"k{number}" for number in range(2501)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.any_database
def test_forked_workers_and_a_program_that_just_ends_send_all_theirs(server, key, tmp_path):
    script = """
client.record('exam', marks, decision_id='f-before')
child = os.fork()
client.record('exam', marks, decision_id='f-parent' if child else 'f-child')
child and os.wait()
"""
    assert run(script, server.home.address, key, tmp_path) == 0
    assert sorted(logged(server, "f-")) == ["f-before", "f-child", "f-parent"]
