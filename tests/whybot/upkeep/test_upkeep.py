import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from examples import EXAM, add, exam_model, log, marks

from actions.phrasing.phraser import Phraser, TemplateFileError
from db import OPERATOR, Search
from whybot.errors import WhybotError
from whybot.rasa.own_examples import own_examples

JARGON = "gimme the ol' razzle dazzle"


@pytest.fixture
def exam_home(empty_home, tmp_path):
    log(empty_home, add(empty_home, tmp_path, "exam", exam_model(), EXAM), marks("low", 2, 4))
    return empty_home


def say(client, text, conversation=None):
    return client.post("/api/chat", json={"text": text, "conversation": conversation}).json()


@pytest.mark.any_database
def test_an_operator_sees_what_was_missed_teaches_it_and_rewords_an_answer(exam_home, start_server, cli):
    with start_server(exam_home) as server:
        token = server.token("exam", "low")
        subject = server.client(token)
        assert say(subject, JARGON)["kind"] != "confidence"
        for text in ("did my star sign matter", "Did my star sign matter", "why", "I want to appeal \x1b[31mnow"):
            say(subject, text)
        conversation = say(subject, "what if my maths was 3")["conversation"]
    unclear = cli(exam_home, "unclear").stdout.splitlines()
    assert unclear[0].split(maxsplit=2) == ["2", "factor", "did my star sign matter"]
    assert not any(line.endswith(" why") for line in unclear)
    assert cli(exam_home, "reviews").stdout.endswith("exam low\n       subject: I want to appeal [31mnow\n")
    assert "needs a note" in cli(exam_home, "close", 1, "changed", check=False).stderr
    cli(exam_home, "close", 1, "stands")
    assert cli(exam_home, "reviews").stdout == ""

    exam_home.examples.write_text(f"confidence:\n  - {JARGON}\n")
    copy = exam_home.folder / "templates/goal.j2"
    assert cli(exam_home, "template", "goal").stdout.strip() == str(copy)
    copy.write_text(copy.read_text().replace("No goal is recorded", "We set no goal"))
    copy.with_name("motive.j2").write_text("{{ f.no_such_fact }}")
    with start_server(exam_home) as server:
        subject = server.client(token)
        assert say(subject, "and 4?", conversation)["facts"]["changes"] == {"maths": 4}
        assert say(subject, JARGON)["kind"] == "confidence"
        assert say(subject, "what was the goal")["text"].startswith("We set no goal")
        assert say(subject, "why does that goal matter")["text"].startswith("No wider goal is recorded")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wy: [a]", "line 1: wy: expected a kind of question"),
        ("why:\n  - a [b](colour)", "line 2: why.0: expected plain text"),
        ("why: a", "expected a list"),
    ],
)
def test_a_wrong_example_is_named(tmp_path, text, message):
    (tmp_path / "examples.yaml").write_text(text)
    with pytest.raises(WhybotError, match=message):
        own_examples(tmp_path / "examples.yaml")


def test_a_template_that_does_not_parse_is_named_at_the_start(tmp_path):
    (tmp_path / "why.j2").write_text("fine\n{% if %}")
    with pytest.raises(TemplateFileError, match=r"why\.j2, line 2"):
        Phraser(tmp_path)


def test_a_backup_taken_under_ingest_restores_whole(server, cli, empty_home, tmp_path):
    ingest, is_done, acknowledged = server.key("ingest"), threading.Event(), []

    def keep_logging():
        while not is_done.is_set():
            batch = [marks(f"b{len(acknowledged) + n}", 1, 1) for n in range(10)]
            reply = ingest.post("/api/decisions", json={"decider": "exam", "decisions": batch})
            acknowledged.extend(reply.json()["decision_ids"])
            is_done.wait(0.02)

    with ThreadPoolExecutor(1) as pool:
        logging = pool.submit(keep_logging)
        while not acknowledged and not logging.done():
            is_done.wait(0.01)
        before, copy = len(acknowledged), tmp_path / "copy.db"
        try:
            cli(server.home, "backup", copy)
        finally:
            is_done.set()
    cli(empty_home, "restore", copy)
    assert "not empty" in cli(empty_home, "restore", copy, check=False).stderr
    restored = empty_home.log.decisions.search(OPERATOR, "exam", Search(any_id="b"), 0, 100_000).page
    ids = [one.decision_id for one in reversed(restored) if one.decision_id in acknowledged]
    assert (ids == acknowledged[: len(ids)], len(ids) >= before > 0, len(ids) % 10) == (True, True, 0)
    decision = empty_home.decision("exam", "low")
    assert empty_home.deciders.survey(decision).result.outcome == decision.outcome
    assert copy.stat().st_mode & 0o077 == 0
    assert "never replaces a file" in cli(server.home, "backup", copy, check=False).stderr
