"""Reviews as staff read and close them, on any channel."""

from datetime import datetime

from pydantic import BaseModel

from actions.spec.labels import Labels
from ciu_core import Value
from db import Review, Scope
from db.reviews import Outcome
from whybot.errors import WhybotError
from whybot.home import Home

LONGEST_NOTE = 2000


class Correction(BaseModel):
    feature: str
    value: Value
    text: str


class Objection(BaseModel):
    words: str
    withdraws: bool
    by_subject: bool
    made_at: datetime
    corrections: list[Correction]


class Shown(BaseModel):
    id: int
    decider: str
    decision: str
    opened_at: datetime
    closed_at: datetime | None
    outcome: Outcome | None
    note: str | None
    is_withdrawn: bool
    objections: list[Objection]


def shown(home: Home, scope: Scope, review: Review) -> Shown:
    labels = home.deciders.wording(review.version_id).labels
    inputs = home.log.decisions.get(scope, review.decider, review.decision_id).inputs
    objections = [
        Objection.model_validate(vars(one) | {"corrections": _corrections(labels, inputs, one.corrections)})
        for one in home.log.reviews.objections(scope, review)
    ]
    return Shown(**vars(review), decision=review.decision_id, objections=objections)


def _corrections(labels: Labels, inputs: dict[str, Value], asked: dict[str, Value]) -> list[Correction]:
    def text(name: str) -> str:
        old, new = (labels.value(name, values.get(name), exact=True) for values in (inputs, asked))
        return f"{labels.feature(name)} to {new} (on record: {old})"

    return [Correction(feature=name, value=value, text=text(name)) for name, value in asked.items()]


def close(home: Home, scope: Scope, number: int, outcome: Outcome, note: str | None) -> Review:
    note = " ".join((note or "").replace("\0", "").split()) or None
    if outcome == "changed" and not note:
        raise WhybotError("a changed decision needs a note, to tell the subject what it is now")
    if note and len(note) > LONGEST_NOTE:
        raise WhybotError(f"a note may have {LONGEST_NOTE} characters at most, and this has {len(note)}")
    return home.log.reviews.close(scope, number, outcome, note)
