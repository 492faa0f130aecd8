import io
import json
from datetime import date, datetime

import pandas as pd
import pytest
from examples import EXAM, add, exam_model
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from actions.versions.decider import unpack
from db import OPERATOR
from whybot.errors import WhybotError
from whybot.files import cells, reference
from whybot.files.dates import Dates
from whybot.files.formats import source
from whybot.files.numbers import Numbers
from whybot.files.table import read_table
from whybot.ingest.table_import import import_table
from whybot.onboarding.starter import starter_spec

CLEAN = "decision_id,maths,essay,shoe_size,decided_at,decided_by\n007,2.5,4,40,2026-05-13,Zoë\n"
HEADER = CLEAN.split()[0].split(",")
ROW = ["007", 2.5, 4, 40, date(2026, 5, 13), "Zoë"]


@pytest.fixture(scope="module")
def exam_backup(tmp_path_factory, new_home):
    home, folder = new_home(), tmp_path_factory.mktemp("exam")
    add(home, folder, "exam", exam_model(), EXAM)
    home.log.storage.back_up(folder / "backup.db")
    home.log.close()
    return folder / "backup.db"


@pytest.fixture
def import_(empty_home, exam_backup, tmp_path):
    empty_home.log.storage.restore(exam_backup)

    def run(content, suffix="csv"):
        (tmp_path / f"log.{suffix}").write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_table(empty_home, "exam", tmp_path / f"log.{suffix}")

    return run


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(source, "rows_at_once", lambda width: 2)


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def parquet(*rows):
    return pd.DataFrame(rows, columns=HEADER).to_parquet()


AS_OBJECT = dict(zip(HEADER, ROW, strict=True)) | {"decided_at": "2026-05-13"}
AS_IN_THE_API = {"inputs": {"maths": 2.5, "essay": 4, "shoe_size": 40}, "decision_id": "007"}
SAVED = {
    "clean": (CLEAN, "csv"),
    "bom": (CLEAN.encode("utf-8-sig"), "csv"),
    "utf-16": (CLEAN.encode("utf-16"), "txt"),
    "windows": (CLEAN.encode("cp1252"), "csv"),
    "empty-rows": (CLEAN.replace("\n", "\r\n,,,,,\r\n\r\n"), "csv"),
    "tabs": (CLEAN.replace(",", "\t"), "tsv"),
    "continental": (CLEAN.replace(",", ";").replace("2.5", "2,5").replace("2026-05-13", "13.05.2026 09:30"), "csv"),
    "titled": (
        "Decisions, spring\n\n" + CLEAN.replace("shoe_size", " Shoe Size").replace("2026-05-13", "13 May 2026"),
        "csv",
    ),
    "excel": (
        workbook(notes=[["by the office"]], log=[[None, "Spring"], [], [None, *HEADER], [], [None, *ROW]]),
        "xlsx",
    ),
    "parquet": (parquet(ROW), "parquet"),
    "json-lines": ("\n" + json.dumps(AS_OBJECT), "jsonl"),
    "api-lines": (
        json.dumps(AS_IN_THE_API | {"decided_at": "5/13/2026", "Decided By": "Zoë"}).encode("utf-16"),
        "jsonl",
    ),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
@pytest.mark.any_database
def test_a_table_as_people_save_it_gives_the_same_decision(import_, empty_home, saved):
    assert import_(*saved).added == 1
    decision = empty_home.decision("exam", "007")
    assert decision.inputs == {"maths": 2.5, "essay": 4, "shoe_size": 40}
    assert (decision.decided_at.date().isoformat(), decision.decided_by) == ("2026-05-13", "Zoë")


BAD_ROWS = {
    "8,two,4,40,,": "line 5, column maths: expected a number, got 'two'",
    "8,inf,4,40,,": "line 5, column maths: expected a number, got 'inf'",
    "8,2,4,40,2026-13-45,": "line 5, column decided_at: '2026-13-45' is not a date",
    "8,2,4,40,0026-01-01,": "line 5, column decided_at: expected a date from 1900",
    "8,2,4,40,1 May 2026 10:00 CST,": "is not a date",
    "8,2,4,40,01/02/2026,": "may be day first or month first",
    "8,2,4,40,May,": "'May' is not a date",
    "8,2,4": "line 5: expected 6 cells",
    '8,2,4,40,,"open': "line 5: .* check the quotation marks",
    "8,,4,40,,": "line 5, column maths: the model cannot take a gap here",
    "a,9,4,40,,": "line 5: decision 'a' is already logged, and differs in inputs",
    "8\t9,2,4,40,,": "line 5, column decision_id: expected text on one line",
}


def test_a_bad_row_is_named_and_nothing_is_logged(import_, empty_home, small_chunks):
    for row, message in BAD_ROWS.items():
        with pytest.raises(WhybotError, match=message):
            import_(f"{CLEAN}a,1,1,40,,\nb,1,1,40,,\n{row}\n")
    assert empty_home.log.decisions.latest(OPERATOR, None, 1) == []
    assert import_(CLEAN.replace("007", "")).first_id == "1"


def test_a_bad_file_of_another_format_is_named(import_):
    for content, suffix, message in [
        (workbook(log=[["Spring"], [], HEADER, ROW, ["8", "#DIV/0!", 1, 1]]), "xlsx", "row 5, column maths: .*#DIV/0!"),
        (workbook(May=[HEADER, ROW], June=[HEADER, ROW]), "xlsx", "any of the sheets May, June"),
        (CLEAN, "xlsx", "cannot be read as a workbook"),
        (parquet(ROW, ["8", float("inf"), 1, 1, None, None]), "parquet", "row 2, column maths"),
        (CLEAN, "parquet", "cannot be read as Parquet"),
        (parquet(ROW), "csv", "expected a table in CSV|one encoding"),
        (json.dumps([AS_OBJECT]), "json", "line 1: expected one JSON object on each line"),
        (json.dumps(AS_OBJECT) + "\n" + json.dumps(AS_OBJECT | {"essay": [1]}), "jsonl", "line 2, column essay"),
        ("[" * 100_000, "jsonl", "line 1: .*recursion limit"),
    ]:
        with pytest.raises(WhybotError, match=message):
            import_(content, suffix)


def test_importing_again_adds_nothing_and_strange_columns_are_reported(import_):
    import_(CLEAN)
    again = import_(CLEAN.replace("decided_by", "decided_by,customer").replace("Zoë", "Zoë,c-1"))
    assert (again.added, again.ignored, import_(parquet(ROW), "parquet").added) == (0, ["customer"], 0)


def test_a_row_without_an_id_never_takes_that_of_a_later_row(import_, empty_home, small_chunks):
    import_("decision_id,maths,essay,shoe_size\n,1,1,40\n,2,1,40\n1,3,1,40\n")
    assert [empty_home.decision("exam", one).inputs["maths"] for one in "123"] == [3, 1, 2]


def test_a_subjects_id_survives_pandas_and_a_placeholder_is_nobodys(import_, empty_home, small_chunks):
    import_("decision_id,subject_id,maths,essay,shoe_size\na,7.0,1,1,40\nb,,1,1,40\n")
    import_("decision_id,subject_id,maths,essay,shoe_size\nc,7,1,1,40\nd,Unknown,1,1,40\n")
    import_("decision_id,subject_id,maths,essay,shoe_size\ne,7.0,1,1,40\nf,8.0,1,1,40\ng,7.1,1,1,40\n")
    assert [empty_home.decision("exam", one).subject_id for one in "abcde"] == ["7", None, "7", None, "7.0"]


def test_an_id_that_a_tool_damaged_never_joins_two_people(import_, empty_home):
    import_("decision_id,subject_id,maths,essay,shoe_size\na,7.0,1,1,40\nb,-1.0,1,1,40\nc,\\N,1,1,40\n")
    import_("decision_id,subject_id,maths,essay,shoe_size\nd,#REF!,1,1,40\n")
    assert [empty_home.decision("exam", one).subject_id for one in "abcd"] == ["7", None, None, None]
    for column, cell, message in (("subject_id", "1.23457E+11", "was rounded"), ("amends", "a", "whybot amend")):
        with pytest.raises(WhybotError, match=f"line 2, column {column}: .*{message}"):
            import_(f"{column},maths,essay,shoe_size\n{cell},1,1,40\n")


def test_ids_come_whole_from_parquet(import_, empty_home):
    table = pd.DataFrame({"subject_id": [12345678901, None], "maths": 1, "essay": 1, "shoe_size": 40, "goal": b"fit"})
    import_(table.set_index(pd.RangeIndex(5001, 5003, name="decision_id")).to_parquet(), "parquet")
    assert [(one.subject_id, one.goal) for one in (empty_home.decision("exam", id_) for id_ in ("5001", "5002"))] == [
        ("12345678901", "fit"),
        (None, "fit"),
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1. 2. 2026", "2026-02-01T00:00:00"),
        ("Sun 01/02/2026", "2026-02-01T00:00:00"),
        ("10:30 01/02/2026", "2026-02-01T10:30:00"),
        ("2026. 2. 1.", "2026-02-01T00:00:00"),
        ("2026/02/01 10:30", "2026-02-01T10:30:00"),
        ("Feb 1 26 10:30", "2026-02-01T10:30:00"),
        ("Tue May 12 2026 23:30:00 GMT+0200", "2026-05-12T23:30:00+02:00"),
        ("2026-05-12 23:30 UTC-5", "2026-05-12T23:30:00-05:00"),
    ],
)
def test_other_spellings_of_a_date_in_a_file_that_puts_the_day_first(tmp_path, written, meant):
    table = table_of(tmp_path, f"a,b\n{written},1\n25/12/2026,1\n")
    assert Dates(table, "a").read(next(table.chunks()))[0].isoformat() == meant


def table_of(folder, content, name="t.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(folder / name, ["a", "b"])


def numbers(table):
    reader = Numbers(table, ["a", "b"])
    return [value for chunk in table.chunks() for value in reader.read(chunk, "a").to_pylist()]


@pytest.mark.parametrize("name", ["客咖喘甫", "Жанна", "Zoë ✅"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    assert next(table_of(tmp_path, f"a,b\n{name},1\n").chunks()).columns["a"].to_pylist() == [name]


def test_a_windows_letter_far_down_a_file_is_read(tmp_path):
    *_, last = table_of(tmp_path, ("a,b\n" + "plain,1\n" * 200_000 + "Zoë,1\n").encode("cp1252")).chunks()
    assert last.columns["a"][-1].as_py() == "Zoë"


def test_the_rest_of_a_file_settles_its_decimal_mark(tmp_path, small_chunks):
    assert numbers(table_of(tmp_path, "a;b\n1.250;1\n2;2\n3;0,5\n")) == [1250, 2, 3]
    assert numbers(table_of(tmp_path, "a;b\n1.250;0.5\n")) == [1.25]
    assert numbers(table_of(tmp_path, 'a,b\n"$1,250",N/A\n −3 ,\n-,1\n')) == [1250, -3, None]
    for text in ("a;b\n1.250;5\n", "a;b\n1.250;1\n0.5;1\n0,5;1\n"):
        with pytest.raises(WhybotError, match=r"line 2, column a: '1\.250' may be thousands or decimals"):
            numbers(table_of(tmp_path, text))


def test_a_number_that_a_file_stores_as_one_is_never_taken_for_thousands(tmp_path):
    assert numbers(table_of(tmp_path, workbook(log=[["a", "b"], [1.125, 1], ["0,5", 1]]), "t.xlsx")) == [1.125, 0.5]
    assert numbers(table_of(tmp_path, pd.DataFrame({"a": [1.125], "b": ["0,5"]}).to_parquet(), "t.parquet")) == [1.125]


def test_the_rest_of_a_file_settles_the_order_of_its_dates(tmp_path, small_chunks):
    table = table_of(tmp_path, "a,b\n01/02/2026 10:00,1\n,1\n25/12/2026,1\n")
    dates = Dates(table, "a")
    read = [moment for chunk in table.chunks() for moment in dates.read(chunk)]
    assert read == [datetime(2026, 2, 1, 10), None, datetime(2026, 12, 25)]


def test_a_level_that_the_model_knows_is_never_a_gap(tmp_path):
    (chunk,) = table_of(tmp_path, "a,b\nNA,NA\nNone,None\n007,7.0\n,007\n").chunks()
    assert cells.categories(chunk, "a", ["NA", "None", "007"]) == ["NA", "None", "007", None]
    assert cells.categories(chunk, "b", [7]) == [None, None, 7, 7]


def test_init_writes_the_same_spec_from_any_format(plain_home, tmp_path):
    add(plain_home, tmp_path, "exam", exam_model(), table := EXAM.assign(maths=EXAM["maths"] / 8))
    table.to_excel(tmp_path / "exam.xlsx", index=False)
    table.sample(frac=1, random_state=0).to_parquet(tmp_path / "exam.parquet")
    table.to_json(tmp_path / "exam.jsonl", orient="records", lines=True)
    specs = {
        starter_spec(str(tmp_path / "exam.joblib"), tmp_path / name, "exam", None, tmp_path / "new.yaml").replace(
            name, ""
        )
        for name in ("exam.csv", "exam.xlsx", "exam.parquet", "exam.jsonl")
    }
    assert len(specs) == 1


def test_a_long_reference_table_is_sampled_from_end_to_end(plain_home, tmp_path, monkeypatch, small_chunks):
    monkeypatch.setattr(reference, "MOST_CELLS", 300)
    version = add(plain_home, tmp_path, "exam", exam_model(), EXAM)
    kept = unpack(plain_home.log.versions.blob(version.data_digest))
    assert (len(kept), kept["maths"].nunique(), len(kept.merge(EXAM))) == (100, 11, 100)


def test_too_many_features_are_refused_before_the_rows_are_read(tmp_path):
    (tmp_path / "model.py").write_text("def predict(table): return table.sum(axis=1)")
    (tmp_path / "wide.csv").write_text(",".join(f"x{n}" for n in range(2001)) + '\n"')
    with pytest.raises(WhybotError, match="2,000 features at most, and this has 2,001"):
        starter_spec(str(tmp_path / "model.py"), tmp_path / "wide.csv", "wide", None, tmp_path / "wide.yaml")


CELLS = st.text("0123456789.,-+eE/: $%−NAT\"'\0\n", max_size=12) | st.text(max_size=6)


@given(st.lists(CELLS, min_size=1, max_size=4))
def test_no_cell_crashes_a_reader(tmp_path_factory, written):
    content = pd.DataFrame({"a": written, "b": 1}).to_csv(index=False, escapechar="\\")
    readers = (
        numbers,
        lambda t: Dates(t, "a").read(next(t.chunks())),
        lambda t: cells.categories(next(t.chunks()), "a", [7]),
    )
    for read in readers:
        try:
            assert len(read(table_of(tmp_path_factory.getbasetemp(), content))) == len(written)
        except WhybotError as error:
            assert "t.csv" in str(error)  # noqa: PT017


@given(st.lists(st.floats(-1e12, 1e12).map(lambda x: round(x, 2)), min_size=1, max_size=5), st.booleans())
def test_numbers_come_back_from_either_way_of_writing_them(tmp_path_factory, values, is_continental):
    swap = str.maketrans(".,", ",.") if is_continental else {}
    content = "a;b\n" + "".join(f"{f'{value:,.2f}'.translate(swap)};1\n" for value in values)
    assert numbers(table_of(tmp_path_factory.getbasetemp(), content)) == values


@given(st.binary(max_size=60), st.sampled_from(["csv", "jsonl", "xlsx", "parquet"]))
def test_no_bytes_crash_a_reader(tmp_path_factory, content, suffix):
    try:
        assert all(chunk.lines for chunk in table_of(tmp_path_factory.getbasetemp(), content, f"t.{suffix}").chunks())
    except WhybotError as error:
        assert f"t.{suffix}" in str(error)  # noqa: PT017
