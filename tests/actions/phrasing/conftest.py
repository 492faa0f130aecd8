from dataclasses import replace

import pytest
from examples import EXAM, EXAM_SPEC, add, exam_model, log, marks

from actions.explaining.reasons.stored import ModelFailed
from actions.phrasing.phraser import Phraser
from whybot.home import Home

SPEC = """
features: {essay: {label: "essay *mark*", scale: 10}}
contexts: {academic: {concepts: {marks: [maths, essay]}}, social: {}}
"""


@pytest.fixture(scope="session")
def exams(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exams")
    home = Home(folder / "home")
    version = add(home, folder, "exam", exam_model(), EXAM, EXAM_SPEC % 0.5 + SPEC)
    log(home, version, marks("low", 2, 4), marks("high", 8, 8))
    yield home
    home.log.close()


@pytest.fixture
def rejected(exams):
    return exams.as_subject(exams.decision("exam", "low"))


@pytest.fixture
def admitted(exams):
    return exams.as_subject(exams.decision("exam", "high"))


@pytest.fixture
def render(rejected, tmp_path):
    """What is said by a template of one's own, which has the parts `ask` and `w`."""

    def said(source, case=rejected, *, is_first=False, **options):
        imports = '{% import "parts/ask.j2" as ask with context %}\n{% import "parts/words.j2" as w with context %}\n'
        (tmp_path / "model_failed.j2").write_text(imports + source)
        turn = replace(case.turn, is_first=is_first)
        return Phraser(tmp_path).phrase(ModelFailed(problem="failed"), case, turn, **options)

    return said
