"""How far a regressor's estimates are usually out."""

from actions.explaining.case import Setting
from actions.explaining.groups.track_record import unseen
from ciu_core import whole
from db import Search

# Fewer real outcomes than this say little about the next.
FEWEST_CASES = 20


def usual_error(setting: Setting) -> float | None:
    """The mean absolute error, to two digits. None for a classifier, and where there is too little to go by.

    Logged outcomes are preferred to held-out rows, as they show how the model does today.
    """
    if not setting.runs_model or setting.decider.classes:
        return None
    found = [one for one in unseen(setting, Search()) if len(one.real) >= FEWEST_CASES]
    if not found:
        return None
    trial = min(found, key=lambda one: one.source != "logged")
    return float(f"{whole.performance(setting.decider.explainer, trial.scores, trial.real).figure:.2g}")
