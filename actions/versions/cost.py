"""How much a model can be asked in the time that a question has."""

import math
from time import perf_counter

import pandas as pd

from actions.spec import Spec
from actions.spec.explainers import without_target
from ciu_core.assembly import model_table
from ciu_core.models import Model

# A turn takes up to three steps with the model, and each gets this share of its time.
STEP_SHARE = 1 / 5
FEWEST_PROBES, FEWEST_SCORED = 32, 200
# No step takes more than this, so a model that can do as many is never held back.
ALL_PROBES, ALL_SCORED = 2**16, 20_000


def seconds_per_row(spec: Spec, model: Model, data: pd.DataFrame, timeout: float) -> float:
    """Beyond what a call takes by itself. Batches grow until one takes long enough to tell."""
    table = model.typed(model_table(model, without_target(spec, data)))[0]
    runner = model.runner.meeting(table)

    def seconds(size: int) -> float:
        rows, started = table.iloc[[place % len(table) for place in range(size)]], perf_counter()
        runner.run(model.reading.output, rows)
        return perf_counter() - started

    # The least of several, as the machine may have been busy.
    call = min(seconds(1), seconds(1))
    for size in (8, 64, 512, 4096):
        if (extra := seconds(size) - call) > timeout / 100:
            break
    if most_probes(extra / size, timeout):
        extra = min(extra, seconds(size) - call, seconds(size) - call)
    return float(f"{max(extra, 0) / size:.2g}")


def most_probes(per_row: float, timeout: float) -> int | None:
    """For one step of an answer, or none if the model is light."""
    affordable = STEP_SHARE * timeout / per_row if per_row > 0 else math.inf
    return None if affordable >= ALL_PROBES else max(int(affordable), FEWEST_PROBES)


def most_scored(per_row: float, timeout: float) -> int:
    """The reference rows that are scored at each load."""
    return min(max(most_probes(per_row, timeout) or ALL_SCORED, FEWEST_SCORED), ALL_SCORED)
