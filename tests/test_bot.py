"""What has to run in Rasa's environment: the assistant's unit tests and Rasa's test stories. And the training text."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

from uv import find_uv_bin

from bot.training import check, corpus
from bot.training.filling import Filler
from whybot.rasa.cache import cached

TESTS = Path(__file__).parent
# The last pytest that accepts the old `packaging` on which Rasa depends.
PYTEST = ["pytest==8.3.5", "packaging==20.9"]


def in_rasa(assistant, *arguments):
    return subprocess.run(
        assistant.command(*map(str, arguments)),
        cwd=assistant.folder,
        env=assistant.variables(),
        capture_output=True,
        text=True,
    )


def failed_stories(assistant, stories, out):
    """`rasa test` exits with 0 whatever happens, so its report is what counts."""
    done = in_rasa(
        assistant,
        "-m",
        "rasa",
        "test",
        "core",
        "--e2e",
        "--no-plot",
        "-m",
        assistant.model,
        "-s",
        stories,
        "--out",
        out,
    )
    assert (out / "story_report.json").exists(), done.stdout + done.stderr
    tally = json.loads((out / "story_report.json").read_text())["conversation_accuracy"]
    assert tally["total"] == stories.read_text().count("- story:")
    return (out / "failed_test_stories.yml").read_text() if tally["correct"] < tally["total"] else None


def test_rasas_test_stories_pass(assistant, tmp_path):
    assert failed_stories(assistant, Path(shutil.copy(TESTS / "test_stories.yml", tmp_path)), tmp_path / "out") is None


def test_a_story_that_goes_wrong_is_noticed(assistant, tmp_path):
    wrong = tmp_path / "test_stories.yml"
    wrong.write_text((TESTS / "test_stories.yml").read_text().replace("action_timing", "action_goal"))
    assert "predicted: action_timing" in failed_stories(assistant, wrong, tmp_path / "out")


def test_the_assistants_unit_tests_pass(assistant):
    def install(folder):
        command = [
            find_uv_bin(),
            "pip",
            "install",
            "--quiet",
            "--python",
            assistant.python,
            "--target",
            folder,
            *PYTEST,
        ]
        subprocess.run(command, check=True)

    # Kept beside Rasa's environment and not in it, so that the tests run on just what users get.
    tools = cached("pytest-8.3.5", install, intact="pytest")
    run = f"import sys; sys.path.append({str(tools)!r}); import pytest; sys.exit(pytest.main(sys.argv[1:]))"
    folder = TESTS / "bot"
    done = in_rasa(
        assistant, "-c", run, "-q", "--noconftest", "-p", "no:cacheprovider", "-c", folder / "pytest.ini", folder
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_line_of_the_training_text_is_well_formed():
    assert list(map(str, corpus.load().problems)) == []


def test_a_bad_line_is_named_and_left_out_and_a_good_one_is_filled(tmp_path):
    decider = "- {case: a, person: b, people: c, result: d, features: {x: {type: is, said: x, state: a smoker}}}"
    lines = ["# what_if", "{NOPE}", "[a](colour)", "<if [a](to)", "if [{a.state}](is:a) ||why one|| and <so [b](name)>"]
    for name, text in {"deciders/all.yaml": decider, "frames/all.txt": "\n".join(lines)}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    read = corpus.load(tmp_path)
    assert [(one.number, one.message) for one in read.problems] == [
        (2, "unknown slot {NOPE}"),
        (3, "unknown role 'colour'"),
        (4, "a closing > is missing"),
    ]
    (line,) = read.lines
    pieces = Filler(read, read.deciders[0], Random(0)).fill(line.nodes, line.heading)
    assert check.shown(pieces) == "||what_if|| if [a smoker](is:x if) ||why one|| and [b](name so)"
