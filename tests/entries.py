"""Decisions for the log's own tests, which need no model."""

from db import Entries


def entry(decision_id=None, x=1, outcome="yes", **details):
    return {"decision_id": decision_id, "x": x, "outcome": outcome, **details}


def add(log, version, rows, **options):
    columns = {name: [row.get(name) for row in rows] for name in {name for row in rows for name in row}}
    inputs, scores, ids = {"x": columns.pop("x")}, {"yes": [1.0] * len(rows)}, []
    part = Entries(version_id=version.id, inputs=inputs, scores=scores, details=columns, stated=[True] * len(rows))
    return ids, log.intake.add(version.decider, [part], ids.extend, **options)
