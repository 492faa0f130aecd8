import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from examples import marks


def test_a_recorded_decision_can_be_read_and_asked_about(server):
    batch = {"decider": "exam", "decisions": [marks("a/1", 9, 3, decided_at="2026-02-03")]}
    assert [server.key("ingest").post("/api/decisions", json=batch).json()["added"] for _ in range(2)] == [1, 0]
    conflict = server.key("ingest").post("/api/decisions", json={**batch, "decisions": [marks("a/1", 1, 3)]})
    assert (conflict.status_code, "differs in inputs" in conflict.json()["detail"]) == (409, True)
    staff = server.key("staff")
    logged = staff.get("/api/decisions/exam/a/1").json()
    assert (logged["decision"], logged["version"], logged["inputs"]["maths"]) == ("1", 2, 9)
    answer = staff.post("/api/chat", json={"text": "why", "decider": "exam", "decision": "a/1"}).json()
    assert set(answer) == {"conversation", "kind", "decider", "decision", "text", "facts", "suggestions", "chart"}
    assert answer["text"].startswith("Case a/1 was admitted on 3 February 2026")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"inputs": {"maths": 1}}, "decisions.1: no value for essay, shoe_size"),
        (marks("x", "many", 1), "decisions.1: maths: expected a number"),
        (marks("x", [1], 1), "decisions.1: maths: expected a number, text"),
        (marks("x", 1, 1, decision="maybe"), "expected an outcome (0, 1, rejected, admitted)"),
        (marks("x", 1, 1, subject="s"), "decisions.1.subject: Extra inputs"),
        (marks("x\0", 1, 1), "control characters"),
        (marks("x", 1, 1, goal="\ud800"), "decisions.1.goal"),
    ],
)
def test_a_batch_with_a_bad_decision_is_refused_whole(server, bad, message):
    body = json.dumps({"decider": "exam", "decisions": [marks("sound", 1, 1), bad]})
    response = server.key("ingest").post("/api/decisions", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422
    assert message in response.json()["detail"]
    assert server.key("staff").get("/api/decisions/exam/sound").status_code == 404


def test_each_route_needs_its_role(server):
    def statuses(client):
        return [
            client.post("/api/decisions", json={"decider": "exam", "decisions": []}).status_code,
            client.get("/api/decisions/exam/low").status_code,
            client.post("/api/chat", json={"text": "hi"}).status_code,
            client.post("/api/conversations", json={}).status_code,
        ]

    expired = server.client(server.token("exam", "low", days=-1))
    assert statuses(server.client()) == statuses(server.client("wrong")) == statuses(expired) == [401] * 4
    assert statuses(server.key("ingest")) == [200, 403, 403, 403]
    assert statuses(server.key("staff")) == statuses(server.subject("exam", "low")) == [403, 200, 200, 200]
    assert [server.client().get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]


def test_a_staff_conversation_belongs_to_the_key_that_started_it(server):
    started = server.key("staff").post("/api/chat", json={"text": "why", "decider": "exam", "decision": "other"}).json()
    for client in (server.subject("exam", "low"), server.subject("exam", "other"), server.key("staff")):
        response = client.post("/api/chat", json={"text": "why", "conversation": started["conversation"]})
        assert response.status_code == 404


def test_overlapping_questions_are_answered_in_turn_and_all_kept(server):
    token = server.token("demo-loans", "1042")
    subject = server.client(token)
    conversation = subject.post("/api/chat", json={"text": "what was the goal"}).json()["conversation"]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(
            lambda _: subject.post("/api/chat", json={"text": "why?", "conversation": conversation}), "ab"
        )
    assert {one.json()["facts"]["wider_goal"]["name"] for one in answers} == {"protect_customers", "trusted_lender"}
    log = server.home.log
    kept = log.conversations.transcript(log.credentials.scope(token), conversation)
    assert [(one.question, one.answer["kind"]) for one in kept] == [
        ("what was the goal", "goal"),
        *[("why?", "motive")] * 2,
    ]


def test_a_request_sent_again_is_one_turn(server):
    subject = server.subject("demo-loans", "1042")
    first = subject.post("/api/chat", json={"text": "what was the goal", "request": "a"}).json()
    assert subject.post("/api/chat", json={"text": "what was the goal", "request": "a"}).json() == first
    again = {"text": "why?", "conversation": first["conversation"], "request": "b"}
    with ThreadPoolExecutor(3) as pool:
        answers = {one.text for one in pool.map(lambda _: subject.post("/api/chat", json=again), range(3))}
    assert len(answers) == 1
    kept = subject.get(f"/api/conversations/{first['conversation']}").json()
    assert [one["question"] for one in kept] == ["what was the goal", "why?"]
    assert subject.post("/api/chat", json={**again, "text": "why now"}).status_code == 409
    assert (
        server.subject("exam", "low").post("/api/chat", json={"text": "why", "request": "a"}).json()["decider"]
        == "exam"
    )


def test_staff_search_decisions_by_part_of_an_id_and_by_outcome(server):
    def ids(**wanted):
        found = server.key("staff").get("/api/decisions", params={"decider": "exam", **wanted}).json()
        return found["count"], [(one["decision_id"], one["label"]) for one in found["decisions"]]

    assert ids(id="JOIN") == (2, [("J2", "rejected"), ("J1", "admitted")])
    assert ids(id="joint", outcome="1") == (1, [("J1", "admitted")])
    assert ids(id="joint", offset=1, limit=1) == (2, [("J1", "admitted")])
    assert ids(id="%") == (0, [])


def test_input_past_a_limit_is_refused(server):
    staff = server.key("staff")
    assert "2000 characters" in staff.post("/api/chat", json={"text": "y" * 2001}).json()["detail"]
    assert staff.post("/api/chat", json={"text": " "}).status_code == 422
    assert staff.post("/api/chat", json={"text": "y" * 2**20}).status_code == 413


def test_the_client_imports_nothing_that_could_clash_with_an_application(tmp_path):
    for name in ("db", "actions", "pandas", "sklearn"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    assert subprocess.run([sys.executable, "-c", "from whybot import Client"], cwd=tmp_path).returncode == 0
