"""The running Rasa: started on loopback, restarted if it dies, and ended with whybot."""

import asyncio
import contextlib
import json
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp
import orjson

from whybot import metrics
from whybot.errors import UnavailableError, WhybotError
from whybot.rasa.assistant import Assistant

logger = logging.getLogger(__name__)

START_SECONDS = 300
SPARE_SECONDS = 10
# Less than the five seconds after which Sanic closes an idle connection.
IDLE_SECONDS = 2
WAIT_FOR_RESTART_SECONDS = 45
LONGEST_PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Reply:
    answer: dict[str, Any]
    slots: dict[str, Any]


class Rasa:
    def __init__(self, log: Path, actions_url: str, actions_secret: str, patience: float) -> None:
        """`patience` is how many seconds an action may wait on a model."""
        self._log = log
        self._settings = {"actions_url": actions_url, "actions_secret": actions_secret}
        self._up = asyncio.Event()
        self._process: asyncio.subprocess.Process | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._url = self._secret = ""
        self._longest_turn, self._heard_at = patience + SPARE_SECONDS, 0.0
        # aiohttp ignores the environment's proxy, which would send people's questions off the machine.
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=IDLE_SECONDS)
        self._http = aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout(self._longest_turn))

    @property
    def is_up(self) -> bool:
        return self._up.is_set()

    async def start(self, assistant: Assistant) -> None:
        await self._start(assistant)
        self._keeper = asyncio.create_task(self._keep_alive(assistant))

    async def aclose(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await self._stop()
        await self._http.close()

    async def ask(
        self,
        turn: str,
        text: str,
        slots: dict[str, Any],
        versions: Sequence[int],
        vocabulary: Callable[[int], Awaitable[dict[str, Any]]],
    ) -> Reply:
        """One turn. A version's vocabulary is sent only when Rasa says that it lacks it."""
        message = {"id": turn, "text": text, "slots": slots, "vocabularies": [str(one) for one in versions]}
        reply = await self._post({**message, "new_vocabularies": {}})
        if "missing" in reply:
            words = {key: await vocabulary(int(key)) for key in reply["missing"]}
            reply = await self._post({**message, "new_vocabularies": words})
        # Rasa reports an action that failed as a success with nothing in it.
        if not reply.get("answers"):
            raise UnavailableError("the assistant could not answer; its operator will find the cause in the log")
        return Reply(reply["answers"][-1], reply["slots"])

    async def _post(self, message: dict[str, Any]) -> dict[str, Any]:
        """Send a turn, and once more if Rasa died under it. That is safe, because Rasa keeps nothing."""
        try:
            with contextlib.suppress(aiohttp.ClientError):
                return await self._post_when_up(message)
            await asyncio.sleep(0.5)
            return await self._post_when_up(message)
        except (TimeoutError, aiohttp.ClientError) as error:
            # A Rasa that has answered nobody for that long is stuck, and not just busy.
            if self.is_up and time.monotonic() - self._heard_at >= self._longest_turn:
                self._kill()
            raise UnavailableError("the assistant is not answering just now; try again in a moment") from error

    async def _post_when_up(self, message: dict[str, Any]) -> dict[str, Any]:
        async with asyncio.timeout(WAIT_FOR_RESTART_SECONDS):
            await self._up.wait()
        headers = {"Authorization": f"Bearer {self._secret}"}
        async with self._http.post(self._url, json=message, headers=headers) as response:
            body = await response.read()
        self._heard_at = time.monotonic()
        return dict(orjson.loads(body)) if response.status in (HTTPStatus.OK, HTTPStatus.CONFLICT) else {}

    async def _start(self, assistant: Assistant) -> None:
        secret = secrets.token_hex(32)
        with self._log.open("ab") as log:
            process = self._process = await asyncio.create_subprocess_exec(
                *assistant.command("-m", "bot", "serve"),
                cwd=assistant.folder,
                env=assistant.variables(),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                # Ctrl-C goes to whybot alone, which finishes the turns under way before it ends Rasa.
                start_new_session=True,
            )
        assert process.stdin
        assert process.stdout
        # The pipe keeps the secrets out of the process list, and tells Rasa when whybot is gone.
        settings = {**self._settings, "model": str(assistant.model), "secret": secret, "examples": assistant.examples}
        process.stdin.write(json.dumps(settings).encode() + b"\n")
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                async for line in process.stdout:
                    if line.startswith(b"port="):
                        self._url, self._secret = f"http://127.0.0.1:{int(line[5:])}/webhooks/whybot/turn", secret
                        self._heard_at = time.monotonic()
                        self._up.set()
                        return
        await self._stop()
        raise WhybotError(f"Rasa did not start; {self._log} says why")

    async def _keep_alive(self, assistant: Assistant) -> None:
        pause = 1
        while True:
            assert self._process
            assert self._process.stdout
            while await self._process.stdout.read(65536):
                pass
            await self._stop()
            metrics.RASA_RESTARTS.inc()
            logger.warning("Rasa has stopped; starting it again")
            try:
                await self._start(assistant)
                pause = 1
            except (WhybotError, OSError) as error:
                logger.error("%s", error)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _kill(self) -> None:
        # It holds no state, so there is nothing for it to finish.
        with contextlib.suppress(ProcessLookupError):
            if self._process:
                self._process.kill()

    async def _stop(self) -> None:
        self._up.clear()
        self._kill()
        if self._process and self._process.stdin:
            self._process.stdin.close()
            await self._process.wait()
