"""The cases of a group, to run the model on: logged decisions, or reference rows where the log cannot tell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from propcache.api import cached_property

from actions.explaining.case import Setting
from actions.explaining.groups.selection import AboutGroup, about, look_up, named_by, search_of, unlogged_in
from actions.request import Group, Request
from actions.versions.decider import Decider
from ciu_core import Result, Value
from ciu_core.reference import spread_out
from ciu_core.values import Indices
from ciu_core.whole import population
from db import Decision, Search

MOST_RUN = 5000


class Tried(AboutGroup):
    tried: int
    """How many the figures are of: all, or a fixed sample."""


@dataclass(frozen=True)
class Batch:
    """The cases of one version, which is the one that made them."""

    setting: Setting
    rows: list[dict[str, Value]]
    decisions: list[Decision]
    """One for each row, unless those are reference rows."""

    @property
    def decider(self) -> Decider:
        return self.setting.decider

    @cached_property
    def results(self) -> list[Result]:
        return self.decider.explainer.decide(self.rows)


@dataclass(frozen=True)
class Members:
    about: dict[str, Any]
    """The fields of `Tried`."""
    batches: list[Batch]

    @property
    def results(self) -> list[Result]:
        return [one for batch in self.batches for one in batch.results]

    @property
    def decisions(self) -> list[Decision]:
        return [one for batch in self.batches for one in batch.decisions]


def affordable(setting: Setting, runs: int = 1) -> int:
    """How many cases one answer may put to the model, so many times each."""
    most = setting.decider.explainer.decider.most_probes
    return MOST_RUN if most is None else min(MOST_RUN, max(most // runs, 1))


def members(setting: Setting, group: Group, most: int) -> Members:
    """All of them are counted, and up to `most` are drawn."""
    found = (_in_reference if is_of_reference(setting, group) else _in_log)(setting, group, most)
    return replace(found, about=found.about | {"picked_by": group.group if isinstance(group, Request) else group})


def _in_log(setting: Setting, group: Group, most: int) -> Members:
    search = search_of(setting, group)
    found = look_up(setting, search, 0, most, spread=True)
    return Members(about(search, found) | {"tried": len(found.page)}, list(_by_version(setting, found.page)))


def is_of_reference(setting: Setting, group: Group) -> bool:
    """Whether the log lacks a column that picks the group, or is empty; and the reference data can stand in."""
    if not setting.allowance.other_cases or named_by(group) - {"where", "outcomes"}:
        return False
    return bool(unlogged_in(setting, group)) or not look_up(setting, Search()).total


def _by_version(setting: Setting, decisions: list[Decision]) -> Iterator[Batch]:
    for version_id, found in groupby(sorted(decisions, key=lambda one: one.version_id), lambda one: one.version_id):
        some, own = (
            list(found),
            setting if version_id == setting.version_id else replace(setting, version_id=version_id),
        )
        yield Batch(own, [one.inputs for one in some], some)


def _in_reference(setting: Setting, group: Group, most: int) -> Members:
    decider, search = setting.decider, search_of(setting, group, in_log=False)
    cases, examined = decider.reference, None
    places = cases.fitting(search.filters)
    if search.outcomes:
        names, given = population.outcomes(decider.explainer.decider)
        scored = scored_places(decider)
        places = np.intersect1d(places, scored[np.isin(np.array(names)[given], search.outcomes)])
        examined = len(scored) if len(scored) < len(cases.rows) else None
    rows = cases.inputs(places[spread_out(len(places), most)])
    fields = {"search": search, "count": len(places), "total": len(cases.rows), "examined": examined}
    fields |= {"source": "reference", "unlogged": unlogged_in(setting, group), "tried": len(rows)}
    return Members(fields, [Batch(setting, rows, [])] if rows else [])


def scored_places(decider: Decider) -> Indices:
    """The reference rows whose scores are at hand."""
    reference = decider.explainer.reference
    return spread_out(len(reference.rows), len(reference.scored_rows))
