"""Who gets answers in Slack, and where a decision's details may be posted. What Slack will not say counts against."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import TypeVar

from slack_sdk.web.async_client import AsyncWebClient

from whybot.settings import Settings
from whybot.slack.connecting import cause_of
from whybot.slack.manifest import UPGRADE
from whybot.slack.people import People

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 15
MOST_NAMED = 5

T = TypeVar("T")


@dataclass(frozen=True)
class Obstacle:
    cause: str
    cure: str = ""
    is_about_readers: bool = False
    """The channel's full members may still ask, and are answered in private."""

    @property
    def advice(self) -> str:
        return f" Whoever runs me can {self.cure}." if self.cure else ""

    @property
    def text(self) -> str:
        return f"{self.cause}.{self.advice}"


NOT_LISTED = Obstacle("This channel is not in WHYBOT_SLACK_CHANNELS")


class _UntoldError(Exception):
    """Slack did not say."""

    @property
    def obstacle(self) -> Obstacle:
        if str(self) == "missing_scope":
            return Obstacle("Without the scope users:read I cannot tell who is a guest", UPGRADE, True)
        return Obstacle("Slack will not tell me just now who is a guest", "", True)


async def _told(asking: Awaitable[T], about: str) -> T:
    try:
        # It goes on after the wait is over, so that the next question finds a large channel known.
        return await asyncio.wait_for(asyncio.shield(asking), PATIENCE_SECONDS)
    except Exception as error:
        logger.warning("Slack does not describe %s: %s", about, cause_of(error))
        raise _UntoldError(cause_of(error)) from None


def _letting_in(guests: list[str]) -> str:
    named = ", ".join(guests[:MOST_NAMED]) + (" and the other guests" if guests[MOST_NAMED:] else "")
    return f"add {named} to WHYBOT_SLACK_USERS, or set WHYBOT_SLACK_GUESTS=true"


class Access:
    def __init__(self, settings: Settings, client: AsyncWebClient, people: People) -> None:
        self._settings, self._client, self._people = settings, client, people
        self._listed = [one for one in (*settings.slack_channels, settings.slack_reviews) if one]

    async def refusal(self, user: str, channel: str, obstacle: Obstacle | None, *, goes_on: bool = False) -> str | None:
        """Why this user gets no answer. `goes_on` if they write in direct messages that have had an answer."""
        if user in self._settings.slack_users:
            return None
        if obstacle is NOT_LISTED:
            if not (goes_on and await self._is_sent_here(user)):
                here = "" if channel.startswith("D") else f", or this channel, {channel}, to WHYBOT_SLACK_CHANNELS"
                return (
                    "I am not allowed to answer you here. "
                    f"Ask whoever runs me to add you, {user}, to WHYBOT_SLACK_USERS{here}."
                )
        elif obstacle and not obstacle.is_about_readers:
            return f"{obstacle.cause}, so I cannot answer here."
        try:
            if not self._settings.slack_guests and await _told(self._people.is_guest(user), user):
                return Obstacle("I am not allowed to answer guests", _letting_in([user])).text
        except _UntoldError as error:
            return f"{error.obstacle.cause}, so I cannot answer you.{error.obstacle.advice}"
        return None

    async def _is_sent_here(self, user: str) -> bool:
        """Whether they are in a listed channel whose answers go to direct messages."""
        for channel in self._listed:
            if (obstacle := await self.obstacle(channel)) and obstacle.is_about_readers:
                with contextlib.suppress(_UntoldError):
                    if user in await _told(self._people.members(channel), channel):
                        return True
        return False

    async def obstacle(self, channel: str) -> Obstacle | None:
        """Why details may not go to this channel. It is asked each time, as a channel can be shared at any moment."""
        if channel not in self._listed:
            return NOT_LISTED
        try:
            about = (await _told(self._client.conversations_info(channel=channel), channel))["channel"]
        except _UntoldError as error:
            advice = "; invite me to it" if str(error) == "channel_not_found" else " just now"
            return Obstacle(f"I cannot tell who can read this channel{advice}")
        if about.get("is_ext_shared") or about.get("is_pending_ext_shared"):
            return Obstacle("This channel is shared with another organisation")
        if not about.get("is_member", True):
            return Obstacle("I am not in this channel; invite me to it")
        try:
            guests = (
                [] if self._settings.slack_guests else await _told(self._guests_in(channel), f"who is in {channel}")
            )
        except _UntoldError as error:
            return error.obstacle
        return Obstacle("Guests can read this channel", _letting_in(guests), True) if guests else None

    async def _guests_in(self, channel: str) -> list[str]:
        return await self._people.guests(await self._people.members(channel) - set(self._settings.slack_users))
