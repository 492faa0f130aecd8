"""Writes a log in the current format, and what it holds, for later releases to open. Run it once for each format."""

import asyncio
import gzip
import io
import json
import tempfile
from datetime import timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import skl2onnx
from sklearn.linear_model import LogisticRegression

from db import OPERATOR
from db.dossiers import Selection
from db.tables import FORMAT
from whybot import service
from whybot.casework import reviews
from whybot.home import Home
from whybot.ingest.actuals import record_actuals
from whybot.ingest.records import Actual, Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry
from whybot.reports.exporting import export
from whybot.upkeep import stored_reasons

SPEC = """
name: exam
model: exam.onnx
data: exam.csv
target: result
outcomes: {"yes": {label: admitted, favourable: true, serves: fit}, "no": {label: rejected, serves: fit}}
cutoff: {outcome: "yes", at_least: 0.6}
goals: {fit: {text: admit those who can keep up, serves: thrive}, thrive: {text: let every student thrive}}
contexts: {academic: {concepts: {marks: [maths, essay]}}}
"""


async def talk(home, scope):
    async with service.running(home) as chat:
        conversation = None
        for text in ("why", "I want to appeal, my maths was 6", "what was the goal"):
            conversation = (await chat.ask(scope, text, conversation)).conversation
    return conversation


def fill(home, folder):
    table = pd.DataFrame([(m, e) for m in range(11) for e in range(11)], columns=["maths", "essay"])
    marks, result = table.to_numpy(np.float32), np.where(2 * table["maths"] + table["essay"] > 12, "yes", "no")
    # ONNX, as a pickle would not outlive its scikit-learn.
    model = skl2onnx.to_onnx(LogisticRegression(C=0.05).fit(marks, result), marks[:1], target_opset=17)
    (folder / "exam.onnx").write_bytes(model.SerializeToString())
    table.assign(result=result).to_csv(folder / "exam.csv", index=False)
    (folder / "exam.yaml").write_text(SPEC)
    version, _ = registry.add(home.log, folder / "exam.yaml")
    records = [
        Record(
            decision_id="007", subject_id="zoë", inputs={"maths": 2, "essay": 4}, decided_at="2026-05-12T22:00-07:00"
        ),
        Record(decision_id="007-2", amends="007", decision="admitted", decided_by="the dean"),
        Record(inputs={"maths": 9, "essay": 7.5}, goal="fill the last places", trigger="a place came free"),
    ]
    record(home, "exam", records)
    record_actuals(home, version, [Actual(decision_id="1", actual="yes")])
    list(stored_reasons.store_reasons(home, "exam"))
    token = home.log.credentials.new_link(home.decision("exam", "007"), timedelta(days=365 * 500))
    conversation = asyncio.run(talk(home, home.log.credentials.scope(token)))
    reviews.close(home, OPERATOR, 1, "changed", "The dean has admitted you.")
    export(home, Selection(OPERATOR, "exam"), exported := io.StringIO(), as_csv=False, compute=False)
    decisions = [{k: v for k, v in one.items() if k != "explanation"} for one in json.loads(exported.getvalue())]
    return {"token": token, "conversation": conversation, "decisions": decisions}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder, here = Path(name), Path(__file__).parent
        held = fill(home := Home(folder / "home"), folder)
        home.log.storage.back_up(folder / "copy.db")
        (here / f"{FORMAT}.db.gz").write_bytes(gzip.compress((folder / "copy.db").read_bytes(), mtime=0))
        (here / f"{FORMAT}.json").write_text(json.dumps(held, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
