from dataclasses import replace
from datetime import datetime

from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import AboutGroup, about, look_up, search_of
from actions.explaining.reasons.ranking import how_many
from actions.request import Group, Request
from db import Search

PAGE = 5
READS = set(Group.model_fields)


class Listed(Facts):
    decision_id: str
    decided_at: datetime | None
    outcome: str | None
    estimate: float | None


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
    """Those logged last come first."""

    @property
    def has_more(self) -> bool:
        return self.offset + len(self.decisions) < self.count

    @property
    def share(self) -> float | None:
        return self.count / self.out_of if self.out_of else None

    def picks(self) -> list[Request]:
        return [Request(kind="outcome", decision=one.decision_id) for one in self.decisions]


def find(setting: Setting, request: Request) -> Find:
    search = search_of(setting, request)
    found = look_up(setting, search, request.offset, how_many(request, PAGE))
    wider = None if request.offset or found.examined else _wider(setting, request, search)
    return Find(
        **about(search, found),
        out_of=look_up(setting, wider).count if wider else None,
        left_out=request.unused,
        unranked=request.aspect == "rank",
        unreal=request.aspect == "real",
        offset=request.offset,
        decisions=[Listed.model_validate(one, from_attributes=True) for one in found.page],
    )


def _wider(setting: Setting, request: Request, search: Search) -> Search | None:
    if request.among is not None:
        return search_of(setting, request.among)
    if request.aspect != "share":
        return None
    # "What share of renters were declined" is of the renters; "what share are renters" is of all.
    whatever_befell = Search(
        filters=search.filters, since=search.since, before=search.before, subject_id=search.subject_id
    )
    return whatever_befell if whatever_befell != search else replace(search, filters=()) if search.filters else Search()
