"""The review queue."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import Field

from db.reviews import Outcome
from whybot.casework import reviews
from whybot.casework.reviews import LONGEST_NOTE, Shown
from whybot.http.guards import Body, Paging, Reader, Staff, TheHome
from whybot.http.routes.conversations import Said

router = APIRouter()
Number = Annotated[int, Path(ge=1, lt=2**31)]


class Wanted(Paging):
    state: Literal["open", "closed"] = "open"


class Closing(Body):
    outcome: Outcome
    note: str | None = Field(None, max_length=LONGEST_NOTE, description="The subject is shown this.")


class Detail(Shown):
    turns: list[Said] = Field(description="For staff, the conversations in which the objections were made.")


@router.get("/reviews")
def list_reviews(wanted: Annotated[Wanted, Query()], scope: Reader, home: TheHome) -> list[Shown]:
    """The open reviews, longest waiting first; or the closed ones, newest first."""
    found = home.log.reviews.queue(scope, closed=wanted.state == "closed", limit=wanted.limit, offset=wanted.offset)
    return [reviews.shown(home, scope, review) for review in found]


@router.get("/reviews/{number}")
def read_review(number: Number, scope: Reader, home: TheHome) -> Detail:
    review = home.log.reviews.get(scope, number)
    turns = [Said.of(one) for one in home.log.reviews.conversations(scope, review)]
    return Detail(**dict(reviews.shown(home, scope, review)), turns=turns)


@router.post("/reviews/{number}/close")
def close_review(number: Number, closing: Closing, scope: Staff, home: TheHome) -> Shown:
    return reviews.shown(home, scope, reviews.close(home, scope, number, closing.outcome, closing.note))
