def test_a_review_keeps_the_words_the_corrections_and_the_conversation_and_its_outcome_is_told(server, new_applicant):
    subject, staff = server.subject(*new_applicant(server.home)), server.key("staff")
    conversation = subject.post("/api/conversations", json={}).json()["conversation"]

    def say(text):
        return subject.post("/api/chat", json={"text": text, "conversation": conversation}).json()

    assert say("what happened to my review?")["text"].startswith("No review")
    assert say("your data is wrong, my income is 43,500 not 42,000")["facts"]["opened"]
    assert "passed that correction on" in say("and I own my home outright")["text"]
    assert say("what if my income was 90k")["kind"] == "what_if"
    assert "waiting for staff" in say("any news on my appeal?")["text"]

    (number,) = (one["id"] for one in subject.get("/api/reviews").json())
    review = staff.get(f"/api/reviews/{number}").json()
    assert [(one["words"], [c["text"] for c in one["corrections"]]) for one in review["objections"]] == [
        ("your data is wrong, my income is 43,500 not 42,000", ["yearly income to £43,500 (on record: £42,000)"]),
        ("and I own my home outright", ["housing to owned outright (on record: rented)"]),
    ]
    assert len(review["turns"]) == 6

    def close(**closing):
        return staff.post(f"/api/reviews/{number}/close", json=closing).status_code

    assert close(outcome="changed", note=" ") == 422
    assert [close(outcome="changed", note="Approved for **£9,000**.") for _ in range(2)] == [200, 200]
    assert close(outcome="stands") == 409
    for text in ("what happened to my review?", "why was I declined", "what was decided?"):
        assert r"changed the decision. They wrote: “Approved for \*\*£9,000\*\*.”" in say(text)["text"]
    assert say("I want to appeal")["facts"]["opened"]
    assert [len(subject.get(f"/api/reviews?state={state}").json()) for state in ("open", "closed")] == [1, 1]


def test_what_was_confirmed_reaches_staff_in_its_own_words_and_not_before(server, new_applicant):
    subject, conversation = server.subject(*new_applicant(server.home)), None

    def words_after(text):
        nonlocal conversation
        conversation = subject.post("/api/chat", json={"text": text, "conversation": conversation}).json()[
            "conversation"
        ]
        (review,) = subject.get("/api/reviews").json()
        return [one["words"] for one in subject.get(f"/api/reviews/{review['id']}").json()["objections"]]

    assert words_after("I want to appeal") == words_after("I want to withdraw my appeal") == ["I want to appeal"]
    assert words_after("ok") == ["I want to appeal"]
    assert words_after("yes") == ["I want to appeal", "I want to withdraw my appeal"]
    (review,) = subject.get("/api/reviews").json()
    assert (review["is_withdrawn"], [one["withdraws"] for one in review["objections"]]) == (True, [False, True])
    words_after("I want to appeal")
    assert not subject.get("/api/reviews").json()[0]["is_withdrawn"]
