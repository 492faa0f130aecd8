"""Rows that are not cases are left out or refused, and cases that only look like them are kept."""

import csv

import numpy as np
import pandas as pd
import pytest
from examples import EXAM, add, exam_model
from openpyxl import Workbook

from actions.versions.decider import unpack
from whybot.errors import WhybotError
from whybot.files.formats import source
from whybot.files.table import read_table
from whybot.ingest.actuals import import_actuals
from whybot.ingest.table_import import import_table

# The incomes come to 186,400 and the ages to 205, and those of the first two to 73,500 and 79.
HEAD = "decision_id,customer,region,income,age"
A, B = "D1,Ann,north,42000,34\nD2,Bo,north,31500,45", "D3,Cy,south,58200,29\nD4,Di,south,27400,58\nD5,Ed,north,27300,39"
ROWS = f"{HEAD}\n{A}\n{B}"
NUMBERS = "income,age\n42000,34\n31500,45\n58200,29\n27400,58\n27300,39"
LEVELS = "\n".join(f"{colour},{size}" for size in "SM" * 4 + "S" for colour in ("red", "blue"))


@pytest.fixture(params=["csv", "xlsx", "in parts"])
def lines(request, tmp_path, monkeypatch):
    """The numbers of the rows that are read."""
    path = tmp_path / ("t.xlsx" if request.param == "xlsx" else "t.csv")
    if request.param == "in parts":
        monkeypatch.setattr(source, "rows_at_once", lambda width: 2)

    def read(text):
        if request.param == "xlsx":
            book = Workbook()
            for row in csv.reader(text.splitlines()):
                book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
            book.save(path)
        else:
            path.write_text(text)
        return [line for chunk in read_table(path, text.splitlines()[0].split(",")).chunks() for line in chunk.lines]

    return read


LEFT_OUT = {
    f"{ROWS}\nTotal,,,186400,205": [7],
    f'{ROWS}\n,,GRAND TOTAL:,"$186,400",': [7],
    f"{ROWS}\nSum,5,5,186400,205\nAverage,,,37280,41": [7, 8],
    f"{ROWS}\n,,,Total,205": [7],
    f"{ROWS}\n,,,186400,41": [7],
    f"{ROWS}\n,,,37280,41": [7],
    f"{NUMBERS}\n186400,205\n37280,41": [7, 8],
    "a,b\n5,0\n9,4\n8,2\n1,1\n5.75,1.75": [6],
    f"{HEAD}\n{A}\n,,north Total,73500,79\n{B}\n,,Subtotal,112900,126\n,,Total,186400,205": [4, 8, 9],
    f"{HEAD}\n{A}\n,,,73500,79\n{B}\n,,,112900,126": [4, 8],
    f"{ROWS}\n* Incomes are before tax,,,,\nSource: the branch,,,,": [7, 8],
    f"{HEAD}\n{A}\n{HEAD.upper()}\n{B}": [4],
    f"{HEAD}\n,,,£,years\n{A}\n{B}": [2],
    f"{HEAD}\n,,,-,-\n{A}\n{B}": [2],
    f"{HEAD}\n(id),(text),-,,\n{A}\n{B}": [2],
    f"{HEAD}\n,,,GBP,count\n{A}\n{B}": [2],
    f"{HEAD}\nUnits,,,1000,\n{A}\n{B}": [2],
    f"colour,size\ncategory,code\n{LEVELS}": [2],
}


def test_rows_that_are_not_cases_are_left_out_and_reported(lines, capsys):
    for text, strays in LEFT_OUT.items():
        assert lines(text) == [n for n in range(2, text.count("\n") + 2) if n not in strays], text
        said = capsys.readouterr().err
        assert all(f" {line}," in said or f" {line}: left out" in said for line in strays), said


REFUSED = {
    f"{ROWS}\nTotal,,,999999,300": 7,
    f"{ROWS}\nD6,Total,south,999999,300": 7,
    f"{ROWS}\nMedian,,,31500,39": 7,
    f"{ROWS}\nMin,,,27300,29\nMax,,,58200,58\nStd dev,,,13143,11": 7,
    f"{HEAD}\n1,2,3,4,5\n{A}\n{B}": 2,
    f"{ROWS}\nConfidential,,,,": 7,
    f"{HEAD}\nD0,Total,north,186400,205\n{A}\n{B}": 2,
    f"{HEAD}\n{A}\ndecision_id,customer,region,age,income\n{B}": 4,
    f"{HEAD}\nReference,Who applied,Where,Yearly pay,At the time\n{A}\n{B}": 2,
    f"colour,size\nof the lid,as sold\n{LEVELS}": 2,
    f"colour,size\n{LEVELS}\nTotal,18": 20,
}


def test_a_row_that_could_be_either_is_refused_with_its_line(lines):
    for text, line in REFUSED.items():
        with pytest.raises(WhybotError, match=f"(line|row) {line}: this looks like"):
            lines(text)


KEPT = [
    f"{ROWS}\nD6,Total,south,30000,40",
    f"{HEAD}\nD0,Total,south,30000,40\n{A}\nD9,Max,,99000,70\n{B}",
    f"{HEAD}\n{A}\nD9,Total Energies,south,999999,99\n{B}",
    f"{ROWS}\nD6,Fay,Average,37000,41\nD7,Gus,Average,,",
    f"{ROWS}\nD6,,,,",
    f"{ROWS}\n,,,30000,40",
    f"colour,size\ngreen,M\n{LEVELS}\nTotal,S",
    "a,b\n0,0\n0,1\n1,0\n1,1",
    "a,b\n1,1\n2,2\n3,3\n2,2",
    "a,b\n10000,100\n20000,200\n30000,300",
    "a,b\n10000,100\n30000,300\n20000,200",
    "0,1\n0,1\n1,0",
]


def test_a_case_that_only_looks_like_one_of_them_is_kept(lines, capsys):
    for text in KEPT:
        assert lines(text) == list(range(2, text.count("\n") + 2)), text
    assert not capsys.readouterr().err


def test_random_tables_lose_no_row_and_their_totals_are_never_read(tmp_path):
    random, path = np.random.default_rng(0), tmp_path / "t.csv"
    for _ in range(40):
        size = random.integers(10, 200)
        table = pd.DataFrame(random.lognormal(3, 1, (size, random.integers(2, 6))).round(random.integers(3)))
        table = table.add_prefix("x").assign(rating=random.choice(["Good", "Average", "Total", None], size))
        for more in ([], [table.sum(numeric_only=True).to_frame().T]):
            pd.concat([table, *more]).to_csv(path, index=False)
            assert sum(len(chunk.lines) for chunk in read_table(path, table.columns).chunks()) == size


def test_reference_data_imports_and_actuals_all_leave_totals_out(plain_home, tmp_path, capsys):
    version = add(plain_home, tmp_path, "exam", exam_model(), pd.concat([EXAM, EXAM.sum().to_frame().T]))
    assert len(unpack(plain_home.log.versions.blob(version.data_digest))) == len(EXAM)
    (path := tmp_path / "t.csv").write_text(
        "decision_id;maths;essay;shoe_size\n1;2,5;4;40\n2;1,25;3;36\nTotal;3,75;7;76"
    )
    assert import_table(plain_home, "exam", path).added == 2
    path.write_text("decision_id,actual\n1,1\n2,1\nTotal,2")
    assert import_actuals(plain_home, "exam", path) == 2
    assert capsys.readouterr().err.count("left out, as totals or averages") == 3
