"""An override or a correction that an operator types. It is for good, so what looks like a slip is refused."""

import re
from datetime import UTC, datetime
from itertools import count

from pydantic import ValidationError

from actions.spec.checks import expected_one_of
from actions.versions.decider import Decider
from ciu_core import Value
from ciu_core.values import find_name, name_of
from db import OPERATOR, Decision
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.ingest.records import LONGEST_ID, Record, RecordError
from whybot.ingest.scoring import record
from whybot.reports.logged_decision import LoggedDecision


def amend(
    home: Home, name: str, decision_id: str, changes: dict[str, str], outcome: str | None, by: str | None
) -> tuple[LoggedDecision, int | None]:
    """The new decision, which builds on the last in its line; and the old one's review, if that is open."""
    decisions, named = home.log.decisions, home.decision(name, decision_id)
    old = decisions.replacement(OPERATOR, named) or named
    wording = home.deciders.wording(old.version_id)
    new_id = amendment_id(home, named)
    given = {
        "decision_id": new_id,
        "amends": old.decision_id,
        "decided_at": datetime.now(UTC).astimezone(),
        "inputs": dict(_change(home.deciders.get(old.version_id), *one) for one in changes.items()),
        "decision": outcome if wording.outcomes or not outcome else _ungrouped(outcome),
        "decided_by": by,
    }
    try:
        record(home, name, [Record.model_validate(given)])
    except (RecordError, ValidationError) as error:
        raise WhybotError(error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)) from None
    review = home.log.reviews.latest(OPERATOR, named)
    return LoggedDecision.of(
        home, home.decision(name, new_id), OPERATOR
    ), review.id if review and not review.closed_at else None


def amendment_id(home: Home, decision: Decision) -> str:
    ids = (f"{decision.decision_id[: LONGEST_ID - 10]}-{number}" for number in count(2))
    return next(id_ for id_ in ids if not home.log.decisions.named(OPERATOR, [decision.decider], id_))


def _ungrouped(text: str) -> str:
    """Answers write 140,000, so that is how people will copy it."""
    return text.replace(",", "") if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text) else text


def _change(decider: Decider, typed: str, value: str) -> tuple[str, Value]:
    space = decider.explainer.space
    name = typed if typed in space else next((n for n in space.names if decider.labels.feature(n) == typed), typed)
    if not value:
        raise WhybotError(f"--set {typed}: expected a value, or null for a gap")
    if value == "null" or name not in space:
        return name, None if value == "null" else value
    if levels := [name_of(one) for one in space[name].levels]:
        if find_name(value, levels) is None:
            raise WhybotError(f"--set {typed}: {expected_one_of(value, 'one of its values', levels)}")
        return name, value
    if value.startswith("-") and space[name].low >= 0 and value not in map(name_of, space[name].special):
        raise WhybotError(f"--set {typed}: the reference data has no value below zero, got {value}")
    return name, _ungrouped(value)
