from bisect import bisect_left
from collections import Counter
from typing import ClassVar

import numpy as np

from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts
from actions.explaining.groups.selection import not_for_group
from actions.explaining.groups.totals import TooFew
from actions.explaining.reasons.ranking import main_reasons
from actions.request import Request
from ciu_core import Value, whole
from ciu_core.reference import spread_out
from ciu_core.values import Floats
from ciu_core.whole import population
from ciu_core.whole.neighbours import gaps

NEAREST, CANDIDATES, MOST_DIFFERENCES = 50, 10, 3


class Example(Facts):
    """A row of the reference data. Only staff are shown one."""

    row: int
    outcome: str | None
    estimate: float
    values: dict[str, Value]
    """Those in which it differs most from the case; for a landmark, its most influential."""


class Similar(Decided):
    kind: ClassVar[str] = "similar"

    count: int
    outcomes: dict[str, int]
    """What the decider gives that many nearest reference rows."""
    estimates: list[float]
    """For a regressor, the quartiles of its estimates for them."""
    more_unusual_than: float
    same: Example | None = None
    other: Example | None = None
    typical: Example | None = None
    atypical: Example | None = None
    asks: str | None


def similar(case: Case, request: Request) -> Facts:
    if request.where:
        return not_for_group(case, request)
    explainer, marks = case.decider.explainer, case.study.landmarks
    near = whole.neighbours(explainer, case.survey.inputs, case.study.weights)
    count = min(NEAREST, max(len(near.rows) // 4, case.allowance.smallest_group))
    if len(near.rows) < 2 * count and not case.allowance.other_cases:
        return TooFew(filters=[], smallest=case.allowance.smallest_group)
    estimates = np.quantile(explainer.reference.scores[near.rows[:count], 0], [0.25, 0.75]).tolist()
    facts = Similar(
        **case.header,
        count=count,
        outcomes=dict(Counter(near.outcomes[:count]).most_common()) if case.outcome else {},
        estimates=[] if case.outcome else estimates,
        more_unusual_than=bisect_left(marks.isolation, near.isolation) / len(marks.isolation),
        asks=request.aspect if request.aspect in ("unusual", "typical") else None,
    )
    if not case.allowance.other_cases:
        return facts
    x = explainer.space.encode([case.survey.inputs])[1][0]
    own = case.outcome or population.THIRDS[np.searchsorted(population.thirds(explainer.decider), facts.score, "right")]
    # A row with the very same values is most likely the case itself.
    apart = gaps(explainer, explainer.reference.scored_rows[near.rows], x, case.study.weights)[1].any(axis=1)
    is_same = np.array(near.outcomes) == own
    wanted = request.outcome or own
    examples = {
        "same": next((_example(case, place, x) for place in near.rows[is_same & apart][:1]), None),
        "other": _most_telling(case, near.rows[~is_same & apart][:CANDIDATES].tolist(), x),
        "typical": _example(case, marks.typical[wanted], None) if wanted in marks.typical else None,
        "atypical": _example(case, marks.atypical, None),
    }
    return facts.model_copy(update=examples)


def _most_telling(case: Case, places: list[int], x: Floats) -> Example | None:
    """Of the nearest with another outcome, the one that differs least in anything but the main reasons."""
    explainer, reasons = case.decider.explainer, {one.feature for one in main_reasons(case)}
    names, parts = gaps(explainer, explainer.reference.scored_rows[places], x, case.study.weights)
    noise = parts @ [1 if name in reasons else 3 for name in names]
    return _example(case, places[noise.argmin()], x) if places else None


def _example(case: Case, place: int, x: Floats | None) -> Example:
    explainer, weights = case.decider.explainer, case.study.weights
    reference, space = explainer.reference, explainer.space
    # A landmark's place is among the rows that were scored when the study was made.
    among = case.study.most_scored if x is None else len(reference.scored_rows)
    number = int(spread_out(len(reference.rows), among)[place])
    row, names = reference.rows[number], list(weights)[: MOST_DIFFERENCES + 1]
    is_scored = min(among, len(reference.rows)) == len(reference.scored_rows)
    scores = reference.scores[[place]] if is_scored else explainer.decider.scores(row[None])
    if x is not None:
        names, (parts,) = gaps(explainer, row[None], x, weights)
        names = [names[p] for p in np.argsort(-parts)[:MOST_DIFFERENCES] if parts[p]]
    (result,) = explainer.decider.results(row[None], scores)
    return Example(
        row=number + 1,
        outcome=result.outcome,
        estimate=float(scores[0, 0]),
        values={name: space[name].decode(float(row[space.position(name)])) for name in names},
    )
