import pytest
from examples import EXAM, add, exam_model

from db import OPERATOR
from whybot.errors import WhybotError
from whybot.files import cells
from whybot.files.table import read_table
from whybot.importing import import_table

CLEAN = "decision_id,maths,essay,shoe_size,decided_at,decided_by\n007,2.5,4,40,2026-05-13,Zoë\n"


@pytest.fixture
def import_(empty_home, tmp_path):
    add(empty_home, tmp_path, "exam", exam_model(), EXAM)

    def run(content):
        (tmp_path / "log.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_table(empty_home, "exam", tmp_path / "log.csv")

    return run


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace("2.5", "2,5").replace("2026-05-13", "13.05.2026"),
        "Decisions, spring\n\n" + CLEAN.replace("shoe_size", " Shoe Size").replace("2026-05-13", "13 May 2026"),
    ],
    ids=["clean", "bom", "utf-16", "windows", "empty-rows", "tabs", "continental", "titled"],
)
def test_a_table_as_people_save_it_gives_the_same_decision(import_, empty_home, content):
    import_(content)
    decision = empty_home.decision("exam", "007")
    assert decision.inputs == {"maths": 2.5, "essay": 4, "shoe_size": 40}
    assert (decision.decided_at.date().isoformat(), decision.decided_by) == ("2026-05-13", "Zoë")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("8,two,4,40,,", "line 3, column maths: expected a number, got 'two'"),
        ("8,2,4,40,2026-13-45,", "line 3, column decided_at: '2026-13-45' is not a date"),
        ("8,2,4,40,01/02/2026,", "may be day first or month first"),
        ("8,2,4,40,May,", "'May' is not a date"),
        ("8,2,4", "line 3: expected 6 cells"),
        ('8,2,4,40,,"open', "check the quotation marks"),
        ("8,,4,40,,", "line 3: the model raised ValueError: Input X contains NaN"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_logged(import_, empty_home, row, message):
    with pytest.raises(WhybotError, match=message):
        import_(f"{CLEAN}{row}\n")
    assert empty_home.log.decisions.latest(OPERATOR, None, 1) == []


def test_importing_again_adds_nothing_and_strange_columns_are_reported(import_):
    import_(CLEAN)
    again = import_(CLEAN.replace("decided_by", "decided_by,customer").replace("Zoë", "Zoë,c-1"))
    assert (again.added, again.ignored) == (0, ["customer"])


@pytest.mark.parametrize("name", ["客咖喘甫", "Жанна", "Zoë ✅"])
def test_utf_8_is_never_taken_for_another_encoding(import_, empty_home, name):
    import_(CLEAN.replace("Zoë", name))
    assert empty_home.decision("exam", "007").decided_by == name


def test_a_subjects_id_survives_pandas_and_a_placeholder_is_nobodys(import_, empty_home):
    import_("decision_id,subject_id,maths,essay,shoe_size\na,7.0,1,1,40\nb,,1,1,40\n")
    import_("decision_id,subject_id,maths,essay,shoe_size\nc,7,1,1,40\nd,Unknown,1,1,40\n")
    assert [empty_home.decision("exam", one).subject_id for one in "abcd"] == ["7", None, "7", None]


def numbers(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    return cells.numbers(read_table(tmp_path / "t.csv", ["a", "b"]), ["a", "b"])["a"]


def test_the_rest_of_a_file_settles_its_decimal_mark(tmp_path):
    assert numbers(tmp_path, "a;b\n1.250;0,5\n") == [1250]
    assert numbers(tmp_path, "a;b\n1.250;0.5\n") == [1.25]
    assert numbers(tmp_path, 'a,b\n"$1,250",N/A\n') == [1250]
    with pytest.raises(WhybotError, match="may be thousands or decimals"):
        numbers(tmp_path, "a;b\n1.250;5\n")


def test_a_level_that_the_model_knows_is_never_a_gap():
    assert cells.categories(["NA", "None", "007", ""], ["NA", "None", "007"]) == ["NA", "None", "007", None]
    assert cells.categories(["NA", "None", "7.0"], [7]) == [None, None, 7]
