"""What is read back from the log, as the asker may be told it. None of this needs the model."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from actions.disclosure.rounder import DERIVED, Rounder
from actions.disclosure.scores import Scores
from actions.disclosure.stated import states_its_figure
from actions.explaining.case import Case, Setting
from actions.versions.cache import Deciders
from db import Decision, Log, Scope, Turn

DISCLOSED = "disclosed"
"""A stored answer has this key if its facts were rounded when it was made. Those of format 0001 were not."""

# In the facts of format 0001, the objects whose keys are the names of features or outcomes, and not of fields.
_BY_NAME = DERIVED | {"inputs", "before", "changes", "tested", "misstated", "values", "leads", "stand_ins", "unused"}
_BY_NAME |= {"scores", "bands", "precision", "actual", "outcomes", "if_typical", "rationales"}


def logged_decision(decision: Decision, setting: Setting) -> Decision:
    if setting.scope.role == "staff":
        return decision
    scores, estimate = Scores.of(setting.wording), decision.estimate
    if estimate and not states_its_figure(setting, decision):
        estimate = scores.one(estimate)
    return replace(decision, scores=scores.each(decision.scores, decision.outcome), estimate=estimate)


def logged_answer(answer: dict[str, Any], scope: Scope, log: Log, deciders: Deciders) -> dict[str, Any]:
    """The text stays as it was said. A curve keeps only its round points, and loses its picture if it had others."""
    if scope.role == "staff" or answer.get(DISCLOSED) or not scope.decider:
        return answer
    turn = Turn(0, scope, is_first=False)
    setting = Setting(turn, log, deciders, log.versions.newest_ids(scope)[scope.decider])
    if answer["decision"] is not None:
        decision = log.decisions.get(scope, scope.decider, answer["decision"])
        setting = Case(turn, log, deciders, decision.version_id, decision)
    facts, chart = _as_records(answer["facts"]), _as_records(answer.get("chart"))
    rounder = Rounder(facts, setting, has_model=False)
    facts, chart = rounder.shown(facts), rounder.shown(chart)
    is_bare = rounder.lost_points and chart is not None and chart.type == "curve"
    return {**answer, "facts": _as_json(facts), "chart": None if is_bare else _as_json(chart)}


def _as_records(data: Any, field: str = "") -> Any:
    if isinstance(data, list):
        return list(map(_as_records, data))
    if isinstance(data, dict) and field in _BY_NAME:
        return {name: _as_records(one) for name, one in data.items()}
    if isinstance(data, dict):
        return SimpleNamespace(**{name: _as_records(one, name) for name, one in data.items()})
    return data


def _as_json(data: Any) -> Any:
    data = vars(data) if isinstance(data, SimpleNamespace) else data
    if isinstance(data, dict):
        return {name: _as_json(one) for name, one in data.items()}
    return list(map(_as_json, data)) if isinstance(data, list) else data
