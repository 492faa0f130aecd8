"""Amending, exporting, erasing and expiring what is in the log."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from databases import engine_of, everything_in
from examples import EXAM, add, exam_model, log, marks
from sqlalchemy import update

from db import OPERATOR, Search, Thread
from db.dossiers import Selection
from db.engine import now
from db.tables import turns
from whybot import Client
from whybot.reports.exporting import export
from whybot.upkeep import retention, stored_reasons


def test_an_override_and_a_correction_stand_beside_the_decision(server, cli, tmp_path):
    home = server.home
    with Client(home.address, home.log.credentials.new_key("ingest"), spool=tmp_path) as client:
        client.record("exam", marks("", 2, 4)["inputs"], decision_id="A7", version=1)
        client.record("exam", {"maths": 4}, decision_id="A7b", amends="A7", decided_at="2026-06-03")
    first, corrected = home.decision("exam", "A7"), home.decision("exam", "A7b")
    assert (first.outcome, first.inputs["maths"]) == ("0", 2)
    # By the first version 2 × 4 + 4 passes, and by the newest it would not.
    assert (corrected.outcome, corrected.inputs["essay"], corrected.version_id) == ("1", 4, first.version_id)
    advice, changed = server.talk("exam", "A7", "what would it take", "what changed?")
    assert advice["text"].startswith("The model admitted case A7 on 3 June 2026, after a correction to your")
    assert "So nothing needs to change." in advice["text"]
    assert [one["feature"] for one in changed["facts"]["comparison"]["changes"]] == ["maths"]

    assert (
        "A7-2, which replaces A7b: rejected"
        in cli(home, "amend", "exam", "A7", "--outcome", "rejected", "--by", "the dean").stdout
    )
    (why,) = server.talk("exam", "A7-2", "why")
    assert why["facts"]["standing"] == "overridden"
    found = server.subject("exam", "A7b").get("/api/decisions", params={"decider": "exam"}).json()
    assert [one["decision_id"] for one in found["decisions"]] == ["A7-2", "A7b", "A7"]
    assert [one["replaced_by"] and one["replaced_by"]["label"] for one in found["decisions"]] == [
        None,
        *["rejected"] * 2,
    ]

    old, new = server.subject("exam", "A7"), server.subject("exam", "A7-2")
    greeting = old.post("/api/conversations", json={}).json()
    assert greeting["text"] == new.post("/api/conversations", json={"decision": "A7b"}).json()["text"]
    assert old.get("/api/me").json() == new.get("/api/me").json()
    assert old.get("/api/me").json()["decision"] == greeting["decision"] == "A7-2"
    # A caller that sends the old id with every message does not start afresh each time.
    again = {"conversation": greeting["conversation"], "decision": "A7"}
    asked = [old.post("/api/chat", json=again | {"text": text}).json() for text in ("why was I admitted", "what else")]
    assert [one["decision"] for one in asked] == ["A7b", "A7b"]


def test_a_correction_carries_derived_features_along_and_a_slip_is_refused(copy_home, cli):
    home = copy_home()
    log(home, home.log.versions.find("cards"), {"amends": "C1", "decision_id": "C1b", "inputs": {"income": 80_000}})
    corrected = home.decision("cards", "C1b")
    assert (corrected.inputs["ratio"], corrected.outcome, corrected.subject_id) == (10, "approved", "c")
    assert "is it 'rented'?" in cli(home, "amend", "cards", "C4", "--set", "home=rentd", check=False).stderr


def test_erasing_a_number_leaves_questions_in_which_it_was_a_figure(server):
    home, staff = server.home, server.key("staff")
    log(home, home.log.versions.find("exam"), marks("7", 1, 1))
    log(home, home.log.versions.find("exam"), *(marks(f"after{n}", 1, 1) for n in range(5)))
    asked = [
        ("exam", "how many have maths below 7"),
        ("houses", "list those with rooms above 7"),
        ("exam", "why decision 7"),
    ]
    started = [staff.post("/api/chat", json={"text": text, "decider": name}).json() for name, text in asked]
    home.log.erasure.erase(home.decision("exam", "7"))
    assert [len(staff.get(f"/api/conversations/{one['conversation']}").json()) for one in started] == [1, 1, 0]


def test_an_export_has_the_reasons_and_what_was_said_and_nothing_of_others(server, cli, tmp_path):
    home, trap = server.home, "=HYPERLINK(1);@SUM(2) I want to appeal"
    log(home, home.log.versions.find("exam", 1), marks("E1", 2, 4, subject_id="+e", trigger="-2+3"), marks("E2", 9, 9))
    server.talk("exam", "E1", "why", "I want to appeal", trap)
    server.talk("exam", "E1", "how close was it", "compare it with E2", "in short?", staff=True)
    (one,) = json.loads(cli(home, "export", "exam", "--subject", "+e").stdout)
    assert (one["label"], one["inputs"]["maths"], one["reasons"][0]["feature"]) == ("rejected", 2, "maths")
    assert "Maths, 2 (typical: 5): very important here" in one["explanation"]
    assert [(said["by_subject"], said["question"]) for said in one["said"]] == [
        *((True, text) for text in ("why", "I want to appeal", trap)),
        (False, "how close was it"),
    ]
    assert [bool(said["answer"]) for said in one["said"]] == [True, True, True, False]
    assert (len(one["reviews"]), "E2" in json.dumps(one)) == (1, False)

    cli(home, "export", "exam", "--decision", "E1", "--out", out := tmp_path / "e.csv")
    text = out.read_text(encoding="utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["subject_id"], row["trigger"], row["maths"], "HYPERLINK" in row["said"]) == ("'+e", "'-2+3", "2", True)
    for delimiter in ",;\t":
        cells = [cell.strip(' "') for line in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in line]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
    assert out.stat().st_mode & 0o077 == 0
    assert "never replaces a file" in cli(home, "export", "exam", "--out", out, check=False).stderr


def test_an_export_of_a_period_has_its_first_and_last_day(home):
    def ids(since, before):
        export(
            home, Selection(OPERATOR, "demo-loans", since, before), file := io.StringIO(), as_csv=False, compute=False
        )
        return [(one["decision_id"], one["reasons_are"]) for one in json.loads(file.getvalue())]

    day = home.decision("demo-loans", "1017").decided_at.date()
    assert ids(day, day + timedelta(days=6)) == [("1017", "unavailable"), ("1018", "unavailable")]
    assert ids(day + timedelta(days=1), day + timedelta(days=5)) == []


def test_erasing_leaves_nothing_of_a_subject_and_all_of_the_others(server, cli):
    home, version = server.home, server.home.log.versions.find("exam")
    secrets = ["Qx71", "Qx72", "Qx73", "zanzibar", "quokka", "7.654321"]
    theirs = [marks(id_, 7.654321, 1, subject_id="zanzibar") for id_ in secrets[:2]]
    log(home, version, *theirs, {"amends": "Qx72", "decision_id": "Qx73"}, marks("N1", 3, 3, subject_id="neighbour"))
    server.key("ingest").post(
        "/api/actuals", json={"decider": "exam", "actuals": [{"decision_id": "Qx71", "actual": 1}]}
    )
    list(stored_reasons.store_reasons(home, "exam"))
    link, total = server.subject("exam", "Qx71"), home.log.decisions.search(OPERATOR, "exam", Search(), 0, 0).total
    server.talk("exam", "Qx71", "why", "I want to appeal, for my quokka")
    staff = server.key("staff")

    def say(text, **about):
        return staff.post("/api/chat", json={"text": text, **about}).raise_for_status().json()

    about = {"conversation": say("why", decider="exam", decision="N1")["conversation"]}
    for text in (
        "list the decisions",
        "compare it with Qx72",
        "in short?",
        "wibble zanzibar",
        "why Qx71",
        "what if maths was 3",
    ):
        say(text, **about)
    say("why")
    home.log.threads.put("a thread", Thread(None, "exam", "Qx72"))
    assert all(secret.encode() in everything_in(home) for secret in secrets)

    assert cli(home, "erase", "exam", "--decision", "Qx72", input="n\n", check=False).returncode == 1
    assert "Erased 3 decisions" in cli(home, "erase", "exam", "--subject", "zanzibar", "--yes").stdout
    left = everything_in(home)
    assert [secret for secret in secrets if secret.encode() in left] == []
    assert link.get("/api/me").status_code == 401
    assert [one["question"] for one in staff.get(f"/api/conversations/{about['conversation']}").json()] == ["why"]
    assert say("why N1", **about)["decision"] == "N1"
    assert home.log.decisions.search(OPERATOR, "exam", Search(), 0, 0).total == total - 3


@pytest.fixture
def aged(empty_home, tmp_path):
    def days_ago(days):
        return {"decided_at": datetime.now(UTC) - timedelta(days=days)}

    log(
        empty_home,
        add(empty_home, tmp_path, "exam", exam_model(), EXAM),
        *(marks(name, 1, 1, **days_ago(31)) for name in ("old", "contested", "amended", "long ago", "compared")),
        marks("first", 1, 1, subject_id="s", **days_ago(31)),
        marks("second", 1, 1, subject_id="s", **days_ago(29)),
        marks("undated", 1, 1),
        {"amends": "amended", "decision_id": "amendment", **days_ago(2)},
        {"amends": "long ago", "decision_id": "also long ago", **days_ago(31)},
    )
    return empty_home


def test_retention_removes_what_is_old_and_no_longer_needed(aged):
    conversations = aged.log.conversations
    tokens = {
        id_: aged.log.credentials.new_link(aged.decision("exam", id_), timedelta(1))
        for id_ in ("first", "contested", "undated")
    }
    scopes = {id_: aged.log.credentials.scope(token) for id_, token in tokens.items()}
    said = {
        id_: conversations.ask(scope, None, "hm", focus=aged.decision("exam", id_)) for id_, scope in scopes.items()
    }
    aged.log.reviews.object(conversations.waiting(said["contested"][1]), aged.decision("exam", "contested"), {})
    conversations.answer(*said["contested"], {}, {}, mentioned=[("exam", "compared")])
    with engine_of(aged).connect() as connection:
        connection.execute(update(turns).values(asked_at=now() - timedelta(days=31)))

    assert vars(retention.expire(aged, 30)) == {"decisions": 4, "turns": 2}
    left = {one.decision_id for one in aged.log.decisions.latest(OPERATOR, "exam", 99)}
    assert left == {"contested", "compared", "amended", "amendment", "second", "undated"}
    assert aged.log.credentials.scope(tokens["first"]).decision_id == "second"
    assert [len(conversations.transcript(scopes[id_], said[id_][0])) for id_ in ("contested", "undated")] == [1, 0]
