import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from examples import card, marks
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families


def test_a_recorded_decision_can_be_read_and_asked_about(server):
    batch = {"decider": "exam", "decisions": [marks("a/1", 9, 3, decided_at="2026-02-03")]}
    assert [server.key("ingest").post("/api/decisions", json=batch).json()["added"] for _ in range(2)] == [1, 0]
    conflict = server.key("ingest").post("/api/decisions", json={**batch, "decisions": [marks("a/1", 1, 3)]})
    assert (conflict.status_code, "differs in inputs" in conflict.json()["detail"]) == (409, True)
    staff = server.key("staff")
    logged = staff.get("/api/decisions/exam/a/1").json()
    assert (logged["decision"], logged["version"], logged["inputs"]["maths"]) == ("1", 2, 9)
    answer = staff.post("/api/chat", json={"text": "why", "decider": "exam", "decision": "a/1"}).json()
    assert answer.pop("understood") == [{"kind": "why", "decision": "a/1"}]
    assert set(answer) == {"conversation", "kind", "decider", "decision", "text", "facts", "suggestions", "chart"}
    assert answer["text"].startswith("Case a/1 was admitted on 3 February 2026")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"inputs": {"maths": 1}}, "decisions.1: no value for essay, shoe_size"),
        (marks("x", "many", 1), "decisions.1: maths: expected a number"),
        (marks("x", [1], 1), "decisions.1: maths: expected a number, text"),
        (marks("x", 1, 1, decision="maybe"), "expected an outcome (0, 1, rejected, admitted)"),
        (marks("x", 1, 1, score=41), "decisions.1: score: expected a probability from 0 to 1, got 41"),
        (marks("x", 1, 1, score={"1": "high"}), "decisions.1.score"),
        (marks("x", 1, 1, subject="s"), "decisions.1.subject: Extra inputs"),
        (marks("x\0", 1, 1), "control characters"),
        (marks("x", 1, 1, goal="a\0"), "without the character NUL"),
        ({"amends": "nothing"}, "decisions.1: exam has no decision 'nothing'"),
        ({"amends": "low", "inputs": {"math": 3}}, "is it 'maths'?"),
        ({"amends": "J1", "subject_id": "other"}, "subject_id: expected none, or that of decision 'J1'"),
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
    ingest, nested = server.key("ingest"), '{"decider": "exam", "decisions": ' + "[" * 100_000
    assert "at most 10000" in ingest.post("/api/decisions", json={"decider": "exam", "decisions": [{}] * 10_001}).text
    assert (
        ingest.post("/api/decisions", content=nested, headers={"Content-Type": "application/json"}).status_code == 400
    )
    assert staff.post("/api/chat", json={"text": " "}).status_code == 422
    assert staff.post("/api/chat", json={"text": "y" * 2**20}).status_code == 413


def test_the_client_imports_nothing_that_could_clash_with_an_application(tmp_path):
    for name in ("db", "actions", "pandas", "sklearn"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    assert subprocess.run([sys.executable, "-c", "from whybot import Client"], cwd=tmp_path).returncode == 0


def test_schemathesis_finds_no_server_error(server):
    schema = schemathesis.openapi.from_dict(server.client().get("/openapi.json").json())
    # Its own ids are never those of a real decision, so half of its requests are pointed at one.
    real = {"decider": "cards", "decision": "C5", "decision_id": "C5", "inputs": card("", 1, 1)["inputs"]}
    secrets = {role: server.home.log.credentials.new_key(role) for role in ("staff", "ingest")}
    statuses = set()

    for operation in (result.ok() for result in schema.get_all_operations()):
        role = "ingest" if operation.label in ("POST /api/decisions", "POST /api/actuals") else "staff"
        modes = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode))

        @settings(max_examples=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(modes, st.booleans(), st.just(secrets[role]))
        def call(case, is_real, secret):
            for part in (case.body, case.query, case.path_parameters) if is_real else ():
                _point_at(part, real)
            response = case.call(base_url=server.home.address, headers={"Authorization": f"Bearer {secret}"})
            statuses.add(response.status_code)
            assert response.status_code < 500, case.as_curl_command()

        call()
    assert {200, 404, 422} <= statuses


def _point_at(part, real):
    if isinstance(part, dict):
        part.update({key: real[key] for key in part.keys() & real.keys()})
        for one in part.get("decisions") if isinstance(part.get("decisions"), list) else ():
            _point_at(one, {"inputs": real["inputs"]})


def test_metrics_need_a_key_that_reads_nothing_else_and_name_nobody(server):
    monitor = server.key("metrics")

    def turns():
        families = text_string_to_metric_families(monitor.get("/metrics").raise_for_status().text)
        samples = [one for family in families for one in family.samples]
        return sum(
            one.value for one in samples if one.name == "whybot_turn_seconds_count" and one.labels["kind"] == "goal"
        )

    before = turns()
    server.subject("exam", "low").post("/api/chat", json={"text": "what was the goal"})
    server.key("staff").get("/api/decisions/exam/Zanzibar")
    shown = monitor.get("/metrics").text
    assert (turns(), "Zanzibar" in shown, "whybot_rasa_up 1.0" in shown) == (before + 1, False, True)
    assert 'route="/api/decisions/{decider}/{decision_id:path}",status="404"' in shown
    refused = [
        server.client().get("/metrics"),
        server.subject("exam", "low").get("/metrics"),
        monitor.get("/api/deciders"),
    ]
    assert [one.status_code for one in refused] == [401, 403, 403]
