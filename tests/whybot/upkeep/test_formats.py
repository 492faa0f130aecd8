"""A log of each format that was ever released opens whole. `tests/homes/make.py` writes one."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from actions.respond import Responder, Slots
from actions.understanding.memory import Memory
from actions.understanding.parts import Ask, Parts
from db import OPERATOR
from db.dossiers import Selection
from db.tables import FORMAT
from whybot.reports.exporting import export

HOMES = Path(__file__).parents[2] / "homes"
FORMATS = sorted(path.stem for path in HOMES.glob("*.json"))


def test_the_current_format_has_a_home_here():
    assert FORMAT in FORMATS


@pytest.mark.parametrize(
    ("database", "is_backup"), [("sqlite", False), ("sqlite", True), ("postgresql", True)], indirect=["database"]
)
@pytest.mark.parametrize("name", FORMATS)
def test_a_stored_home_opens_whole_and_its_conversation_goes_on(empty_home, name, is_backup):
    held = json.loads((HOMES / f"{name}.json").read_text(encoding="utf-8"))
    file = empty_home.path("backup.db" if is_backup else "whybot.db")
    file.write_bytes(gzip.decompress((HOMES / f"{name}.db.gz").read_bytes()))
    log = empty_home.log
    if is_backup:
        log.storage.restore(file)

    export(empty_home, Selection(OPERATOR, "exam"), exported := io.StringIO(), as_csv=False, compute=False)
    for old, new in zip(held["decisions"], json.loads(exported.getvalue()), strict=True):
        # A later release may add keys, to a decision, its reasons or its reviews.
        for key in ("reasons", "reviews"):
            assert all(was.items() <= now.items() for was, now in zip(old[key], new[key], strict=True))
        assert {key: one for key, one in old.items() if key not in ("reasons", "reviews")}.items() <= new.items()

    scope = log.credentials.scope(held["token"])
    conversation = log.conversations.get(scope, held["conversation"])
    responder, slots = Responder(log, empty_home.deciders, empty_home.phraser, 100), conversation.slots

    def answer(kind, looks_back=True):
        _, turn = log.conversations.ask(scope, conversation, kind)
        parts = Parts(text=kind, asks=[Ask(start=0, end=len(kind), readings=[(kind, 1)])])
        memory = Memory.model_validate({**(slots.get("memory") or {}), "looks_back": looks_back})
        return responder.respond(kind, turn, parts, Slots(slots["decider"], slots["decision"], memory=memory))[0]

    assert answer("outcome", looks_back=False).text.startswith("The dean admitted case 007.")
    assert "let every student thrive" in answer("motive").text
    assert answer("why").facts["reasons"][0]["influence"] == pytest.approx(
        held["decisions"][0]["reasons"][0]["influence"], abs=0.01
    )
    assert "maths" in answer("overall").text.lower()


def test_the_placeholders_and_crowds_of_the_first_format_are_found_on_upgrading(empty_home):
    file = empty_home.path("whybot.db")
    file.write_bytes(gzip.decompress((HOMES / "0001.db.gz").read_bytes()))
    ids = ["zoë", "Not provided", *["0"] * 12, "Not provided", *(f"c{n // 2}" for n in range(20))]
    with closing(sqlite3.connect(file)) as old, old:
        old.executemany(
            "INSERT INTO decisions (decider, decision_id, subject_id, version_id, inputs, scores, logged_at) "
            "SELECT decider, ?, ?, version_id, inputs, scores, logged_at FROM decisions WHERE decision_id = '007'",
            [(f"d{n}", subject_id) for n, subject_id in enumerate(ids)],
        )
    log = empty_home.log
    if empty_home.database_url:
        log.storage.restore(file)
    scopes = [empty_home.decision("exam", f"d{n}").subject_scope for n in (0, 1, 2, 15)]
    assert [len(log.decisions.latest(scope, "exam", 99)) for scope in scopes] == [3, 1, 1, 2]
