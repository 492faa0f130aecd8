"""What a decision may bring or leave out: its score, its derived features, and for an override the model itself."""

import json
import math
from unittest.mock import Mock

import pytest
from examples import every, log
from pydantic import ValidationError

from ciu_core import ModelError
from whybot import Client
from whybot.casework.amendments import amend
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.ingest.records import Record, RecordError, checked_column
from whybot.ingest.table_import import import_table, warnings
from whybot.onboarding import registry

MODELS = """
def chance(table):
    return table["x"] / 1000

def three(table):
    x = table["x"] / 1000
    return x.to_frame().assign(b=(1 - x) * 0.75, c=(1 - x) * 0.25).to_numpy()

def amount(table):
    return table.iloc[:, 0] * 1.5
"""
XS = every(x=range(0, 1001, 50))
LOANS = every(debt=[1110, 7310, 11170], income=[3000, 9000, 11000], town=["Ayr", "Ely"])
LOANS["ratio"] = (LOANS["debt"] / LOANS["income"]).round(2)
LOANS["load"] = (LOANS["ratio"] * LOANS["debt"] + 1e-9).astype(int)
LOANS["left"] = (LOANS["income"] - LOANS["debt"]).where(LOANS.index > 0)
LOANS["land"] = LOANS["town"].map({"Ayr": "Scotland", "Ely": "England"})
DERIVED = """
features:
  load: {derived: {product: [ratio, debt]}}
  ratio: {derived: {ratio: [debt, income]}}
  left: {derived: {difference: [income, debt]}}
  land: {derived: {lookup: town}}
"""
DECIDERS = {
    "cut": ("chance", XS, "classes: [bad, good]\ncutoff: {outcome: bad, at_least: 0.3}"),
    "two": ("chance", XS, "classes: [bad, good]\noutcomes: {good: {label: approved}}"),
    "liked": ("chance", XS, "classes: [kept, gone]\noutcomes: {kept: {favourable: true}}"),
    "three": ("three", XS, "classes: [a, b, c]"),
    "amount": ("amount", XS, ""),
    "named": ("amount", every(Score=range(0, 1001, 50)), ""),
    "loans": ("amount", LOANS, DERIVED),
}


class Desk:
    def __init__(self, folder):
        self.home, self.folder, self.versions = Home(folder / "home"), folder, {}
        (folder / "models.py").write_text(MODELS)

    def version(self, name):
        if name not in self.versions:
            function, table, spec = DECIDERS[name]
            table.to_csv(self.folder / "data.csv", index=False)
            (self.folder / "spec.yaml").write_text(f"name: {name}\nmodel: models.py:{function}\ndata: data.csv\n{spec}")
            self.versions[name] = registry.add(self.home.log, self.folder / "spec.yaml")[0]
        return self.versions[name]

    def record(self, name, inputs, **details):
        (id_,), _ = log(self.home, self.version(name), {"inputs": inputs, **details})
        return self.home.decision(name, id_)

    def import_(self, name, text, suffix="csv"):
        """The first decision, and what the operator is told."""
        (path := self.folder / f"log.{suffix}").write_text(text)
        imported = import_table(self.home, self.version(name).decider, path)
        return self.home.decision(name, imported.first_id), " ".join(warnings(self.home, name, imported))


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("ingest"))
    yield desk
    desk.home.log.close()


@pytest.mark.parametrize(
    ("name", "x", "score", "scores", "outcome", "standing"),
    [
        ("two", 413, 0.9, [0.1, 0.9], "good", "unreproduced"),
        ("two", 413, 0.43, [0.57, 0.43], "bad", "unreproduced"),
        ("two", 413, 0.41, [0.59, 0.41], "bad", "model"),
        ("two", 413, 0.4, [0.587, 0.413], "bad", "model"),
        ("two", 503, 0.5, [0.497, 0.503], "good", "model"),
        ("two", 700, 1, [0, 1], "good", "unreproduced"),
        ("two", 413, {"bad": 0.2}, [0.2, 0.8], "good", "unreproduced"),
        ("two", 413, {"Approved": 0.41, "bad": 0.59}, [0.59, 0.41], "bad", "model"),
        ("cut", 703, 0.3, [0.297, 0.703], "good", "model"),
        ("cut", 703, 0.31, [0.31, 0.69], "bad", "unreproduced"),
        ("liked", 200, 0.8, [0.8, 0.2], "kept", "model"),
        ("three", 600, {"a": 0.2}, [0.2, 0.6, 0.2], "b", "unreproduced"),
        ("three", 600, {"a": 0.6, "b": 0.3, "c": 0.1}, [0.6, 0.3, 0.1], "a", "model"),
        ("amount", 101, 152, [152], None, "model"),
        ("amount", 101, 170, [170], None, "unreproduced"),
    ],
)
def test_a_reported_score_is_logged_and_decides_unless_it_is_only_rounded(
    desk, name, x, score, scores, outcome, standing
):
    logged = desk.record(name, {"x": x}, score=score)
    assert list(logged.scores.values()) == pytest.approx(scores)
    assert (logged.outcome, desk.home.as_subject(logged).standing, logged.computed) == (outcome, standing, False)


def test_only_an_outcome_with_neither_decision_nor_score_is_computed(desk):
    given = [{"decision_id": "c1"}, {"decision_id": "c2", "decision": "bad", "score": 0.9}]
    given += [{"decision_id": "c3", "score": 0.5}, {"decision_id": "c4", "decision": "bad"}]
    batch = [{"inputs": {"x": 600}, **one} for one in given]
    assert [log(desk.home, desk.version("two"), *batch)[1] for _ in range(2)] == [4, 0]
    logged = [desk.home.decision("two", one["decision_id"]) for one in given]
    assert [(one.outcome, one.computed) for one in logged] == [("good", True), *[("bad", False)] * 3]


@pytest.mark.parametrize(
    ("name", "score", "message"),
    [
        ("two", 41, "a probability from 0 to 1, got 41"),
        ("two", {"good": 0.9, "bad": 0.9}, "these come to 1.8"),
        ("two", {"god": 0.9}, "is it 'good'"),
        ("two", {"good": 0.9, "approved": 0.1}, "named twice"),
        ("three", 0.5, "give them by name: a, b, c"),
        ("two", True, "expected a number"),
        ("two", [0.1, 0.9], "one for each class by name"),
        ("amount", math.inf, "finite"),
    ],
)
def test_a_score_that_cannot_be_right_is_refused(desk, name, score, message):
    with pytest.raises((RecordError, ValidationError), match=message):
        desk.record(name, {"x": 410}, score=score)


def test_import_reads_scores_and_says_which_differ(desk):
    first, said = desk.import_("two", "x,Score\n100,0.9\n413,0.41\n200,\n")
    assert (first.outcome, first.scores["good"]) == ("good", 0.9)
    assert said.startswith("For 1 of the 3 rows, the score differs")
    assert "line 2" in said
    assert desk.import_("three", "x,score_a,score b\n600,0.6,0.3\n")[1] == ""
    line = json.dumps({"inputs": {"x": 600}, "score": {"c": 0.9}})
    assert desk.import_("three", line, "jsonl")[0].outcome == "c"
    for rows in ("100,0.1\n410,41\n", "100,\n410,41\n700,70\n950,95\n"):
        with pytest.raises(WhybotError, match="line 3, column score: expected a probability"):
            desk.import_("two", "x,score\n" + rows)


@pytest.mark.parametrize("cells", [["A", "B"], [720, 640], [88, 12, 71, 35], [0.9, 0.1, 0.7, 0.3] * 6], ids=str)
def test_a_column_that_only_shares_the_name_is_ignored_and_reported(desk, cells):
    rows = "".join(f"{100 + 10 * n},{cell}\n" for n, cell in enumerate(cells))
    first, said = desk.import_("two", "x,score\n" + rows)
    assert (first.outcome, first.scores["good"], first.computed) == ("bad", 0.1, True)
    assert "Ignored these columns: score" in said


def test_a_feature_may_be_named_score(desk):
    first, said = desk.import_("named", "score\n100\n")
    assert (first.inputs, first.estimate, first.computed, said) == ({"Score": 100}, 150, True, "")
    assert desk.import_("named", "score,reported_score\n100,170\n")[0].estimate == 170
    assert desk.import_("named", '{"inputs": {"score": 100}, "score": 170}', "jsonl")[0].estimate == 170


def test_the_client_spools_a_score_only_when_there_is_one(tmp_path, monkeypatch):
    monkeypatch.setattr("whybot.client.recording.Sender", Mock(return_value=(sender := Mock())))
    with Client("http://127.0.0.1", "key", spool=tmp_path) as client:
        for score in (None, XS["x"].to_numpy()[1:2] / 100, XS["x"][:2] / 50):
            client.record("two", {"x": 1}, score=score)
        with pytest.raises(WhybotError, match="for each class by name"):
            client.record("two", {"x": 1}, score=XS["x"].to_numpy())
    spooled = [json.loads(call.args[0])[2] for call in sender.add.call_args_list]
    assert [one.get("score", "absent") for one in spooled] == ["absent", 0.5, {"0": 0, "1": 1}]


def test_derived_features_that_are_left_out_are_worked_out_as_the_data_has_them(desk):
    given = {"debt": 250, "income": 375, "town": "Ely"}
    # 250 / 375 is rounded to 0.67, and 0.67 × 250 = 167.5 is cut to 167.
    whole = given | {"ratio": 0.67, "load": 167, "left": 125, "land": "England"}
    assert desk.record("loans", given).inputs == whole
    assert desk.import_("loans", "debt,income,town\n250,375,Ely\n")[0].inputs == whole
    assert desk.record("loans", given | {"ratio": 2, "left": None}).inputs == whole | {
        "ratio": 2,
        "load": 500,
        "left": None,
    }
    # Of these, only `left` has gaps in the reference data.
    assert desk.import_("loans", "debt,income,town,ratio,left,land\n250,375,Ely,,,\n")[0].inputs == whole | {
        "left": None
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("250,0,Ely", "ratio: .* as income is zero"),
        ("250,,Ely", "ratio: .* as income is a gap"),
        ("250,375,Rye", "land: .* none for the town 'Rye'"),
    ],
)
def test_a_derived_feature_that_cannot_be_worked_out_is_named(desk, row, message):
    with pytest.raises(WhybotError, match=f"line 3, column {message}"):
        desk.import_("loans", f"debt,income,town\n1,2,Ayr\n{row}\n")


def test_an_override_needs_no_model(desk, monkeypatch):
    desk.record("two", {"x": 100}, decision_id="o", subject_id="ann")
    desk.record("amount", {"x": 100}, decision_id="o")
    monkeypatch.setattr(desk.home.deciders, "get", Mock(side_effect=ModelError("it does not load")))
    new, _ = amend(desk.home, "two", "o", {}, "approved", "the dean")
    assert (new.decision, new.subject_id, new.inputs, new.scores["good"]) == ("good", "ann", {"x": 100}, 0.1)
    assert amend(desk.home, "amount", "o", {}, "1,200", "the dean")[0].decision == 1200
    again = desk.record("two", {"x": 100}, amends="o-2", decision="bad", decided_by="the board")
    assert (again.outcome, again.computed) == ("bad", False)
    with pytest.raises(ModelError):
        desk.record("two", {"x": 900}, amends="o", decision="good")


def test_a_placeholder_is_nobodys_id_however_it_is_written():
    nobody = ["Not  Provided", "none given", "n.a.", "N / A", "UNKNOWN_CUSTOMER", "(blank)", "no id", "---", "#DIV/0!"]
    nobody += ["customer unknown", "Guest user", "not-available", "unspecified", "T.B.C.", "-1"]
    somebody = ["0", "1", "Nona", "Noah", "guest-17", "unknown2", "Ana", "李", "user", "#12"]
    expected = [None] * len(nobody) + somebody
    assert [Record(subject_id=one).subject_id for one in nobody + somebody] == expected
    assert checked_column("subject_id", nobody + somebody) == expected
