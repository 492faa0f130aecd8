"""How often a question gets a right kind through the chat API; how Rasa's default pipeline does on the same text."""

import argparse
import json
import math
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import installed
import joblib
import stock_bot
from harness import heading, pipeline, read, row, seconds
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import Ridge

from bot.training import corpus
from whybot import demo
from whybot.home import Home
from whybot.ingest.table_import import import_table
from whybot.onboarding import registry
from whybot.rasa.assistant import Assistant, trained_assistant

HERE = Path(__file__).parent
ROBOT = "def predict(t):\n    return {'wait': 3 - t['distance'], 'move': t['distance'] + t['battery'] / 50 - 2}\n"

# What whybot makes of these intents as a conversation's first message.
KINDS = {"why_again": "why", "mention": "factor", "name_decision": "outcome", "name_value": "what_if"}
KINDS |= {
    "goodbye": "thanks",
    "acknowledge": "thanks",
    "upset": "help",
    "review": "contest",
    "context": "why",
    "nlu_fallback": "clarify",
}
# The questions' labels count where the model goes wrong as part of its performance.
WIDER = {"mistakes": "performance"}

PARSE = """
import asyncio, json, sys
from rasa.core.agent import Agent
agent = Agent.load(sys.argv[1])
texts = json.load(open(sys.argv[2]))
json.dump([asyncio.run(agent.parse_message(text))["intent"]["name"] for text in texts], open(sys.argv[2], "w"))
"""

Question = dict[str, Any]


def lines(path: Path) -> list[Question]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def unseen(questions: list[Question]) -> list[Question]:
    """Those that are not a training example, even with other names and numbers in it."""

    def bare(text: str) -> str:
        return " ".join(re.findall(r"[a-z\0]+", text.lower()))

    examples = [re.sub(r"<[a-z]+ ", "", line.source) for line in corpus.load().lines if "{" not in line.source]
    frames = {bare(re.sub(r"\[[^]]*\]\([^)]+\)", "\0", example)) for example in examples}
    frames = {frame for frame in frames if len(frame.replace("\0", "").split()) >= 3 or "\0" not in frame}
    known = re.compile("|".join(frame.replace("\0", r"\w+(?: \w+){0,2}") for frame in frames))
    return [question for question in questions if not known.fullmatch(bare(question["text"]))]


def add(home: Home, name: str, model: str, extra: str = "") -> None:
    (home.folder / f"{name}.yaml").write_text(f"name: {name}\nmodel: {model}\ndata: {name}.csv\n{extra}")
    registry.add(home.log, home.folder / f"{name}.yaml")
    import_table(home, name, home.folder / f"{name}.csv")


@contextmanager
def serving(served: Path, data: Path | None) -> Iterator[httpx.Client]:
    home = Home(served / "home")
    demo.install(home)
    folder = home.folder
    (folder / "robot.py").write_text(ROBOT)
    (folder / "robot.csv").write_text("distance,battery\n" + "".join(f"{n % 6},{n}\n" for n in range(100)))
    add(home, "robot", "robot.py")
    if data:
        table, survived = read(data, "titanic")
        joblib.dump(pipeline(RandomForestClassifier(random_state=0)).fit(table, survived), folder / "titanic.joblib")
        table.assign(survived=survived).to_csv(folder / "titanic.csv", index=False)
        add(home, "titanic", "titanic.joblib", "target: survived\noutcomes: {yes: {favourable: true}}")
        table, price = read(data, "ames_housing")
        joblib.dump(pipeline(Ridge()).fit(table, price), folder / "houses.joblib")
        table.assign(price=price).to_csv(folder / "houses.csv", index=False)
        add(home, "houses", "houses.joblib", "target: price")
    with installed.serving(served):
        headers = {"Authorization": f"Bearer {home.log.credentials.new_key('staff')}"}
        yield httpx.Client(base_url=home.address, headers=headers, timeout=60, trust_env=False)


def ask(client: httpx.Client, question: Question) -> dict[str, Any]:
    domain = question.get("domain")
    decider, decision = (domain, "1") if domain in ("titanic", "houses", "robot") else (demo.NAME, demo.FEATURED)
    body = {"text": question["text"], "decider": decider, "decision": decision}
    answer: dict[str, Any] = client.post("/api/chat", json=body).raise_for_status().json()
    return answer


def report(system: str, name: str, questions: list[Question], kinds: list[str]) -> None:
    tally = Counter(
        "right" if {kind, WIDER.get(kind)} & set(question["kinds"]) else "asked" if kind == "clarify" else "wrong"
        for question, kind in zip(questions, kinds, strict=True)
    )
    row(
        system,
        name,
        len(questions),
        *(f"{tally[verdict] / len(questions):.1%}" for verdict in ("right", "asked", "wrong")),
    )


def changes_run(answer: dict[str, Any]) -> dict[str, Any]:
    """The new values. `understood` has steps and multiples as they were said, and the facts have what they came to."""
    is_run = any(request.get("changes") for request in answer["understood"])
    return (answer["facts"].get("changes") or {}) if is_run else {}


def is_exact(expected: dict[str, Any], found: dict[str, Any]) -> bool:
    return expected.keys() == found.keys() and all(
        value == found[name] or (not isinstance(value, str) and math.isclose(value, found[name] or 0, rel_tol=1e-4))
        for name, value in expected.items()
    )


def default_pipeline(folder: Path, sets: dict[str, list[Question]]) -> None:
    ours = Assistant(trained_assistant().python, folder)
    stock_bot.write_examples(folder / "nlu.yml")
    (folder / "default.yml").write_text("recipe: default.v1\nassistant_id: default\nlanguage: en\npipeline:\n")

    def rasa(*arguments: str) -> None:
        subprocess.run(ours.command(*arguments), cwd=folder, env=ours.variables(), check=True, capture_output=True)

    their_time = seconds(
        rasa, "-m", "rasa", "train", "nlu", "-c", "default.yml", "-u", "nlu.yml", "--fixed-model-name", "default"
    )
    for name, questions in sets.items():
        (folder / "texts.json").write_text(json.dumps([question["text"] for question in questions]))
        rasa("-c", PARSE, "models/default.tar.gz", "texts.json")
        intents = json.loads((folder / "texts.json").read_text())
        report("Rasa's default", name, questions, [KINDS.get(intent, intent) for intent in intents])
    print(f"\nTraining the default pipeline took {their_time:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=Path, help="real questions: JSON lines with text, kinds and domain")
    parser.add_argument("--data", type=Path, help="a folder with titanic.csv and ames_housing.csv")
    parser.add_argument("--default-pipeline", action="store_true", help="also train Rasa's default, which is slow")
    options = parser.parse_args()
    sets = {"fresh": unseen(lines(HERE / "questions/fresh.jsonl"))}
    sets |= {"real": lines(options.questions)} if options.questions else {}
    what_ifs = [one for one in lines(HERE / "questions/what-ifs.jsonl") if options.data or one["domain"] == "credit"]

    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), options.data) as client:
        read_as = [changes_run(ask(client, one)) for one in what_ifs]
        exact = sum(is_exact(one["changes"], found) for one, found in zip(what_ifs, read_as, strict=True))
        print(f"Of {len(what_ifs)} what-ifs: {exact} exactly right, {read_as.count({})} not run, the rest misread")
        heading("Pipeline", "Questions", "Count", "Right", "Asked back", "Wrong")
        for name, questions in sets.items():
            report("whybot", name, questions, [ask(client, question)["kind"] for question in questions])
    if options.default_pipeline:
        with tempfile.TemporaryDirectory() as folder:
            default_pipeline(Path(folder), sets)


if __name__ == "__main__":
    main()
