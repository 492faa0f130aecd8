"""A subject's token reaches nothing of anyone else's, by any kind of question or any route."""

import json

import pytest

from actions.kinds import KINDS
from whybot.ingest.records import Record
from whybot.ingest.scoring import record

QUESTIONS = {
    "why": "why this decision for {}",
    "why_not": "why not the other result for {}",
    "goal": "what was the goal of {}",
    "motive": "why does that goal matter for {}",
    "mechanism": "how does {} help that goal",
    "timing": "what changed since {}",
    "outcome": "which details were used for {}",
    "confidence": "how close was {}",
    "factor": "did income or maths matter for {}",
    "what_if": "what if income was 50000 and maths was 9 for {}",
    "how_to": "what would it take for {}",
    "how_to_keep": "how far can things change with the same result for {}",
    "compare": "compare it with {}",
    "find": "list the decisions of {}",
    "define": "what does utility mean for {}",
    "contest": "I want to appeal {}",
    "review": "what happened to the review of {}",
    "more": "what else for {}",
    "brief": "shorter please, for {}",
    "deeper": "why?",
    "help": "what can I ask about {}",
    "greet": "hello",
    "thanks": "thanks",
    "out_of_scope": "book me a flight",
    "similar": "show me cases similar to {}",
    "context": "explain {} in financial terms",
    "overall": "what matters most in general, as in {}",
    "performance": "how accurate is the model behind {}",
    "data": "what data did the model behind {} learn from",
    "method": "what kind of model decided {}",
    "fairness": "was {} biased",
    "mistakes": "was the model right about {}",
    "my_data": "send me the data on {}",
    "clarify": "hmm the thing {} wibble",
}
NEIGHBOURS = {
    "another subject": (("demo-loans", "1042"), ("demo-loans", "1051")),
    "no subject ids": (("exam", "low"), ("exam", "other")),
    "the same subject id in another decider": (("demo-loans", "1017"), ("exam", "1042")),
}
SECRET = "I object, and my cat is called Zanzibar"


@pytest.fixture(params=NEIGHBOURS.values(), ids=NEIGHBOURS)
def neighbours(request):
    return request.param


def test_every_kind_has_a_question_here():
    assert set(QUESTIONS) == {*KINDS, "review", "deeper", "context", "clarify"}


def test_no_question_tells_a_foreign_decision_from_an_unknown_one(server, neighbours):
    own, (decider, real_id) = neighbours
    subject, real, new_id = server.subject(*own), server.home.decision(decider, real_id), f"{real_id}7"
    typed = new_id if decider == own[0] else f"{decider}/{new_id}"

    def replies():
        asked = [subject.post("/api/chat", json={"text": text.format(f"#{typed}")}) for text in QUESTIONS.values()]
        return [one.raise_for_status().json() | {"conversation": None} for one in asked]

    unknown = replies()
    assert "I can find no decision with that id" in unknown[0]["text"]
    record(server.home, decider, [Record(inputs=real.inputs, decision_id=new_id, subject_id=real.subject_id)])
    assert replies() == unknown


def test_no_answer_names_another_subjects_decision(server, neighbours):
    own, _ = neighbours
    subject = server.subject(*own)
    decision = server.home.decision(*own)
    theirs = {one.decision_id for one in server.home.log.decisions.history(decision.subject_scope, decision)}
    for text in QUESTIONS.values():
        answer = subject.post("/api/chat", json={"text": text.format("this one")}).json()
        assert set(_values(answer["facts"], "decision_id")) | set(answer["facts"].get("choices", ())) <= theirs, text
        assert answer["facts"].get("total", len(theirs)) == len(theirs)


def _values(data, key):
    if isinstance(data, dict):
        yield from [data[key]] if key in data else []
        data = list(data.values())
    for part in data if isinstance(data, list) else ():
        yield from _values(part, key)


def test_no_route_gives_anything_of_another_subjects(server, neighbours):
    own, (decider, foreign) = neighbours
    subject, other = server.subject(*own), server.subject(decider, foreign)
    conversation = other.post("/api/chat", json={"text": f"I want to appeal. {SECRET}"}).json()["conversation"]
    review = other.get("/api/reviews").json()[-1]["id"]

    def calls(decision, conversation, review):
        about = {"decider": decider, "decision": decision}
        return {
            "GET /api/me": [subject.get("/api/me")],
            "GET /api/deciders": [subject.get("/api/deciders")],
            "GET /api/decisions": [subject.get("/api/decisions", params={"decider": decider, "id": decision})],
            "POST /api/decisions": [subject.post("/api/decisions", json={"decider": decider, "decisions": []})],
            "GET /api/decisions/{decider}/{decision_id}": [subject.get(f"/api/decisions/{decider}/{decision}")],
            "POST /api/actuals": [subject.post("/api/actuals", json={"decider": decider, "actuals": []})],
            "POST /api/conversations": [
                subject.post("/api/conversations", json=body) for body in (about, {"conversation": conversation})
            ],
            "GET /api/conversations/{conversation}": [subject.get(f"/api/conversations/{conversation}")],
            "POST /api/chat": [
                subject.post("/api/chat", json={"text": "why", **body})
                for body in (about, {"conversation": conversation})
            ],
            "POST /api/links": [subject.post("/api/links", json=about)],
            "DELETE /api/links/{decider}/{decision_id}": [subject.delete(f"/api/links/{decider}/{decision}")],
            "GET /api/reviews": [subject.get("/api/reviews", params={"state": one}) for one in ("open", "closed")],
            "GET /api/reviews/{number}": [subject.get(f"/api/reviews/{review}")],
            "POST /api/reviews/{number}/close": [
                subject.post(f"/api/reviews/{review}/close", json={"outcome": "stands"})
            ],
        }

    real, unknown = calls(foreign, conversation, review), calls("4242", "f" * 32, 424242)
    paths = subject.get("/openapi.json").json()["paths"]
    assert set(real) == {f"{verb.upper()} {path}" for path in paths if path.startswith("/api") for verb in paths[path]}
    for route, responses in real.items():
        assert [(one.status_code, one.text) for one in responses] == [
            (one.status_code, one.text) for one in unknown[route]
        ]
        assert not any("Zanzibar" in one.text or conversation in one.text for one in responses), route
    assert [one["name"] for one in real["GET /api/deciders"][0].json()] == [own[0]]


def test_a_subject_does_not_see_what_staff_said_of_their_decision(server, new_applicant):
    decider, decision = new_applicant(server.home)
    staff, subject = server.key("staff"), server.subject(decider, decision)
    said = staff.post(
        "/api/chat", json={"text": f"I want to appeal. {SECRET}", "decider": decider, "decision": decision}
    )
    staff.post("/api/chat", json={"text": "yes", "conversation": said.json()["conversation"]})
    (review,) = subject.get("/api/reviews").json()
    assert "Zanzibar" in staff.get(f"/api/reviews/{review['id']}").text
    assert "Zanzibar" not in subject.get(f"/api/reviews/{review['id']}").text + str(review)
    assert subject.get(f"/api/conversations/{said.json()['conversation']}").status_code == 404


@pytest.mark.parametrize(
    "text", ["did the referrer matter", "what if the referrer were different", "how far can the referrer change"]
)
def test_a_subject_is_not_shown_a_category_that_only_one_other_person_has(server, text):
    question = {"text": text, "decider": "gate", "decision": "V1"}
    assert "a private name" in server.key("staff").post("/api/chat", json=question).text
    assert "a private name" not in server.subject("gate", "V1").post("/api/chat", json=question).text


def test_a_subject_gets_only_large_and_rough_totals_of_other_peoples_cases(server):
    subject, staff = server.subject("demo-loans", "1042"), server.key("staff")

    def facts(client, text):
        return client.post("/api/chat", json={"text": text, "decider": "demo-loans", "decision": "1042"}).json()[
            "facts"
        ]

    similar = facts(subject, "show me similar cases")
    assert (similar["count"], [similar[key] for key in ("same", "other", "typical", "atypical")]) == (50, [None] * 4)
    assert facts(staff, "show me similar cases")["other"]["outcome"] == "yes"
    few = "describe the training data for people with more than 3 late payments"
    assert 0 < facts(staff, few)["count"] < 20
    assert "count" not in facts(subject, few)
    many = "describe the training data for people with income over 100,000"
    assert facts(subject, many)["count"] == round(facts(staff, many)["count"], -1)
    assert facts(subject, "has the data drifted?")["recent"] is None


def test_an_operator_who_objects_in_a_subjects_place_is_not_taken_for_them(server, new_applicant):
    log, about = server.home.log, new_applicant(server.home)
    decision = server.home.decision(*about)
    _, turn = log.conversations.ask(decision.subject_scope, None, SECRET)
    log.reviews.object(log.conversations.waiting(turn), decision, {})
    assert [one["objections"] for one in server.subject(*about).get("/api/reviews").json()] == [[]]


def test_a_subjects_figures_have_three_decimals_when_said_repeated_and_read_back(server, new_applicant):
    subject = server.subject(*new_applicant(server.home))
    greeting = subject.post("/api/conversations", json={})
    said, about = [greeting], {"conversation": greeting.json()["conversation"]}
    for text in ("why", "did my income matter", "how does income affect results in general", "how close was it"):
        first, again = (subject.post("/api/chat", json={"text": text, "request": text, **about}) for _ in range(2))
        assert first.json() == again.json()
        said.append(first)
    transcript = subject.get(f"/api/conversations/{about['conversation']}")
    assert [{**one["answer"], **about} for one in transcript.json()] == [one.json() for one in said]
    assert said[2].json()["chart"]["type"] == said[3].json()["chart"]["type"] == "curve"
    numbers = []
    json.loads(transcript.text, parse_float=numbers.append)
    assert len(numbers) > 100
    assert [one for one in map(float, numbers) if one != round(one, 3)] == []


def test_a_subject_reads_their_logged_scores_to_three_decimals(server):
    def scores(client):
        listed = client.get("/api/decisions", params={"decider": "exam", "id": "low"}).json()["decisions"]
        return [one["scores"]["1"] for one in (*listed, client.get("/api/decisions/exam/low").json())]

    # The log-odds are −2.
    assert scores(server.subject("exam", "low")) == [0.119] * 2
    assert scores(server.key("staff")) == pytest.approx([0.1192029] * 2, abs=1e-7)
