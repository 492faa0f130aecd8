"""Whole turns against the stock bot's: alone, under load, late in a conversation, and over many conversations."""

import asyncio
import random
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median

import aiohttp
from asking import QUESTIONS, Talk, worded
from harness import heading, row
from installed import Server
from stock_bot import Running

from db import OPERATOR, Decision

USERS, ROUNDS = 16, 3


@dataclass
class StockTalk:
    url: str
    sender: str = field(default_factory=lambda: uuid.uuid4().hex)

    async def ask(self, http: aiohttp.ClientSession, text: str) -> float:
        started = time.perf_counter()
        async with http.post(self.url, json={"sender": self.sender, "message": text}) as response:
            await response.read()
        return 1000 * (time.perf_counter() - started)


Script = tuple[Decision, list[str]]
Opener = Callable[[Decision], Talk | StockTalk]


def scripts(server: Server) -> Callable[[int, int], list[Script]]:
    """Each opens a decision that nobody has asked about with `why`, and goes on with kinds that are drawn evenly."""
    draw, unasked = random.Random(0), server.home.log.decisions.latest(OPERATOR, None, 10_000)
    draw.shuffle(unasked)

    def script(turns: int) -> Script:
        decision, patterns = unasked.pop(), [QUESTIONS["why"], *draw.choices(list(QUESTIONS.values()), k=turns - 1)]
        return decision, [worded(pattern, decision, draw) for pattern in patterns]

    return lambda count, turns: [script(turns) for _ in range(count)]


async def hold(opener: Opener, some: list[Script], users: int) -> tuple[float, list[list[float]]]:
    """Turns a second, and the milliseconds of each conversation's turns."""
    waiting: Iterator[tuple[Talk | StockTalk, list[str]]] = iter([(opener(one), texts) for one, texts in some])
    times: list[list[float]] = []

    async def user(http: aiohttp.ClientSession) -> None:
        for talk, texts in waiting:
            times.append([await talk.ask(http, text) for text in texts])

    async with aiohttp.ClientSession(raise_for_status=True) as http:
        started = time.perf_counter()
        await asyncio.gather(*(user(http) for _ in range(users)))
    return sum(map(len, times)) / (time.perf_counter() - started), times


async def against_stock(server: Server, stock: Running | None, conversations: int) -> list[float]:
    """Gives the median turn of each."""
    openers: dict[str, Opener] = {"whybot": lambda decision: Talk.of(server.home, decision)}
    openers |= {"Stock bot": lambda _: StockTalk(stock.url)} if stock else {}
    new, rates, alone, long = scripts(server), {}, {}, {}
    for place in range(ROUNDS + 1):
        loaded, single, (lengthy,) = new(96, 5), new(20, 5), new(1, 200)
        # The same question at the start and at the end, so that only the length of the conversation differs.
        lengthy[1][2:9] = lengthy[1][193:] = [QUESTIONS["confidence"]] * 7
        for name, opener in openers.items():
            rate, _ = await hold(opener, loaded, USERS)
            # The first round warms both up.
            if place:
                rates.setdefault(name, []).append(rate)
                alone.setdefault(name, []).extend(one for turns in (await hold(opener, single, 1))[1] for one in turns)
                long.setdefault(name, []).extend((await hold(opener, [lengthy], 1))[1])
    heading("", "Start, s", f"Turns a second, {USERS} users", "Median turn, ms", "Turn 5, ms", "Turn 200, ms")
    for name, started in zip(openers, (server, stock), strict=False):
        early, late = (
            median(one for turns in long[name] for one in turns[part]) for part in (slice(2, 9), slice(193, None))
        )
        row(name, started.start_seconds, median(rates[name]), median(alone[name]), early, late)
    heading("Turns, ten to a conversation", "whybot, MB", "Its model, MB", "Rasa, MB")
    for quarter in range(5):
        if quarter:
            await hold(openers["whybot"], new(conversations // 4, 10), USERS)
        row(quarter * conversations * 10 // 4, *map(round, server.megabytes))
    return [median(times) for times in alone.values()]
