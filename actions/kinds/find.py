from datetime import datetime
from typing import Any

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.members import is_of_reference, members
from actions.explaining.groups.selection import AboutGroup, about, by_outcome, look_up, search_of
from actions.explaining.groups.what_ifs import PAGE, group_what_if
from actions.explaining.reasons.ranking import how_many
from actions.request import Group, Request
from ciu_core import Value

MOST_SHOWN = 2
READS = set(Group.model_fields)


class Listed(Facts):
    decision_id: str
    decided_at: datetime | None
    outcome: str | None
    estimate: float | None
    inputs: dict[str, Value] = {}
    """Those that the question named, where they differ within the group."""


class Find(AboutGroup):
    out_of: int | None
    """For a share: how many it is a share of."""
    left_out: list[str]
    """Words of the question by which nothing was searched."""
    unranked: bool
    """The question asked for the highest or the like, and the list is in the log's order."""
    unreal: bool
    """The question asked what really happened, and the count is of what was decided."""
    offset: int
    decisions: list[Listed]
    """Those logged last come first. Reference rows are only counted."""
    outcomes: dict[str, int] = {}
    """How many of all that fit had each."""

    def noted(self) -> dict[str, Any]:
        return {}

    @property
    def has_more(self) -> bool:
        return self.source == "log" and self.offset + len(self.decisions) < self.count

    @property
    def share(self) -> float | None:
        return self.count / self.out_of if self.out_of else None

    def picks(self) -> list[Request]:
        return [Request(kind="outcome", decision=one.decision_id) for one in self.decisions]


def find(setting: Setting, request: Request) -> Facts:
    if request.changes or request.cutoff is not None:
        return group_what_if(setting, request)
    asked: dict[str, Any] = {"left_out": request.unused, "offset": request.offset}
    asked |= {"unranked": request.aspect == "rank", "unreal": request.aspect == "real"}
    wider = None if request.offset else _wider(request)
    if is_of_reference(setting, request) and request.where:
        found_there = members(setting, request, most=0).about
        out_of = members(setting, wider, most=0).about["count"] if wider and wider.where else found_there["total"]
        return Find(**found_there, **asked, decisions=[], out_of=None if found_there["examined"] else out_of)
    search = search_of(setting, request)
    found = look_up(setting, search, request.offset, how_many(request, PAGE))
    shown = _varying(request)[:MOST_SHOWN]
    return Find(
        **about(search, found),
        **asked,
        out_of=look_up(setting, search_of(setting, wider)).count if wider is not None and not found.examined else None,
        decisions=[
            Listed.model_validate(
                vars(one) | {"inputs": {name: one.inputs[name] for name in shown if name in one.inputs}}
            )
            for one in found.page
        ],
        outcomes=by_outcome(setting, search) if found.count > len(found.page) and not request.offset else {},
    )


def _varying(request: Request) -> list[str]:
    tested = [name for option in request.where for name, tests in option.items() if len(tests.one_of) != 1]
    return list(dict.fromkeys([*request.features, *tested]))


def _wider(request: Request) -> Group | None:
    if request.among is not None:
        return request.among
    if request.aspect != "share":
        return None
    # "What share of renters were declined" is of the renters; "what share are renters" is of all.
    kept = ("where", "since", "before", "spans", "subject_id")
    whatever_befell = Group(**{name: getattr(request, name) for name in kept})
    if whatever_befell != request.group:
        return whatever_befell
    return whatever_befell.model_copy(update={"where": []}) if request.where else Group()
