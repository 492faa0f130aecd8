from actions.explaining.case import Case
from actions.explaining.changes.spans import holding
from actions.explaining.changes.suppositions import Supposed, for_search, not_used, suppose
from actions.explaining.facts import Facts
from actions.explaining.reasons.ranking import features_in
from actions.request import Request


def how_to_keep(case: Case, request: Request) -> Facts:
    request = for_search(request)
    if request.features and not features_in(case, request.features):
        return not_used(case, request.features)
    supposed = suppose(case, request) if request.changes else None
    return holding(case, request, supposed) if supposed is None or isinstance(supposed, Supposed) else supposed
