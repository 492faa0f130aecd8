"""Which cases a request is about, when it is not about one decision."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.request import Group, Request, Tests
from ciu_core import Feature, InputError
from ciu_core.conditions import COMPARISONS
from db import Either, Filter, Search
from db.decisions import Found
from db.search import Test

_COMPARED: tuple[Test, ...] = ("above", "at_least", "below", "at_most")


class NotForGroup(Facts):
    """The question was about several cases, and cannot be answered of those."""

    asked: str
    """The kind of the question."""
    unlogged: list[str] = []
    """Columns by which they were picked, and that the log does not have."""
    untestable: list[str] = []
    """Features whose test does not fit their values, as "above 3" does not fit a colour."""
    supposes: bool = False
    """The question gave changes, or another cutoff."""

    def noted(self) -> dict[str, object]:
        return {"topic": None, "answered": []}


class GroupError(Exception):
    def __init__(self, facts: NotForGroup) -> None:
        self.facts = facts


class AboutGroup(Facts):
    search: Search
    count: int
    total: int
    """All the decider's decisions that the asker may see."""
    examined: int | None
    """Set if only this many were looked at: the latest decisions, or a sample of the reference data."""
    source: Literal["log", "reference"] = "log"
    unlogged: list[str] = []
    """Columns by which the group was picked, and that only the reference data has."""
    picked_by: Group = Field(default=Group(), exclude=True)
    """For further questions about them."""

    def noted(self) -> dict[str, Any]:
        return {"topic": "group"}


def not_for_group(setting: Setting, request: Request) -> NotForGroup:
    return NotForGroup(asked=request.kind, supposes=bool(request.changes) or request.cutoff is not None)


def named_by(request: Group) -> set[str]:
    """The fields of `Group` that are set."""
    return {name for name, field in Group.model_fields.items() if getattr(request, name) != field.default}


def filters_of(setting: Setting, where: list[dict[str, Tests]]) -> list[Filter | Either]:
    options = [tuple(one for pair in option.items() for one in _filters(setting, *pair)) for option in where]
    if not all(options):
        return []
    return [Either(tuple(options))] if len(options) > 1 else [one for option in options for one in option]


def _filters(setting: Setting, name: str, tests: Tests) -> list[Filter]:
    try:
        return _read(setting.decider.known[name], tests)
    except InputError:
        raise GroupError(NotForGroup(asked="find", untestable=[name])) from None


def _read(feature: Feature, tests: Tests) -> list[Filter]:
    name, lines = feature.name, _lines(tests)
    if lines and any(isinstance(level, str) for level in feature.levels):
        raise InputError(f"{name} is a category, and cannot be compared with a number")
    found = [Filter(name, "is", feature.read(value)) for value in tests.one_of]
    found += [Filter(name, "is_not", feature.read(value)) for value in tests.none_of if value is not None]
    found += [Filter(name, test, int(line) if line.is_integer() else line) for test, line in lines]
    # The log knows special codes only as numbers. They count as missing, and fit no comparison.
    codes = [code for code in feature.special if lines and all(COMPARISONS[test](code, line) for test, line in lines)]
    if tests.missing:
        found += [Filter(name, "is", value) for value in (None, *map(feature.decode, feature.special_seen))]
    elif tests.missing is False or None in tests.none_of:
        found, codes = [*found, Filter(name, "missing", False)], [*codes, *feature.special_seen]
    return list(dict.fromkeys([*found, *(Filter(name, "is_not", feature.decode(code)) for code in codes)]))


def _lines(tests: Tests) -> list[tuple[Test, float]]:
    return [(test, float(line)) for test in _COMPARED if (line := getattr(tests, test)) is not None]


def unlogged_in(setting: Setting, group: Group) -> list[str]:
    """The log has only the model's inputs."""
    return list(dict.fromkeys(name for option in group.where for name in option if name in setting.decider.unused))


def search_of(setting: Setting, group: Group, *, in_log: bool = True) -> Search:
    if in_log and (unlogged := unlogged_in(setting, group)):
        raise GroupError(NotForGroup(asked="find", unlogged=unlogged))
    estimates = group.estimates or Tests()
    exactly = [float(one) for one in estimates.one_of[:1] if isinstance(one, int | float)]
    ends: tuple[Test, ...] = ("at_least", "at_most")
    return Search(
        tuple(group.outcomes),
        tuple(filters_of(setting, group.where)),
        group.since,
        group.before,
        subject_id=group.subject_id,
        names_who_decided=group.overridden is True,
        names_nobody=group.overridden is False,
        estimates=(*_lines(estimates), *((test, one) for one in exactly for test in ends)),
        under_review=group.under_review is True,
        not_under_review=group.under_review is False,
        spans=tuple(group.spans),
    )


def look_up(setting: Setting, search: Search, offset: int = 0, limit: int = 0, *, spread: bool = False) -> Found:
    """Estimates are compared as the asker is told them: the exact ones would seem to contradict those."""

    def look(search: Search, offset: int, limit: int) -> Found:
        return setting.log.decisions.search(
            setting.scope, setting.decider.spec.name, search, offset, limit, spread=spread, current=True
        )

    as_told = setting.allowance.as_told
    if as_told is None or not search.estimates:
        return look(search, offset, limit)
    wider = replace(search, estimates=())
    found = look(wider, 0, look(wider, 0, 0).count)
    fitting = [
        one
        for one in map(as_told, found.page)
        if one.estimate is not None and all(COMPARISONS[test](one.estimate, line) for test, line in search.estimates)
    ]
    return replace(found, count=len(fitting), page=fitting[offset : offset + limit])


def about(search: Search, found: Found) -> dict[str, Any]:
    """The fields of `AboutGroup`."""
    return {"search": search, "count": found.count, "total": found.total, "examined": found.examined}


def by_outcome(setting: Setting, search: Search) -> dict[str, int]:
    names = search.outcomes or setting.decider.outcomes
    return {name: look_up(setting, replace(search, outcomes=(name,))).count for name in names}
