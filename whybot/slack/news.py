"""Telling a channel of each new review."""

import asyncio
import logging

from slack_sdk.web.async_client import AsyncWebClient

from db import OPERATOR, Thread
from whybot.casework import reviews
from whybot.home import Home
from whybot.slack import blocks
from whybot.slack.access import Access
from whybot.slack.answering import post
from whybot.slack.connecting import cause_of

logger = logging.getLogger(__name__)

# Slack takes about one message a second for a channel.
PAUSE_SECONDS = 1


async def tell_of_reviews(home: Home, client: AsyncWebClient, access: Access, channel: str) -> None:
    """Drain the outbox, for as long as whybot runs. What cannot be sent stays in it."""
    while True:
        await asyncio.sleep(PAUSE_SECONDS)
        try:
            if number := await asyncio.to_thread(home.log.outbox.take):
                await _tell(home, client, access, channel, number)
        except Exception as error:
            logger.warning("A review could not be sent to Slack, and will be tried again: %s", cause_of(error))


async def _tell(home: Home, client: AsyncWebClient, access: Access, channel: str, number: int) -> None:
    review = await asyncio.to_thread(lambda: reviews.shown(home, OPERATOR, home.log.reviews.get(OPERATOR, number)))
    if not review.closed_at:
        if obstacle := await access.obstacle(channel):
            logger.warning(
                "Review %s waits to be sent to %s (WHYBOT_SLACK_REVIEWS): %s", number, channel, obstacle.text
            )
            return
        _, posted = await post(client, channel, None, blocks.review_messages(review, home.address))
        about = Thread(None, review.decider, review.decision)
        await asyncio.to_thread(home.log.threads.put, f"{channel}:{posted}", about)
    await asyncio.to_thread(home.log.outbox.sent, number)
