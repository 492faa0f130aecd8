"""Who is in a channel, and who is a guest, in as few calls as Slack's rate limits ask for."""

import asyncio
import time
from collections.abc import Collection
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient

# Slack tells of a change to an account at once. This is for when that event is missed.
REMEMBERED_SECONDS = 300
# Slack allows 100 calls a minute about one person each, and 20 pages of everyone.
MOST_ASKED_SINGLY, PAGE, AT_ONCE = 40, 500, 10


class People:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._app: dict[str, Any] = {}
        self._known: dict[str, tuple[bool, float]] = {}
        self._asking = asyncio.Lock()

    async def members(self, channel: str) -> set[str]:
        """Without the app itself. It is asked each time, as anyone can be invited at any moment."""
        pages = await self._client.conversations_members(channel=channel, limit=PAGE)
        return {one async for page in pages for one in page["members"]} - {(await self._own())["user_id"]}

    async def is_guest(self, user: str) -> bool:
        """As of now. Someone of another organisation counts as one."""
        return await self._note((await self._client.users_info(user=user))["user"])

    async def guests(self, users: Collection[str]) -> list[str]:
        began = time.monotonic() - REMEMBERED_SECONDS

        def unknown() -> list[str]:
            return [one for one in users if one not in self._known or self._known[one][1] < began]

        # One search at a time, so that questions which come together share its calls.
        if unknown():
            async with self._asking:
                if len(unknown()) > MOST_ASKED_SINGLY:
                    async for page in await self._client.users_list(limit=PAGE):
                        for one in page["members"]:
                            await self._note(one)
                        if len(unknown()) <= MOST_ASKED_SINGLY:
                            break
                while some := unknown()[:AT_ONCE]:
                    for one, is_guest in zip(some, await asyncio.gather(*map(self.is_guest, some)), strict=True):
                        # In a large organisation, Slack can answer with another id of the same person.
                        self._known[one] = is_guest, time.monotonic()
        return sorted(one for one in users if self._known[one][0])

    def forget(self, user: str) -> None:
        self._known.pop(user, None)

    async def _own(self) -> dict[str, Any]:
        if not self._app:
            app = await self._client.auth_test()
            self._app = {name: app.get(name) for name in ("user_id", "team_id", "enterprise_id")}
        return self._app

    async def _note(self, user: dict[str, Any]) -> bool:
        app, organisation = await self._own(), (user.get("enterprise_user") or {}).get("enterprise_id")
        is_ours = user.get("team_id") in (None, app["team_id"]) or (
            organisation and organisation == app["enterprise_id"]
        )
        is_limited = any(user.get(mark) for mark in ("is_restricted", "is_ultra_restricted", "is_stranger"))
        # A deactivated account reads nothing.
        is_guest = (is_limited or not is_ours) and not user.get("deleted")
        self._known[user["id"]] = is_guest, time.monotonic()
        return is_guest
