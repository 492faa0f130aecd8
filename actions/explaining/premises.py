"""What a question takes for granted, held against the record."""

from typing import Any

from actions.explaining.case import Case
from actions.request import Request
from ciu_core import Value


def header_for(case: Case, request: Request) -> dict[str, Any]:
    """The case's header, with whatever the question had wrong."""
    is_false = request.premise is not None and case.outcome not in (None, request.premise)
    # What staff changed it to is not on record, and may be just what the question says.
    is_false = is_false and not (case.course and case.course.unlogged)
    return {
        **case.header,
        "false_premise": request.premise if is_false else None,
        "misstated": misstated(case, request),
    }


def misstated(case: Case, request: Request) -> dict[str, Value]:
    inputs = case.decision.inputs
    return {name: value for name, value in request.stated.items() if name in inputs and value != inputs[name]}
