from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts, Reasoned
from actions.explaining.groups.selection import not_for_group
from actions.explaining.premises import header_for
from actions.explaining.reasons.ranking import supporting
from actions.explaining.reasons.rationales import rationale
from actions.request import Request


class Brief(Reasoned):
    """Just the main reason."""


class Gist(Facts):
    gist: str
    told_of: list[str]

    def noted(self) -> dict[str, Any]:
        return {"gist": self.gist}


def of_group(setting: Setting, request: Request) -> Facts:
    heard = request.heard
    return Gist(gist=heard.gist, told_of=heard.told_of) if heard.gist else not_for_group(setting, request)


def brief(case: Case, request: Request) -> Facts:
    if request.heard.gist and request.premise is None:
        return Gist(gist=request.heard.gist, told_of=request.heard.told_of)
    header = header_for(case, request)
    if not case.is_explainable:
        return case.not_by_model(header)
    if case.decider.spec.agent:
        return rationale(case, header, "focused")
    return Brief(**header, reasons=supporting(case)[:1])
