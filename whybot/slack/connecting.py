"""Reaching Slack while whybot starts. A wrong token ends the start; an outage does not so much as slow it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from slack_sdk.errors import SlackApiError
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from whybot.errors import WhybotError

logger = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 15.0
# After this long whybot is serving others, who should not lose it for the sake of Slack.
START_SECONDS = 10.0
WRONG_TOKEN = (
    "account_inactive",
    "invalid_auth",
    "missing_scope",
    "not_allowed_token_type",
    "not_authed",
    "team_disabled",
    "token_expired",
    "token_revoked",
    "user_removed_from_team",
)


def cause_of(error: BaseException) -> str:
    """Fit for the service's log, as the whole of Slack's reply is not: it can quote the message."""
    if isinstance(error, SlackApiError) and isinstance(response := error.response, AsyncSlackResponse):
        named = response.data.get("error") if isinstance(response.data, dict) else None
        return str(named or f"HTTP {response.status_code}")
    return type(error).__name__


class Tokens:
    def __init__(self, start: asyncio.Timeout) -> None:
        self._start, self._until = start, time.monotonic() + START_SECONDS
        self.refusal: str | None = None

    async def accepted(self, variable: str, call: Callable[[], Awaitable[AsyncSlackResponse]]) -> AsyncSlackResponse:
        """Call until it works."""
        pause, told = FIRST_PAUSE_SECONDS, None
        while True:
            try:
                return await call()
            # A body that is not JSON comes out of Slack's library as any of several errors.
            except Exception as error:
                cause = cause_of(error)
            if cause != told:
                self._report(variable, told := cause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _report(self, variable: str, cause: str) -> None:
        refusal = f"Slack does not accept {variable}: {cause}"
        if cause not in WRONG_TOKEN:
            logger.warning("Slack could not check %s (%s), and will be asked again", variable, cause)
        elif time.monotonic() > self._until:
            logger.error("%s", refusal)
        elif not self.refusal:
            self.refusal = refusal
            self._start.reschedule(0)


@contextlib.asynccontextmanager
async def checking_tokens() -> AsyncIterator[Tokens]:
    """The block does not wait for Slack, but is broken off if a token is refused at the start."""
    start = asyncio.timeout(None)
    tokens = Tokens(start)
    try:
        async with start:
            yield tokens
    except TimeoutError:
        if not tokens.refusal:
            raise
        raise WhybotError(tokens.refusal) from None


async def stay_connected(socket: SocketModeClient, tokens: Tokens) -> None:
    opened = await tokens.accepted(
        "SLACK_APP_TOKEN", lambda: socket.web_client.apps_connections_open(app_token=socket.app_token)
    )
    socket.wss_uri = opened["url"]
    await asyncio.gather(socket.connect(), _forget_addresses(socket))  # type: ignore[no-untyped-call]


async def _forget_addresses(socket: SocketModeClient) -> None:
    """An address is good for a short while, and Slack's library would try one that has failed for ever."""
    while True:
        await asyncio.sleep(socket.ping_interval / 2)
        socket.wss_uri = None
