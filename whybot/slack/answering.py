"""One question from Slack: whether to answer it, in which conversation, and where."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
from slack_sdk.errors import SlackClientError
from slack_sdk.web.async_client import AsyncWebClient

from db import OPERATOR, AwayError, LogError, Thread
from whybot.chat import Chat, Reply
from whybot.errors import WhybotError
from whybot.home import Home
from whybot.slack import blocks
from whybot.slack.access import NOT_LISTED, Access
from whybot.slack.connecting import cause_of
from whybot.slack.pictures import png

logger = logging.getLogger(__name__)

LONGEST_TITLE, LONGEST_ALT_TEXT = 150, 1000


@dataclass(frozen=True)
class Asked:
    event: str
    """The same for each delivery of the same message, command or click."""
    user: str
    channel: str
    text: str
    thread: str | None
    """The thread to answer in. With none, the answer stands by itself."""
    whisper: Callable[[str], Awaitable[Any]]
    """Tells the user something that nobody else sees."""
    is_direct: bool = False
    """It came in the user's own messages with this app."""
    is_typed: bool = True
    """The question stands in the thread already, as a command or a click does not."""
    decider: str | None = None
    decision: str | None = None


class Answerer:
    def __init__(self, home: Home, chat: Chat, client: AsyncWebClient, access: Access) -> None:
        self._threads, self._chat, self._client, self._access = home.log.threads, chat, client, access
        self._conversations = home.log.conversations
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, asked: Asked) -> None:
        # In the order of asking, and so that two first questions in a thread do not start two conversations.
        async with self._queues.setdefault(f"{asked.channel}:{asked.thread}", asyncio.Lock()):
            if await asyncio.to_thread(self._threads.take, asked.event):
                try:
                    await self._answer(asked)
                except AwayError as error:
                    logger.error("%s", error)
                    await asked.whisper("I could not answer: the decision log is not available just now.")
                except (WhybotError, LogError) as error:
                    await asked.whisper(f"I could not answer: {error}.")
                except (SlackClientError, aiohttp.ClientError, TimeoutError) as error:
                    logger.warning("Slack did not take an answer: %s", cause_of(error))
                    await asked.whisper("Slack did not take my answer. Please ask again.")
                await asyncio.to_thread(self._threads.done, asked.event)

    async def _answer(self, asked: Asked) -> None:
        obstacle = NOT_LISTED if asked.channel.startswith("D") else await self._access.obstacle(asked.channel)
        goes_on = asked.is_direct and await asyncio.to_thread(self._threads.get, asked.user) != Thread()
        if refusal := await self._access.refusal(asked.user, asked.channel, obstacle, goes_on=goes_on):
            await asked.whisper(refusal)
            return
        is_moved = bool(obstacle) and not asked.is_direct
        # Given a user's id for the channel, Slack posts in that user's messages with the app.
        channel, thread = (asked.user, None) if is_moved else (asked.channel, asked.thread)
        # Outside threads, a person's direct messages are one running conversation.
        key = f"{channel}:{thread}" if thread else asked.user if obstacle else None
        known = await asyncio.to_thread(self._threads.get, key) if key else Thread()
        decider, decision = (asked.decider, asked.decision) if asked.decider else (known.decider, known.decision_id)
        if is_moved and asked.thread and not asked.decider:
            decider, decision = await asyncio.to_thread(self._topic, f"{asked.channel}:{asked.thread}")
        reply = await self._chat.ask(
            OPERATOR, asked.text or None, known.conversation, decider, decision, f"slack:{asked.event}"
        )
        if key:
            await asyncio.to_thread(self._threads.put, key, Thread(reply.conversation))
        quoted = (asked.user, asked.text) if asked.text and (is_moved or not asked.is_typed) else None
        channel, posted = await post(self._client, channel, thread, blocks.answer_messages(reply, quoted))
        if not thread:
            # A thread under the answer goes on from it: in the same conversation, unless that one runs on by itself.
            under = Thread(None, reply.decider, reply.decision) if key else Thread(reply.conversation)
            await asyncio.to_thread(self._threads.put, f"{channel}:{posted}", under)
        if obstacle and is_moved and channel != asked.channel:
            reason = "Others can read this conversation" if asked.channel.startswith("D") else obstacle.cause
            await asked.whisper(f"{reason}, so I have answered in a direct message.{obstacle.advice}")
        await self._add_chart(reply, channel, thread or (None if key else posted))

    def _topic(self, key: str) -> tuple[str | None, str | None]:
        """The decider and the decision that a thread is about."""
        known = self._threads.get(key)
        if known.conversation and not known.decider:
            slots = self._conversations.get(OPERATOR, known.conversation).slots or {}
            return slots.get("decider"), slots.get("decision")
        return known.decider, known.decision_id

    async def _add_chart(self, reply: Reply, channel: str, thread: str | None) -> None:
        if reply.chart:
            image = await asyncio.to_thread(png, reply.chart)
            try:
                await self._client.files_upload_v2(
                    content=image,
                    filename="chart.png",
                    title=blocks.escape(reply.chart.title[:LONGEST_TITLE]),
                    alt_txt=blocks.escape(reply.chart.summary)[:LONGEST_ALT_TEXT],
                    channel=channel,
                    thread_ts=thread,
                )
            except (SlackClientError, aiohttp.ClientError, TimeoutError) as error:
                logger.warning("Slack did not take a chart, so the answer went without: %s", cause_of(error))


async def post(
    client: AsyncWebClient, channel: str, thread: str | None, messages: list[blocks.Message]
) -> tuple[str, str]:
    """Gives the channel and the time stamp of the first."""
    sent = [await client.chat_postMessage(channel=channel, thread_ts=thread, **message) for message in messages]
    return sent[0]["channel"], sent[0]["ts"]
