"""The Bolt app: Slack's messages, command and buttons as questions, by Socket Mode or by signed HTTP."""

import asyncio
import contextlib
import json
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from fastapi import FastAPI, Request, Response
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.adapter.starlette.async_handler import AsyncSlackRequestHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler, AsyncServerErrorRetryHandler
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from whybot.chat import Chat
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.http.server import SHUTDOWN_SECONDS
from whybot.settings import Settings
from whybot.slack import blocks, typed
from whybot.slack.access import Access
from whybot.slack.answering import Answerer, Asked
from whybot.slack.connecting import Tokens, checking_tokens, stay_connected
from whybot.slack.manifest import EVENTS_PATH, UPGRADE
from whybot.slack.news import tell_of_reviews
from whybot.slack.people import People

logger = logging.getLogger(__name__)

MOST_RETRIES = 10

Payload = dict[str, Any]


@contextlib.asynccontextmanager
async def connected(home: Home, chat: Chat, api: FastAPI) -> AsyncIterator[None]:
    """Slack, for as long as the block lasts. At its end, the answers under way are finished."""
    settings = home.settings
    if not settings.slack_bot_token or not (settings.slack_app_token or settings.slack_signing_secret):
        raise WhybotError("Slack needs SLACK_BOT_TOKEN, and either SLACK_APP_TOKEN or SLACK_SIGNING_SECRET")
    client = AsyncWebClient(settings.slack_bot_token.get_secret_value(), settings.slack_api.rstrip("/") + "/")
    client.retry_handlers += [AsyncRateLimitErrorRetryHandler(MOST_RETRIES), AsyncServerErrorRetryHandler(3)]
    people = People(client)
    access, under_way = Access(settings, client, people), set[asyncio.Task[None]]()
    answerer = Answerer(home, chat, client, access)

    def start(asked: Asked) -> None:
        task = asyncio.create_task(_logged(answerer.answer(asked)))
        under_way.add(task)
        task.add_done_callback(under_way.discard)

    async def authorize() -> AuthorizeResult:
        # Bolt's own would call Slack before the first event is acknowledged.
        return AuthorizeResult(enterprise_id=None, team_id=None, bot_token=client.token)

    secret = settings.slack_signing_secret
    bolt = AsyncApp(
        logger=logging.getLogger("slack_bolt"),
        authorize=authorize,
        signing_secret=secret.get_secret_value() if secret else "unused",
    )
    _listen(bolt, client, people, start)
    async with checking_tokens() as tokens, contextlib.AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(_check_bot(settings, client, tokens)).cancel)
        stack.push_async_callback(
            lambda: asyncio.wait(under_way, timeout=SHUTDOWN_SECONDS) if under_way else asyncio.sleep(0)
        )
        if secret:
            handler, verifier = AsyncSlackRequestHandler(bolt), SignatureVerifier(secret.get_secret_value())

            async def events(request: Request) -> Response:
                # Bolt checks this too, but only after it has parsed the body.
                with contextlib.suppress(ValueError, TypeError):
                    if verifier.is_valid_request(await request.body(), dict(request.headers)):
                        return await handler.handle(request)
                return Response("this is not signed by Slack", 401)

            api.add_route(EVENTS_PATH, events, methods=["POST"], include_in_schema=False)
        if settings.slack_app_token:
            token = settings.slack_app_token.get_secret_value()
            socket = AsyncSocketModeHandler(bolt, token, web_client=client)
            stack.push_async_callback(socket.close_async)
            stack.callback(asyncio.create_task(stay_connected(socket.client, tokens)).cancel)
        if settings.slack_reviews:
            stack.callback(asyncio.create_task(tell_of_reviews(home, client, access, settings.slack_reviews)).cancel)
        if not settings.slack_users and not settings.slack_channels:
            logger.warning("Nobody gets answers in Slack until WHYBOT_SLACK_USERS or WHYBOT_SLACK_CHANNELS is set")
        yield


async def _check_bot(settings: Settings, client: AsyncWebClient, tokens: Tokens) -> None:
    granted = (await tokens.accepted("SLACK_BOT_TOKEN", client.auth_test)).headers.get("x-oauth-scopes")
    has_channels = settings.slack_channels or settings.slack_reviews
    if granted and "users:read" not in granted.replace(",", " ").split() and has_channels and not settings.slack_guests:
        logger.warning(
            "The Slack app lacks the scope users:read, so whybot cannot tell who is a guest: it answers only "
            "WHYBOT_SLACK_USERS, and tells of no review where others can read. To put that right, %s",
            UPGRADE,
        )


async def _logged(work: Awaitable[None]) -> None:
    try:
        await work
    except Exception:
        logger.exception("A question from Slack was not answered")


def _listen(bolt: AsyncApp, client: AsyncWebClient, people: People, start: Callable[[Asked], None]) -> None:
    """Each listener acknowledges and returns. The answer follows in a task of its own."""

    def whisper(user: str, channel: str, thread: str | None) -> Callable[[str], Awaitable[Any]]:
        if channel.startswith("D"):
            return lambda text: client.chat_postMessage(channel=channel, thread_ts=thread, **blocks.notice(text))
        return lambda text: client.chat_postEphemeral(
            channel=channel, user=user, thread_ts=thread, **blocks.notice(text)
        )

    @bolt.event("message")
    @bolt.event("app_mention")
    async def message(event: Payload) -> None:
        channel, user, thread = event["channel"], event.get("user"), event.get("thread_ts")
        is_direct = channel.startswith("D")
        is_a_persons = (
            user and not event.get("bot_id") and event.get("subtype") in (None, "thread_broadcast", "file_share")
        )
        if user and is_a_persons and (is_direct or event["type"] == "app_mention"):
            text, reply_in = typed.in_message(event), thread if is_direct else thread or event["ts"]
            # A mention in a direct message comes as two events, with one time stamp.
            start(
                Asked(
                    f"{channel}:{event['ts']}", user, channel, text, reply_in, whisper(user, channel, thread), is_direct
                )
            )

    @bolt.event("user_change")
    async def user_change(event: Payload) -> None:
        people.forget(event["user"]["id"])

    @bolt.command("/why")
    async def command(ack: AsyncAck, respond: AsyncRespond, command: Payload) -> None:
        await ack()
        text = typed.in_text(command.get("text") or "")
        start(
            Asked(
                command["trigger_id"],
                command["user_id"],
                command["channel_id"],
                _with_why(text),
                None,
                lambda text: respond(blocks.escape(text)),
                is_typed=False,
            )
        )

    @bolt.action(re.compile(rf"{blocks.ASK}\d+"))
    async def button(ack: AsyncAck, body: Payload, action: Payload) -> None:
        await ack()
        user, channel, message = body["user"]["id"], body["channel"]["id"], body["message"]
        is_direct, thread = channel.startswith("D"), message.get("thread_ts")
        text, decider, decision = json.loads(action["value"])
        reply_in = thread if is_direct else thread or message["ts"]
        event = f"{channel}:{user}:{action['action_ts']}"
        start(
            Asked(
                event,
                user,
                channel,
                text,
                reply_in,
                whisper(user, channel, thread),
                is_direct,
                False,
                decider,
                decision,
            )
        )


def _with_why(text: str) -> str:
    """The command is the question's first word in "/why was 1042 declined", and not in "/why what if ..."."""
    if re.fullmatch(r"#?[\w./:-]*\d[\w./:-]*", text):
        return f"why this decision for #{text.lstrip('#')}"
    return f"why {text}" if re.match(r"(?i)(was|were|is|did|not|now)(n['’]?t)?\b", text) else text
