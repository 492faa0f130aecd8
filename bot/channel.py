"""The one way into Rasa. Rasa's own REST channel has no authentication, and lets a caller pick any sender."""

import hmac
import re
from collections.abc import Awaitable, Callable

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from sanic import Blueprint, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.shelf import SHELF
from bot.store import TurnStore


def as_plain_text(text: str) -> str:
    """Rasa reads a message that starts with a slash as an order to set the intent and slots."""
    return re.sub(r"^[\s/]+", "", text)


class WhybotChannel(InputChannel):  # type: ignore[misc]
    def __init__(self, secret: str, store: TurnStore) -> None:
        self._authorization = f"Bearer {secret}".encode()
        self._store = store

    @classmethod
    def name(cls) -> str:
        return "whybot"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[None]]) -> Blueprint:
        async def take_turn(request: Request) -> HTTPResponse:
            given = request.headers.get("authorization", "").encode(errors="replace")
            if not hmac.compare_digest(given, self._authorization):
                return response.empty(status=401)
            turn = request.json
            for key, words in turn["new_vocabularies"].items():
                SHELF.put(key, words)
            if missing := [key for key in turn["vocabularies"] if key not in SHELF]:
                return response.json({"missing": missing}, status=409)
            offers = (turn["slots"].get("memory") or {}).get("offers") or ()
            output = CollectingOutputChannel()
            message = UserMessage(
                as_plain_text(turn["text"]),
                output,
                sender_id=turn["id"],
                input_channel=self.name(),
                metadata={"vocabularies": turn["vocabularies"], "was_offered": turn["text"].strip() in offers},
            )
            with self._store.turn(turn["id"], turn["slots"]) as tracker:
                await on_new_message(message)
            slots = {name: value for name, value in tracker.current_slot_values().items() if value is not None}
            return response.json({"answers": [one["custom"] for one in output.messages], "slots": slots})

        blueprint = Blueprint("whybot")
        blueprint.add_route(take_turn, "/turn", methods=["POST"])
        return blueprint
