"""Each command, ingest over HTTP, and the Python API, on one decider."""

import sys
from pathlib import Path
from statistics import median

import generated
import httpx
import joblib
import pandas as pd
from harness import seconds
from installed import Server, run, whybot

from actions.versions.decider import records
from ciu_core import Explainer
from whybot import Client

NAME = "generated"
SCRIPT = f"{{decider: {NAME}, conversations: [{{name: one, decision: D5, turns: [{{ask: why, kind: why}}]}}]}}"

Figures = dict[str, float]


def set_up(folder: Path, features: int, rows: int) -> Figures:
    """From files to a log, in seconds unless it says otherwise."""
    folder.mkdir()
    generated.write_model(folder, features)
    generated.write_decisions(folder / "decisions.csv", features, rows)
    found = {"init": whybot(folder, "init", "model.joblib", "past.csv", "--name", NAME, "--target", "result").seconds}
    found["add"] = whybot(folder, "add", f"{NAME}.yaml").seconds
    # Whole if memory allows, which is how pandas is quickest.
    at_once = 20_000_000 // features
    bare = run(
        folder,
        sys.executable,
        Path(__file__).with_name("bare_import.py"),
        "model.joblib",
        "decisions.csv",
        "bare.db",
        at_once,
    )
    ours = whybot(folder, "import", NAME, "decisions.csv")
    for name in ("bare.db", "decisions.csv"):
        (folder / name).unlink()
    found |= {"import": ours.seconds, "import, over pandas and executemany": ours.seconds / bare.seconds}
    return found | {"import, peak MB": ours.megabytes}


def commands(folder: Path, features: int, rows: int) -> Figures:
    (folder / "script.yaml").write_text(SCRIPT)
    pd.DataFrame({"decision_id": [f"D{n}" for n in range(rows)], "actual": "approved"}).to_csv(
        folder / "real.csv", index=False
    )
    feature = generated.names(1)[0]
    every = {
        "--help": [],
        "key": ["--role", "staff"],
        "link": [NAME, "D5"],
        "keys": [],
        "revoke": [NAME, "D5"],
        "chat": [NAME, "D5"],
        "test": ["script.yaml"],
        "reviews": [],
        "close": [1, "stands"],
        "amend": [NAME, "D5", "--set", f"{feature}=9"],
        "unclear": [],
        "template": ["goal"],
        "slack-manifest": [],
        "audit": [NAME],
        "actuals": [NAME, "real.csv"],
        "export": [NAME, "--decision", "D5"],
        "doctor": [],
        "prepare": [],
        "erase": [NAME, "--decision", "D5", "--yes"],
        "compact": [],
        "backup": ["backup.db"],
    }
    found = {name: whybot(folder, name, *rest, typed="why\n").seconds for name, rest in every.items()}
    (folder / "restored").mkdir()
    found["restore"] = whybot(folder / "restored", "restore", folder / "backup.db").seconds
    # It takes as long for each decision, however many there are.
    (few := folder / "few").mkdir()
    generated.write_decisions(few / "decisions.csv", features, 100)
    whybot(few, "add", folder / f"{NAME}.yaml")
    whybot(few, "import", NAME, "decisions.csv")
    return found | {"reasons, of 100 decisions": whybot(few, "reasons", NAME).seconds}


def from_python(folder: Path, server: Server, features: int) -> Figures:
    """Median milliseconds."""
    rows, key = records(generated.cases(features, 1020, seed=10**9)), server.home.log.credentials.new_key("ingest")
    given = [{"inputs": {name: None if pd.isna(value) else value for name, value in one.items()}} for one in rows]
    with httpx.Client(headers={"Authorization": f"Bearer {key}"}, timeout=60, trust_env=False) as http:

        def post(batch: list[dict[str, object]]) -> None:
            http.post(
                f"{server.home.address}/api/decisions", json={"decider": NAME, "decisions": batch}
            ).raise_for_status()

        found = {"POST one decision": median(seconds(post, [one]) for one in given[:20])}
        found["POST 1,000 decisions"] = median(seconds(post, given[20:]) for _ in range(3))
    with Client(server.home.address, key, spool=folder / "spool") as client:
        found["Client.record"] = median(seconds(client.record, NAME, one) for one in rows[:200])
    model, past = joblib.load(folder / "model.joblib"), pd.read_csv(folder / "past.csv")
    found["Explainer()"] = seconds(Explainer, model, past)
    explainer = Explainer(model, past)
    found["explain, first"] = seconds(explainer.explain, rows[-1])
    found |= {
        name: median(seconds(getattr(explainer, name), one) for one in rows[:10])
        for name in ("explain", "counterfactuals")
    }
    return {f"{name}, ms": 1000 * value for name, value in found.items()}
