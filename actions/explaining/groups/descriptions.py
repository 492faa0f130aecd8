"""The values that a group has, and what really happened in it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.changes import MayShift, shifted
from actions.explaining.groups.members import MOST_RUN, Tried, members
from actions.explaining.groups.totals import blurred
from actions.explaining.reasons.ranking import features_in
from actions.request import Request
from actions.versions.population import Cases
from ciu_core import Feature, Value
from ciu_core.values import Floats

MOST_FEATURES, MOST_LEVELS = 4, 6


class Spread(Facts):
    feature: str
    gaps: float
    quartiles: list[Value] = []
    mean: float | None = None
    levels: list[tuple[Value, float]] = []
    special: list[tuple[Value, float]] = []
    """Each special code, with its share."""
    ends: list[Value] = []
    """The lowest and the highest, which are each one case's own."""
    deviation: float | None = None


class GroupData(Tried, MayShift):
    """Of logged decisions."""

    spreads: list[Spread]
    unknown: list[str]
    """Columns that were asked about, and that the log does not have."""
    with_actual: int
    """For how many the real outcome is on record."""
    actual_counts: dict[str, int]
    actual_mean: float | None
    asks_real: bool


def named_features(setting: Setting, request: Request) -> list[str]:
    known = setting.decider.known
    named = [one for name in request.features for one in ([name] if name in known else features_in(setting, [name]))]
    return named[:MOST_FEATURES]


def group_data(setting: Setting, request: Request) -> GroupData:
    decider, names = setting.decider, named_features(setting, request)
    shift, group = shifted(setting, members(setting, request, MOST_RUN), request.changes)
    rows = [row for batch in group.batches for row in batch.rows]
    had = [name for name in names if name not in decider.unused or group.about.get("source") == "reference"]
    real = [one for one in map(decider.real, setting.log.actuals.among(group.decisions)) if one is not None]
    return GroupData(
        **group.about,
        shift=shift,
        spreads=spreads(setting, Cases.of_columns(decider.known, had, rows), had) if rows and had else [],
        unknown=[name for name in names if name not in had],
        with_actual=len(real),
        actual_counts={name: real.count(name) for name in decider.classes if real},
        actual_mean=float(np.mean(np.array(real, dtype=float))) if real and not decider.classes else None,
        asks_real=request.aspect == "real",
    )


def spreads(setting: Setting, cases: Cases, names: Iterable[str]) -> list[Spread]:
    return [_spread(setting, cases.space[name], cases.rows[:, cases.space.position(name)]) for name in names]


def _spread(setting: Setting, feature: Feature, column: Floats) -> Spread:
    name, smallest = feature.name, setting.allowance.smallest_group

    def share(count: int) -> float:
        return blurred(setting, count / len(column), len(column))

    present, gaps = feature.without_special(column[~np.isnan(column)]), share(int(np.isnan(column).sum()))
    counts = {code: int((column == code).sum()) for code in feature.special}
    special = [(feature.decode(code), share(count)) for code, count in counts.items() if count >= smallest]
    if len(present) < smallest:
        return Spread(feature=name, gaps=gaps, special=special)
    if feature.kind == "category" or setting.decider.labels.is_flag(name):
        common = Counter(present.tolist()).most_common(MOST_LEVELS)
        levels = [(feature.decode(code), share(count)) for code, count in common if count >= smallest]
        return Spread(feature=name, gaps=gaps, levels=levels, special=special)
    is_exact = setting.allowance.exact_totals
    quartiles = np.quantile(present, [0.25, 0.5, 0.75], method="linear" if is_exact else "lower").tolist()
    found = Spread(feature=name, gaps=gaps, quartiles=list(map(feature.decode, quartiles)), special=special)
    # Two exact means would give away the one case between them.
    if not is_exact:
        return found
    ends = [feature.decode(present.min()), feature.decode(present.max())]
    deviation = float(present.std(ddof=1)) if len(present) > 1 else None
    return found.model_copy(update={"mean": float(present.mean()), "ends": ends, "deviation": deviation})
