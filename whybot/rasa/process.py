"""The running Rasa: started on loopback, restarted if it dies, and ended with whybot."""

import asyncio
import contextlib
import json
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from whybot.errors import UnavailableError, WhybotError
from whybot.rasa.assistant import Assistant

logger = logging.getLogger(__name__)

START_SECONDS = 300
TURN_SECONDS = 55
WAIT_FOR_RESTART_SECONDS = 45
LONGEST_PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Reply:
    answer: dict[str, Any]
    slots: dict[str, Any]


class Rasa:
    def __init__(self, assistant: Assistant, log: Path, actions_url: str, actions_secret: str) -> None:
        self._assistant = assistant
        self._log = log
        self._settings = {"model": str(assistant.model), "actions_url": actions_url, "actions_secret": actions_secret}
        self._up = asyncio.Event()
        self._process: asyncio.subprocess.Process | None = None
        self._url = self._secret = ""
        # No proxy: the environment's settings would send people's questions off the machine.
        self._http = httpx.AsyncClient(timeout=TURN_SECONDS, trust_env=False, verify=False)

    @property
    def is_up(self) -> bool:
        return self._up.is_set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await self._start()
            keeper = asyncio.create_task(self._keep_alive())
            try:
                yield
            finally:
                keeper.cancel()
                await asyncio.wait([keeper])
        finally:
            await self._stop()
            await self._http.aclose()

    async def ask(
        self,
        turn: str,
        text: str,
        slots: dict[str, Any],
        versions: Sequence[int],
        vocabulary: Callable[[int], Awaitable[dict[str, Any] | None]],
    ) -> Reply:
        """One turn. A version's vocabulary is sent only when Rasa says that it lacks it."""
        message = {"id": turn, "text": text, "slots": slots, "vocabularies": [str(one) for one in versions]}
        response = await self._post({**message, "new_vocabularies": {}})
        if response.status_code == httpx.codes.CONFLICT:
            words = {key: await vocabulary(int(key)) for key in response.json()["missing"]}
            keys = [str(one) for one in versions if words.get(str(one), True)]
            known = {key: one for key, one in words.items() if one}
            response = await self._post({**message, "vocabularies": keys, "new_vocabularies": known})
        reply = response.json() if response.is_success else {}
        # Rasa reports an action that failed as a success with nothing in it.
        if not reply.get("answers"):
            raise UnavailableError("the assistant could not answer; its operator will find the cause in the log")
        return Reply(reply["answers"][-1], reply["slots"])

    async def _post(self, message: dict[str, Any]) -> httpx.Response:
        """Send a turn, and once more if Rasa died under it. That is safe, because Rasa keeps nothing."""
        try:
            with contextlib.suppress(httpx.NetworkError, httpx.RemoteProtocolError):
                return await self._post_when_up(message)
            await asyncio.sleep(0.5)
            return await self._post_when_up(message)
        except (TimeoutError, httpx.TransportError) as error:
            raise UnavailableError("the assistant is not answering just now; try again in a moment") from error

    async def _post_when_up(self, message: dict[str, Any]) -> httpx.Response:
        async with asyncio.timeout(WAIT_FOR_RESTART_SECONDS):
            await self._up.wait()
        return await self._http.post(self._url, json=message, headers={"Authorization": f"Bearer {self._secret}"})

    async def _start(self) -> None:
        secret = secrets.token_hex(32)
        with self._log.open("ab") as log:
            process = self._process = await asyncio.create_subprocess_exec(
                *self._assistant.command("-m", "bot", "serve"),
                cwd=self._assistant.folder,
                env=self._assistant.variables(),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                # Ctrl-C goes to whybot alone, which finishes the turns under way before it ends Rasa.
                start_new_session=True,
            )
        assert process.stdin
        assert process.stdout
        # The pipe keeps the secrets out of the process list, and tells Rasa when whybot is gone.
        process.stdin.write(json.dumps({**self._settings, "secret": secret}).encode() + b"\n")
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                async for line in process.stdout:
                    if line.startswith(b"port="):
                        self._url, self._secret = f"http://127.0.0.1:{int(line[5:])}/webhooks/whybot/turn", secret
                        self._up.set()
                        return
        await self._stop()
        raise WhybotError(f"Rasa did not start; {self._log} says why")

    async def _keep_alive(self) -> None:
        pause = 1
        while True:
            assert self._process
            assert self._process.stdout
            while await self._process.stdout.read(65536):
                pass
            await self._stop()
            logger.warning("Rasa has stopped; starting it again")
            try:
                await self._start()
                pause = 1
            except (WhybotError, OSError) as error:
                logger.error("%s", error)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _stop(self) -> None:
        self._up.clear()
        if self._process and self._process.stdin:
            # It holds no state, so there is nothing for it to finish.
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
            self._process.stdin.close()
            await self._process.wait()
