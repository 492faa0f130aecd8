"""Whether a regressor's decision is a figure that somebody stated, which is the subject's own, or a model's output."""

import math

from actions.explaining.case import Case, Setting
from db import Decision, NotFoundError


def states_its_figure(setting: Setting, decision: Decision) -> bool:
    figure = decision.estimate
    if figure is None or decision.outcome is not None or decision.computed:
        return False
    # A caller may also pass on the model's output as it came, and format 0001 does not say who gave a figure.
    is_written = decision.computed is False and figure == round(figure, 2)
    is_output = math.isclose(figure, decision.scores.get("estimate", math.nan), rel_tol=1e-6)
    case = Case(setting.turn, setting.log, setting.deciders, decision.version_id, decision)
    return is_written or not is_output or case.names_a_person


def is_stated(setting: Setting, decision_id: str) -> bool:
    if isinstance(setting, Case) and setting.decision.decision_id == decision_id:
        return states_its_figure(setting, setting.decision)
    try:
        decision = setting.log.decisions.get(setting.scope, setting.version.decider, decision_id)
    except NotFoundError:
        # A stored answer can tell of a decision that has since been erased.
        return False
    return states_its_figure(setting, decision)
