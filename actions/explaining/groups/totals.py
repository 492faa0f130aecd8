"""Totals over other people's cases, as the asker may be told them."""

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from ciu_core import audit
from ciu_core.audit.drift import FEWEST_CASES
from db import Either, Filter

RECENT = 1000


class TooFew(Facts):
    """So few cases fit that a total could identify someone, or none does."""

    filters: list[Filter | Either]
    smallest: int


class Drifted(Facts):
    recent: int | None
    """How many decisions were compared; none for a subject, who cannot read them."""
    fewest: int = FEWEST_CASES
    drifts: list[audit.Drift]


def rough(setting: Setting, count: int) -> int:
    """If totals are not exact, to the nearest ten or two digits: two would give away the one case between."""
    return count if setting.allowance.exact_totals else int(round(float(f"{count:.2g}"), -1))


def blurred(setting: Setting, share: float, count: int) -> float:
    """If totals are not exact, a share in steps that are each several cases wide."""
    steps = min(max(count // 5, 1), 100)
    return share if setting.allowance.exact_totals else round(share * steps) / steps


def drifted(setting: Setting) -> Drifted:
    if not setting.allowance.other_cases:
        return Drifted(recent=None, drifts=[])
    latest = setting.log.decisions.latest(setting.scope, setting.decider.spec.name, RECENT)
    rows = [one.inputs for one in latest if one.version_id == setting.version_id]
    return Drifted(recent=len(rows), drifts=audit.drift(setting.decider.explainer, rows))
